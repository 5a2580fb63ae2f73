// AssemblyScript. The kernel on WebAssembly SIMD: see ../kernel.ts for what each function does, and for the layout.

export function begin(rig: usize): void {
  const size = load<usize>(rig) << 4;
  for (let at = rig; at < rig + size; at += 16) v128.store(at + size, v128.load(at, 16), 16);
}

export function finish(rig: usize): void {
  const size = load<usize>(rig) << 4;
  const vectorsEnd = rig + size + (load<usize>(rig, 4) << 4);
  const end = vectorsEnd + (load<usize>(rig, 8) << 4);
  let out = rig + 32 + size * 2;
  let at = rig + size;
  for (; at < vectorsEnd; at += 16, out += 32) {
    v128.store(out, f64x2.promote_low_f32x4(v128.load64_zero(at, 16)));
    v128.store(out, f64x2.promote_low_f32x4(v128.load64_zero(at, 24)), 16);
  }
  for (; at < end; at += 16, out += 8) store<f64>(out, load<f64>(at, 16));
}

export function add(rig: usize, clip: usize, weightMask: usize): void {
  const size = load<usize>(rig) << 4;
  const sums = rig + 16 + size;
  const weights = sums + 16 + size * 3;
  const rotations = clip + 16 + (load<usize>(clip) << 4);
  const end = rotations + (load<usize>(clip, 4) << 4);
  addVectors(clip, rotations, sums, weights, weightMask);
  addNumbers(clip, end, end + (load<usize>(clip, 12) << 4), sums, weights, weightMask);
  // Three short loops instead of one long one let the processor overlap the groups' chains of dependent steps.
  const samples = clip + load<usize>(clip, 8);
  sampleRotations(clip, rotations, end, samples);
  weighRotations(rotations, end, samples, weights, weightMask);
  applyRotations(rotations, end, samples, sums);
}

// Neighbouring tracks with one cursor have neighbouring keys, so the next two functions read a cursor once for a run.

function addVectors(clip: usize, end: usize, sums: usize, weights: usize, weightMask: usize): void {
  let track = clip + 16;
  while (track < end) {
    const cursor = load<usize>(track, 4);
    const keys = clip + load<usize>(track) - track;
    const from = keys + load<usize>(clip + cursor);
    const to = keys + load<usize>(clip + cursor, 4);
    const fraction = v128.load32_splat(clip + cursor, 8);
    let weight = v128.load32_splat(weights);
    do {
      const sum = sums + load<usize>(track, 8);
      const start = v128.load(from + track);
      const value = mulAdd(f32x4.sub(v128.load(to + track), start), fraction, start);
      if (weightMask) weight = v128.load32_splat(weights + load<usize>(track, 12));
      v128.store(sum, mulAdd(value, weight, v128.load(sum)));
      track += 16;
    } while (track < end && load<usize>(track, 4) === cursor);
  }
}

// A turn and its inverse in doubles, then in 32 bits, in which Godot interpolates angles.
const TURN = memory.data<f64>([6.283185307179586, 0.15915494309189535]);
const TURN_32 = memory.data<f32>([6.2831854820251465, 0.15915493667125702]);

function addNumbers(clip: usize, track: usize, end: usize, sums: usize, weights: usize, weightMask: usize): void {
  const turn = load<f64>(TURN);
  const perTurn = load<f64>(TURN, 8);
  const turn32 = load<f32>(TURN_32);
  const perTurn32 = load<f32>(TURN_32, 4);
  let weight = f64(load<f32>(weights));
  while (track < end) {
    const cursor = load<usize>(track, 4);
    const from = clip + load<usize>(track) - track + load<usize>(clip + cursor);
    const holds = load<usize>(clip + cursor) === load<usize>(clip + cursor, 4);
    const fraction = load<f32>(clip + cursor, 8);
    do {
      const sum = sums + load<usize>(track, 8);
      const start = load<f64>(from + track);
      const change = load<f64>(from + track, 8);
      track += 16;
      if (weightMask) {
        weight = f64(load<f32>(weights + load<usize>(track - 4)));
        if (weight === 0) continue;
      }
      if (sum & 1) {
        let angle: f64;
        if (holds) {
          angle = start - turn * floor(start * perTurn);
        } else {
          const between = f32(start) + f32(change) * fraction;
          angle = between - turn32 * floor(between * perTurn32);
        }
        const pull = angle - load<f64>(sum, 7);
        const total = load<f64>(sum - 1) + (pull - turn * nearest(pull * perTurn)) * weight;
        store<f64>(sum - 1, total - turn * floor(total * perTurn));
      } else {
        const value = holds ? start : start + change * fraction;
        store<f64>(sum, load<f64>(sum) + (value - load<f64>(sum, 8)) * weight);
      }
    } while (track < end && load<usize>(track, 4) === cursor);
  }
}

// Rotations are worked on four at a time, as one vector of x, one of y, one of z and one of w: a quad, 64 bytes.

function sampleRotations(clip: usize, track: usize, end: usize, quad: usize): void {
  for (; track < end; track += 64, quad += 64) {
    const k0 = clip + load<usize>(track);
    const k1 = clip + load<usize>(track, 16);
    const k2 = clip + load<usize>(track, 32);
    const k3 = clip + load<usize>(track, 48);
    const c0 = clip + load<usize>(track, 4);
    const c1 = clip + load<usize>(track, 20);
    const c2 = clip + load<usize>(track, 36);
    const c3 = clip + load<usize>(track, 52);
    const a0 = v128.load(k0 + load<usize>(c0));
    const a1 = v128.load(k1 + load<usize>(c1));
    const a2 = v128.load(k2 + load<usize>(c2));
    const a3 = v128.load(k3 + load<usize>(c3));
    const b0 = v128.load(k0 + load<usize>(c0, 4));
    const b1 = v128.load(k1 + load<usize>(c1, 4));
    const b2 = v128.load(k2 + load<usize>(c2, 4));
    const b3 = v128.load(k3 + load<usize>(c3, 4));
    const ax = xs(a0, a1, a2, a3);
    const ay = ys(a0, a1, a2, a3);
    const az = zs(a0, a1, a2, a3);
    const aw = ws(a0, a1, a2, a3);
    const bx = xs(b0, b1, b2, b3);
    const by = ys(b0, b1, b2, b3);
    const bz = zs(b0, b1, b2, b3);
    const bw = ws(b0, b1, b2, b3);
    const t = gather(c0 + 8, c1 + 8, c2 + 8, c3 + 8);
    const cosine = dot(ax, ay, az, aw, bx, by, bz, bw);
    const u = f32x4.sub(constant(ONE), t);
    const nearness = f32x4.abs(cosine);
    // Keys are most often close together. Then one term of the series is enough, and the result is of unit length.
    const areClose = i32x4.all_true(f32x4.gt(nearness, constant(CLOSE)));
    let from: v128;
    let to: v128;
    if (areClose) {
      const bend = f32x4.mul(f32x4.sub(constant(ONE), nearness), constant(THIRD));
      const chord = f32x4.add(constant(ONE), bend);
      from = f32x4.mul(u, f32x4.sub(chord, f32x4.mul(f32x4.mul(u, u), bend)));
      to = f32x4.mul(t, f32x4.sub(chord, f32x4.mul(f32x4.mul(t, t), bend)));
    } else {
      const angle = angleSquared(nearness);
      from = share(u, angle);
      to = share(t, angle);
      const across = f32x4.mul(f32x4.mul(from, to), f32x4.add(nearness, nearness));
      const length = f32x4.sqrt(mulAdd(from, from, mulAdd(to, to, across)));
      from = f32x4.div(from, length);
      to = f32x4.div(to, length);
    }
    to = v128.xor(to, signOf(cosine));
    v128.store(quad, mulAdd(ax, from, f32x4.mul(bx, to)));
    v128.store(quad, mulAdd(ay, from, f32x4.mul(by, to)), 16);
    v128.store(quad, mulAdd(az, from, f32x4.mul(bz, to)), 32);
    v128.store(quad, mulAdd(aw, from, f32x4.mul(bw, to)), 48);
  }
}

/** Slerps from the identity by the weight. A negative weight turns the other way. The result is not normalised. */
function weighRotations(track: usize, end: usize, quad: usize, weights: usize, weightMask: usize): void {
  for (; track < end; track += 64, quad += 64) {
    let weight = v128.load32_splat(weights);
    if (weightMask) {
      weight = gather(
        weights + load<usize>(track, 12),
        weights + load<usize>(track, 28),
        weights + load<usize>(track, 44),
        weights + load<usize>(track, 60),
      );
    }
    const w = v128.load(quad, 48);
    const cosine = f32x4.abs(w);
    const amount = f32x4.abs(weight);
    const angle = angleSquared(cosine);
    const to = share(amount, angle);
    const signed = v128.xor(to, signOf(v128.xor(w, weight)));
    v128.store(quad, f32x4.mul(v128.load(quad), signed));
    v128.store(quad, f32x4.mul(v128.load(quad, 16), signed), 16);
    v128.store(quad, f32x4.mul(v128.load(quad, 32), signed), 32);
    v128.store(quad, mulAdd(cosine, to, share(f32x4.sub(constant(ONE), amount), angle)), 48);
  }
}

function applyRotations(track: usize, end: usize, quad: usize, sums: usize): void {
  for (; track < end; track += 64, quad += 64) {
    const s0 = sums + load<usize>(track, 8);
    const s1 = sums + load<usize>(track, 24);
    const s2 = sums + load<usize>(track, 40);
    const s3 = sums + load<usize>(track, 56);
    const a0 = v128.load(s0);
    const a1 = v128.load(s1);
    const a2 = v128.load(s2);
    const a3 = v128.load(s3);
    const ax = xs(a0, a1, a2, a3);
    const ay = ys(a0, a1, a2, a3);
    const az = zs(a0, a1, a2, a3);
    const aw = ws(a0, a1, a2, a3);
    const bx = v128.load(quad);
    const by = v128.load(quad, 16);
    const bz = v128.load(quad, 32);
    const bw = v128.load(quad, 48);
    const scale = f32x4.div(constant(ONE), f32x4.sqrt(dot(bx, by, bz, bw, bx, by, bz, bw)));
    const x = f32x4.mul(product(aw, bx, ax, bw, ay, bz, az, by), scale);
    const y = f32x4.mul(product(aw, by, ay, bw, az, bx, ax, bz), scale);
    const z = f32x4.mul(product(aw, bz, az, bw, ax, by, ay, bx), scale);
    const w = f32x4.mul(f32x4.sub(f32x4.mul(aw, bw), mulAdd(ax, bx, mulAdd(ay, by, f32x4.mul(az, bz)))), scale);
    v128.store(s0, xs(x, y, z, w));
    v128.store(s1, ys(x, y, z, w));
    v128.store(s2, zs(x, y, z, w));
    v128.store(s3, ws(x, y, z, w));
  }
}

// V8 rebuilds a vector constant at every use, which is slower than a load, so these lie at the start of the memory.
const CONSTANTS = memory.data<f32>([
  1, -0.0, 1.5707288, -0.2121144, 0.074261, -0.0187293, -0.16664824, 0.00830629, -0.00018363, 0.99, 0.33333334,
]);
const ONE = 0;
const SIGN = 1;
const ARC_COSINE = 2;
const SINE = 6;
const CLOSE = 9;
const THIRD = 10;

@inline
function constant(index: i32): v128 {
  return v128.load32_splat(CONSTANTS + index * 4);
}

/** acos(cosine)², for a cosine from 0 to 1: Abramowitz and Stegun, 4.4.45. */
@inline
function angleSquared(cosine: v128): v128 {
  let factor = mulAdd(cosine, constant(ARC_COSINE + 3), constant(ARC_COSINE + 2));
  factor = mulAdd(cosine, mulAdd(cosine, factor, constant(ARC_COSINE + 1)), constant(ARC_COSINE));
  return f32x4.mul(f32x4.mul(factor, factor), f32x4.sub(constant(ONE), cosine));
}

/** sin(t × angle) / angle, up to a quarter turn: a slerp's weight, but for a factor that normalising removes. */
@inline
function share(t: v128, angleSquared: v128): v128 {
  const x = f32x4.mul(f32x4.mul(t, t), angleSquared);
  const series = mulAdd(x, mulAdd(x, constant(SINE + 2), constant(SINE + 1)), constant(SINE));
  return mulAdd(f32x4.mul(t, x), series, t);
}

@inline
function signOf(value: v128): v128 {
  return v128.and(value, constant(SIGN));
}

@inline
function mulAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

@inline
function dot(ax: v128, ay: v128, az: v128, aw: v128, bx: v128, by: v128, bz: v128, bw: v128): v128 {
  return f32x4.add(mulAdd(ax, bx, f32x4.mul(ay, by)), mulAdd(az, bz, f32x4.mul(aw, bw)));
}

/** ab + cd + ef - gh: one component of a product of quaternions. */
@inline
function product(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128, h: v128): v128 {
  return f32x4.add(mulAdd(a, b, f32x4.mul(c, d)), f32x4.sub(f32x4.mul(e, f), f32x4.mul(g, h)));
}

@inline
function gather(a: usize, b: usize, c: usize, d: usize): v128 {
  return v128.load32_lane(d, v128.load32_lane(c, v128.load32_lane(b, v128.load32_zero(a), 1), 2), 3);
}

// The rows of a transposed 4 × 4. The optimiser merges the shuffles that they share.

@inline
function xs(a: v128, b: v128, c: v128, d: v128): v128 {
  return i64x2.shuffle(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(c, d, 0, 4, 1, 5), 0, 2);
}

@inline
function ys(a: v128, b: v128, c: v128, d: v128): v128 {
  return i64x2.shuffle(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(c, d, 0, 4, 1, 5), 1, 3);
}

@inline
function zs(a: v128, b: v128, c: v128, d: v128): v128 {
  return i64x2.shuffle(f32x4.shuffle(a, b, 2, 6, 3, 7), f32x4.shuffle(c, d, 2, 6, 3, 7), 0, 2);
}

@inline
function ws(a: v128, b: v128, c: v128, d: v128): v128 {
  return i64x2.shuffle(f32x4.shuffle(a, b, 2, 6, 3, 7), f32x4.shuffle(c, d, 2, 6, 3, 7), 1, 3);
}
