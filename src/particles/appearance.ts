/** Works out how the particles look. A simulation that nobody draws never pays for this. */
import { DRAW_UNIT, draw, drawIndex, Purpose } from './chance.ts';
import { type EmitterDescription, isUsed, type Look } from './description.ts';
import { type Pool, Scratch } from './pool.ts';
import type { Simulation } from './simulation.ts';

/** How many numbers describe one particle: a Transform2D, a colour, and `INSTANCE_CUSTOM`. */
export const INSTANCE_SIZE = 14;
/** Where the last two start among them. */
export const INSTANCE_COLOR = 6;
export const INSTANCE_CUSTOM = 10;

// Godot turns a hue in the YIQ colour space. These say how much of red, green and blue goes into each channel.
const LUMA = [0.299, 0.587, 0.114];
const QUARTER_TURN = [0.168, -0.328, 1.25, 0.33, 0.035, -1.05, -0.497, 0.292, -0.203];
const NO_TURN = [0.701, -0.299, -0.3, -0.587, 0.413, -0.588, -0.114, -0.114, 0.886];

const scratch = /* @__PURE__ */ new Scratch(
  ...(['progress', 'spare', 'angle', 'width', 'height', 'frame', 'red', 'green', 'blue', 'alpha'] as const),
);
type Columns = ReturnType<typeof scratch.for>;

const channels: Float64Array[] = [];
const before = /* @__PURE__ */ new Float64Array(3);

function measureAngles(pool: Pool, look: Look, { progress, angle, spare }: Columns): void {
  pool.evaluate(angle, look.angle, progress);
  if (!isUsed(look.spin)) return;
  // As in Godot, the present rate counts for the whole age.
  pool.evaluate(spare, look.spin, progress);
  for (let i = 0; i < pool.size; i++) angle[i] += spare[i] * pool.age[i];
}

function measureSizes(pool: Pool, { look, conventions }: EmitterDescription, columns: Columns): void {
  const { progress, width, height, spare, angle } = columns;
  const { size } = pool;
  pool.evaluate(width, look.width, progress);
  if (look.height === look.width) for (let i = 0; i < size; i++) height[i] = width[i];
  else pool.evaluate(height, look.height, progress);
  if (look.sizeBySpeed) {
    for (let i = 0; i < size; i++)
      spare[i] = pool.speed[i] < look.topSpeed ? pool.speed[i] / look.topSpeed : Math.sign(pool.speed[i]);
    pool.multiply(width, look.sizeBySpeed[0], spare);
    pool.multiply(height, look.sizeBySpeed[1], spare);
  }
  if (look.swivels) for (let i = 0; i < size; i++) width[i] *= Math.cos(angle[i]);
  if (!conventions.mirrors) for (let i = 0; i < size; i++) if (width[i] < 0 || height[i] < 0) width[i] = 0;
}

function measureFrames(pool: Pool, look: Look, { progress, frame, spare }: Columns): void {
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

/** Multiplies in the colours that each particle drew at its birth. */
function tint(pool: Pool, { look, shape }: EmitterDescription, { spare }: Columns): void {
  const { seed, size } = pool;
  const { colors } = shape;
  if (look.initialRamp) {
    for (let i = 0; i < size; i++) spare[i] = draw(seed[i] | 0, Purpose.tint) * DRAW_UNIT;
    for (let c = 0; c < 4; c++) pool.multiply(channels[c], look.initialRamp[c], spare);
  }
  for (let i = 0; colors && i < size; i++) {
    const point = drawIndex(seed[i] | 0, Purpose.point, colors.length >> 2);
    for (let c = 0; c < 4; c++) channels[c][i] *= colors[4 * point + c];
  }
}

function turnHues(pool: Pool, look: Look, { progress, spare }: Columns): void {
  pool.evaluate(spare, look.hue, progress);
  for (let i = 0; i < pool.size; i++) {
    const cosine = Math.cos(spare[i]);
    const sine = Math.sin(spare[i]);
    for (let c = 0; c < 3; c++) before[c] = channels[c][i];
    for (let c = 0; c < 3; c++) {
      let sum = 0;
      for (let from = 0; from < 3; from++) {
        sum += before[from] * (LUMA[c] + NO_TURN[3 * c + from] * cosine + QUARTER_TURN[3 * c + from] * sine);
      }
      channels[c][i] = sum;
    }
  }
}

function measureColors(pool: Pool, description: EmitterDescription, columns: Columns): void {
  const { look, conventions } = description;
  const { progress, spare } = columns;
  channels[0] = columns.red;
  channels[1] = columns.green;
  channels[2] = columns.blue;
  channels[3] = columns.alpha;
  for (let c = 0; c < 4; c++) {
    const channel = channels[c];
    const base = look.color[c];
    for (let i = 0; i < pool.size; i++) channel[i] = base;
    if (look.ramp) pool.multiply(channel, look.ramp[c], progress);
  }
  if (look.alpha) pool.multiply(columns.alpha, look.alpha, progress);
  if (conventions.hueTurnsAll) tint(pool, description, columns);
  if (isUsed(look.hue)) turnHues(pool, look, columns);
  if (!conventions.hueTurnsAll) tint(pool, description, columns);
  if (look.glow) {
    pool.multiply(spare.fill(1, 0, pool.size), look.glow, progress);
    for (let c = 0; c < 3; c++) for (let i = 0; i < pool.size; i++) channels[c][i] *= 1 + spare[i];
  }
}

/** How the particles are to be seen. */
export interface Viewpoint {
  /** From the space that they live in to the one that they are drawn in. */
  readonly toNode: Float64Array;
  /** The seconds that have passed since the last step. */
  readonly lag: number;
}

function writeInstances(
  out: Float32Array,
  simulation: Simulation,
  { toNode, lag }: Viewpoint,
  columns: Columns,
): number {
  const { pool, description } = simulation;
  const { look, timing, conventions } = description;
  const { size, span, headingX, headingY } = pool;
  const { angle, width, height, frame, red, green, blue, alpha } = columns;
  const followsHeading = look.orientation !== 'angle' && !look.swivels;
  const turns = look.orientation === 'angle' && (isUsed(look.angle) || isUsed(look.spin));
  const ahead = look.extrapolates ? lag : 0;
  const stride = look.order === 'newest first' ? size - 1 : 1;
  let i = look.order === 'index' ? 0 : (simulation.nextPlace + (look.order === 'newest first' ? size - 1 : 0)) % size;
  let at = 0;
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
      downX = Math.sin(angle[i]);
      downY = Math.cos(angle[i]);
    }
    const x = pool.x[i] + pool.velocityX[i] * ahead;
    const y = pool.y[i] + pool.velocityY[i] * ahead;
    out[at] = (toNode[0] * downY - toNode[2] * downX) * width[i];
    out[at + 1] = (toNode[1] * downY - toNode[3] * downX) * width[i];
    out[at + 2] = (toNode[0] * downX + toNode[2] * downY) * height[i];
    out[at + 3] = (toNode[1] * downX + toNode[3] * downY) * height[i];
    out[at + 4] = toNode[0] * x + toNode[2] * y + toNode[4];
    out[at + 5] = toNode[1] * x + toNode[3] * y + toNode[5];
    out[at + INSTANCE_COLOR] = red[i];
    out[at + INSTANCE_COLOR + 1] = green[i];
    out[at + INSTANCE_COLOR + 2] = blue[i];
    out[at + INSTANCE_COLOR + 3] = alpha[i];
    out[at + INSTANCE_CUSTOM] = conventions.reportsAngle ? angle[i] : 0;
    out[at + INSTANCE_CUSTOM + 1] = pool.age[i] / timing.lifetime;
    out[at + INSTANCE_CUSTOM + 2] = frame[i];
    out[at + INSTANCE_CUSTOM + 3] = span[i];
    at += INSTANCE_SIZE;
  }
  return at / INSTANCE_SIZE;
}

/** Writes `INSTANCE_SIZE` numbers for each living particle, from the back to the front, and returns their count. */
export function portray(out: Float32Array, simulation: Simulation, viewpoint: Viewpoint): number {
  const { pool, description } = simulation;
  const columns = scratch.for(pool);
  pool.measureProgress(columns.progress, description.timing);
  measureAngles(pool, description.look, columns);
  measureSizes(pool, description, columns);
  measureFrames(pool, description.look, columns);
  measureColors(pool, description, columns);
  return writeInstances(out, simulation, viewpoint, columns);
}
