/** Works out how the particles look. A simulation that nobody draws never pays for this. */
import { TAU } from '../values/wrap.ts';
import { colorEach } from './colors.ts';
import { isUsed, type Look } from './description.ts';
import { type Pool, Scratch } from './pool.ts';
import type { Simulation } from './simulation.ts';

/** How many numbers describe one particle: a Transform2D, a colour, and `INSTANCE_CUSTOM`. */
export const INSTANCE_SIZE = 14;
/** Where the last two start among them. */
export const INSTANCE_COLOR = 6;
export const INSTANCE_CUSTOM = 10;

const scratch = /* @__PURE__ */ new Scratch('progress', 'spare', 'angle', 'width', 'height', 'frame');
type LookColumns = ReturnType<typeof scratch.for>;

/** Sines are looked up, at this many steps to the turn, and corrected for the rest. `Math.sin` would take most of the time. */
const TURN_STEPS = 1024;
const TURN_STEP = TAU / TURN_STEPS;
const SINES = /* @__PURE__ */ Float32Array.from({ length: 1.25 * TURN_STEPS }, (_, i) => Math.sin(i * TURN_STEP));

function measureAngles(pool: Pool, look: Look, { progress, angle, spare }: LookColumns): void {
  const { age, size } = pool;
  pool.evaluate(angle, look.angle, progress);
  if (!isUsed(look.spin)) return;
  // As in Godot, the present rate counts for the whole age.
  pool.evaluate(spare, look.spin, progress);
  for (let i = 0; i < size; i++) angle[i] += spare[i] * age[i];
}

/** Whether a particle's height is always its width, and so needs no column. */
function isSquare(look: Look): boolean {
  return look.height === look.width && !look.sizeBySpeed && !look.swivels;
}

function measureSizes(pool: Pool, look: Look, columns: LookColumns): void {
  const { progress, width, height, spare, angle } = columns;
  const { size } = pool;
  pool.evaluate(width, look.width, progress);
  if (isSquare(look)) return;
  pool.evaluate(height, look.height, progress);
  if (look.sizeBySpeed) {
    for (let i = 0; i < size; i++)
      spare[i] = pool.speed[i] < look.topSpeed ? pool.speed[i] / look.topSpeed : Math.sign(pool.speed[i]);
    pool.multiply(width, look.sizeBySpeed[0], spare);
    pool.multiply(height, look.sizeBySpeed[1], spare);
  }
  if (look.swivels) for (let i = 0; i < size; i++) width[i] *= Math.cos(angle[i]);
}

function measureFrames(pool: Pool, look: Look, { progress, frame, spare }: LookColumns): void {
  pool.evaluate(frame, look.frameOffset, progress);
  if (isUsed(look.frameSpeed)) {
    pool.evaluate(spare, look.frameSpeed, progress);
    for (let i = 0; i < pool.size; i++) frame[i] += spare[i] * progress[i];
  }
  if (look.frameShift) {
    pool.multiply(spare.fill(1, 0, pool.size), look.frameShift, progress);
    for (let i = 0; i < pool.size; i++) frame[i] += spare[i];
  }
}

/** How the particles are to be seen. */
export interface Viewpoint {
  /** From the space that they live in to the one that they are drawn in. */
  readonly toNode: Float64Array;
  /** The seconds that have passed since the last step. */
  readonly lag: number;
}

function writeInstances(out: Float32Array, simulation: Simulation, viewpoint: Viewpoint, columns: LookColumns): number {
  const { pool, description } = simulation;
  const { look, timing } = description;
  const { mirrors, reportsAngle } = description.conventions;
  const { size, span, age, x, y, velocityX, velocityY, headingX, headingY } = pool;
  const { progress, angle, width, frame } = columns;
  const height = isSquare(look) ? width : columns.height;
  const ownColors = colorEach(pool, description, progress);
  const colors = ownColors ?? look.palette;
  const followsHeading = look.orientation !== 'angle' && !look.swivels;
  const turns = look.orientation === 'angle' && (isUsed(look.angle) || isUsed(look.spin));
  const ahead = look.extrapolates ? viewpoint.lag : 0;
  const perLifetime = 1 / timing.lifetime;
  const paletteSteps = look.palette.length / 4 - 1;
  const { toNode } = viewpoint;
  const xx = toNode[0];
  const xy = toNode[1];
  const yx = toNode[2];
  const yy = toNode[3];
  const originX = toNode[4];
  const originY = toNode[5];
  const stride = look.order === 'newest first' ? size - 1 : 1;
  let i = look.order === 'index' ? 0 : (simulation.nextPlace + (look.order === 'newest first' ? size - 1 : 0)) % size;
  let count = 0;
  for (let left = size; left > 0; left--, i = i + stride < size ? i + stride : i + stride - size) {
    if (span[i] === 0) continue;
    // The particle's y axis. A positive angle turns it anticlockwise, unlike a node's rotation.
    let downX = 0;
    let downY = 1;
    if (followsHeading) {
      const length = Math.sqrt(headingX[i] * headingX[i] + headingY[i] * headingY[i]) || 1;
      downX = headingX[i] / length;
      downY = headingY[i] / length;
    } else if (turns) {
      const steps = (angle[i] * (1 / TURN_STEP)) | 0;
      const rest = angle[i] - steps * TURN_STEP;
      const sine = SINES[steps & (TURN_STEPS - 1)];
      const cosine = SINES[(steps & (TURN_STEPS - 1)) + TURN_STEPS / 4];
      downX = sine + cosine * rest;
      downY = cosine - sine * rest;
    }
    const tall = height[i];
    const wide = mirrors || (width[i] >= 0 && tall >= 0) ? width[i] : 0;
    const centreX = x[i] + velocityX[i] * ahead;
    const centreY = y[i] + velocityY[i] * ahead;
    const color = 4 * (ownColors ? i : (progress[i] * paletteSteps + 0.5) | 0);
    const at = count++ * INSTANCE_SIZE;
    out[at] = (xx * downY - yx * downX) * wide;
    out[at + 1] = (xy * downY - yy * downX) * wide;
    out[at + 2] = (xx * downX + yx * downY) * tall;
    out[at + 3] = (xy * downX + yy * downY) * tall;
    out[at + 4] = xx * centreX + yx * centreY + originX;
    out[at + 5] = xy * centreX + yy * centreY + originY;
    out[at + 6] = colors[color];
    out[at + 7] = colors[color + 1];
    out[at + 8] = colors[color + 2];
    out[at + 9] = colors[color + 3];
    out[at + 10] = reportsAngle ? angle[i] : 0;
    out[at + 11] = age[i] * perLifetime;
    out[at + 12] = frame[i];
    out[at + 13] = span[i];
  }
  return count;
}

/** Writes `INSTANCE_SIZE` numbers for each living particle, from the back to the front, and returns their count. */
export function portray(out: Float32Array, simulation: Simulation, viewpoint: Viewpoint): number {
  const { pool, description } = simulation;
  const columns = scratch.for(pool);
  pool.measureProgress(columns.progress, description.timing);
  measureAngles(pool, description.look, columns);
  measureSizes(pool, description.look, columns);
  measureFrames(pool, description.look, columns);
  return writeInstances(out, simulation, viewpoint, columns);
}
