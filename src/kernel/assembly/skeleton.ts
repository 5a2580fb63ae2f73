// AssemblyScript. Chains a skeleton's poses into matrices: see ../bone-matrices.ts for the layout.

export function localToModel(skeleton: usize): void {
  const end = skeleton + 16 + load<usize>(skeleton) * 20;
  for (let bone = skeleton + 16; bone < end; bone += 20) {
    const out = skeleton + load<usize>(bone);
    const parent = skeleton + load<usize>(bone, 4);
    const position = skeleton + load<usize>(bone, 8);
    const rotation = skeleton + load<usize>(bone, 12);
    const scale = skeleton + load<usize>(bone, 16);
    const x = load<f64>(rotation);
    const y = load<f64>(rotation, 8);
    const z = load<f64>(rotation, 16);
    const w = load<f64>(rotation, 24);
    const axisX = transformed(parent, 0.5 - y * y - z * z, x * y + z * w, x * z - y * w);
    const axisY = transformed(parent, x * y - z * w, 0.5 - x * x - z * z, y * z + x * w);
    const axisZ = transformed(parent, x * z + y * w, y * z - x * w, 0.5 - x * x - y * y);
    const origin = transformed(parent, load<f64>(position), load<f64>(position, 8), load<f64>(position, 16));
    v128.store(out, f32x4.mul(axisX, f32x4.splat(f32(2 * load<f64>(scale)))));
    v128.store(out, f32x4.mul(axisY, f32x4.splat(f32(2 * load<f64>(scale, 8)))), 16);
    v128.store(out, f32x4.mul(axisZ, f32x4.splat(f32(2 * load<f64>(scale, 16)))), 32);
    v128.store(out, f32x4.add(origin, v128.load(parent, 48)), 48);
  }
}

@inline
function transformed(matrix: usize, x: f64, y: f64, z: f64): v128 {
  const alongZ = f32x4.mul(v128.load(matrix, 32), f32x4.splat(f32(z)));
  const alongY = f32x4.mul(v128.load(matrix, 16), f32x4.splat(f32(y)));
  return f32x4.add(f32x4.mul(v128.load(matrix), f32x4.splat(f32(x))), f32x4.add(alongY, alongZ));
}
