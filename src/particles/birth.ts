/** Gives a new particle its place and its velocity. */
import { TAU } from '../values/wrap.ts';
import { DRAW_UNIT, draw, drawIndex, Purpose } from './chance.ts';
import type { EmissionAxes, EmissionShape, Launch } from './description.ts';
import type { ParticleStep } from './step.ts';
import { sampleFlow } from './turbulence.ts';

const position = /* @__PURE__ */ new Float64Array(3);
const velocity = /* @__PURE__ */ new Float64Array(3);
const flow = /* @__PURE__ */ new Float64Array(3);

/** Takes a vector that is given along the axes into the emitter's own space. */
function express(vector: Float64Array, axes: EmissionAxes): void {
  const side = vector[0];
  const up = vector[1];
  const forward = vector[2];
  for (let i = 0; i < 3; i++) vector[i] = side * axes[i] + up * axes[3 + i] + forward * axes[6 + i];
}

function pickPosition(shape: EmissionShape, seed: number): void {
  const { kind, radius, points } = shape;
  const u = draw(seed, Purpose.shape) * DRAW_UNIT;
  const v = draw(seed, Purpose.shape + 1) * DRAW_UNIT;
  const w = draw(seed, Purpose.shape + 2) * DRAW_UNIT;
  position.fill(0);
  if (kind === 'box') {
    position[0] = (2 * u - 1) * shape.extents[0];
    position[1] = (2 * v - 1) * shape.extents[1];
  } else if (kind === 'points' || kind === 'directed points') {
    if (points.length < 2) return;
    const point = drawIndex(seed, Purpose.point, points.length >> 1);
    position[0] = points[2 * point];
    position[1] = points[2 * point + 1];
  } else if (kind === 'ring') {
    // The wider end of a cone gets more of the particles.
    const narrowing = radius > 0 ? shape.topRadius / radius : 1;
    const bias = w ** Math.max(Math.min(narrowing, 1 / narrowing), 0.5);
    const level = narrowing > 1 ? bias : 1 - bias;
    const hole = shape.innerRadius * shape.innerRadius;
    const distance = Math.sqrt(hole + v * (radius * radius - hole)) * (1 + (narrowing - 1) * level);
    position[0] = Math.cos(u * TAU) * distance;
    position[1] = Math.sin(u * TAU) * distance;
    position[2] = (level - 0.5) * shape.height;
    express(position, shape.axes);
  } else if (kind !== 'point') {
    // Godot spreads a disc and a ball evenly along the radius, so both are denser in the middle.
    const distance = radius * (kind === 'shell' ? 1 : v) * (kind === 'disc' ? 1 : Math.sqrt(1 - w * w));
    position[0] = Math.cos(u * TAU) * distance;
    position[1] = Math.sin(u * TAU) * distance;
  }
}

function pickVelocity({ axes, yaw: maxYaw, pitch: maxPitch, speed }: Launch, seed: number): void {
  const yaw = (2 * draw(seed, Purpose.yaw) * DRAW_UNIT - 1) * maxYaw;
  const pitch = (2 * draw(seed, Purpose.pitch) * DRAW_UNIT - 1) * maxPitch;
  // The square root draws directions away from the poles, where they would otherwise crowd.
  const level = Math.sign(Math.cos(pitch)) * Math.sqrt(Math.abs(Math.cos(pitch)));
  const rise = Math.sin(pitch);
  const length = speed.min + (speed.max - speed.min) * draw(seed, speed.purpose) * DRAW_UNIT;
  const scale = length / Math.sqrt(level * level + rise * rise);
  velocity[0] = Math.sin(yaw) * level * scale;
  velocity[1] = rise * scale;
  velocity[2] = Math.cos(yaw) * level * scale;
  express(velocity, axes);
}

/** On a flat emitter the normal stands for the x axis, and otherwise for the z axis. */
function followNormal(normals: Float32Array, seed: number, isPlanar: boolean): void {
  const point = drawIndex(seed, Purpose.point, normals.length >> 1);
  const along = isPlanar ? velocity[0] : velocity[2];
  const across = isPlanar ? velocity[1] : -velocity[0];
  velocity[2] = isPlanar ? 0 : -velocity[1];
  velocity[0] = along * normals[2 * point] + across * normals[2 * point + 1];
  velocity[1] = along * normals[2 * point + 1] - across * normals[2 * point];
}

/** Fills one place of the pool, or empties it if `amount_ratio` leaves this particle out. */
export function giveBirth(step: ParticleStep, place: number, seed: number): void {
  const { description, pool, frame, emitterVelocity } = step;
  const { timing, shape, launch } = description;
  const { turbulence } = description.motion;
  const isBorn = draw(seed, Purpose.ratio) * DRAW_UNIT < timing.amountRatio;
  pool.span[place] = isBorn ? 1 - timing.lifetimeRandomness * draw(seed, Purpose.life) * DRAW_UNIT : 0;
  pool.age[place] = 0;
  pool.seed[place] = seed;

  pickPosition(shape, seed);
  for (let i = 0; i < 2; i++) flow[i] = position[i] = position[i] * shape.scale[i] + shape.offset[i];
  if (turbulence) {
    const { min, max, purpose } = turbulence.displacement;
    sampleFlow(flow, turbulence, step);
    for (let i = 0; i < 2; i++) position[i] += flow[i] * (min + (max - min) * draw(seed, purpose) * DRAW_UNIT);
  }
  pool.x[place] = frame[0] * position[0] + frame[2] * position[1] + frame[4];
  pool.y[place] = frame[1] * position[0] + frame[3] * position[1] + frame[5];

  pickVelocity(launch, seed);
  if (shape.normals) followNormal(shape.normals, seed, description.isPlanar);
  pool.velocityX[place] = frame[0] * velocity[0] + frame[2] * velocity[1] + emitterVelocity[0] * launch.inheritance;
  pool.velocityY[place] = frame[1] * velocity[0] + frame[3] * velocity[1] + emitterVelocity[1] * launch.inheritance;
  pool.velocityZ[place] = description.isPlanar ? 0 : velocity[2];
  pool.headingX[place] = frame[2];
  pool.headingY[place] = frame[3];
}
