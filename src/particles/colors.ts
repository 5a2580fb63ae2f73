/** Colours that differ between particles of the same age. Most emitters have none, and need only their palette. */
import { DRAW_UNIT, draw, drawIndex, Purpose } from './chance.ts';
import { type EmitterDescription, isUsed, type Look } from './description.ts';
import { type Pool, Scratch } from './pool.ts';
import { TABLE_STEPS } from './tables.ts';

// Godot turns a hue in the YIQ colour space. These say how much of red, green and blue goes into each channel.
const LUMA = [0.299, 0.587, 0.114];
const QUARTER_TURN = [0.168, -0.328, 1.25, 0.33, 0.035, -1.05, -0.497, 0.292, -0.203];
const NO_TURN = [0.701, -0.299, -0.3, -0.587, 0.413, -0.588, -0.114, -0.114, 0.886];

const scratch = /* @__PURE__ */ new Scratch('turn');
const before = /* @__PURE__ */ new Float64Array(3);
let colors = /* @__PURE__ */ new Float32Array();

/** Multiplies in the colours that each particle drew at its birth. */
function tint({ seed, size }: Pool, { look: { initialRamp }, shape: { colors: ofPoints } }: EmitterDescription): void {
  for (let i = 0; initialRamp && i < size; i++) {
    const sample = (draw(seed[i] | 0, Purpose.tint) * DRAW_UNIT * TABLE_STEPS + 0.5) | 0;
    for (let c = 0; c < 4; c++) colors[4 * i + c] *= initialRamp[4 * sample + c];
  }
  for (let i = 0; ofPoints && i < size; i++) {
    const point = drawIndex(seed[i] | 0, Purpose.point, ofPoints.length >> 2);
    for (let c = 0; c < 4; c++) colors[4 * i + c] *= ofPoints[4 * point + c];
  }
}

function turnHues(pool: Pool, look: Look, progress: Float64Array): void {
  const { turn } = scratch.for(pool);
  pool.evaluate(turn, look.hue, progress);
  for (let i = 0; i < pool.size; i++) {
    const cosine = Math.cos(turn[i]);
    const sine = Math.sin(turn[i]);
    for (let c = 0; c < 3; c++) before[c] = colors[4 * i + c];
    for (let c = 0; c < 3; c++) {
      let sum = 0;
      for (let from = 0; from < 3; from++) {
        sum += before[from] * (LUMA[c] + NO_TURN[3 * c + from] * cosine + QUARTER_TURN[3 * c + from] * sine);
      }
      colors[4 * i + c] = sum;
    }
  }
}

/** Four numbers for each place of the pool, which hold until the next call. `undefined` where the palette says it all. */
export function colorEach(
  pool: Pool,
  description: EmitterDescription,
  progress: Float64Array,
): Float32Array | undefined {
  const { look, shape, conventions } = description;
  if (!look.initialRamp && !shape.colors && !isUsed(look.hue)) return undefined;
  if (colors.length < 4 * pool.size) colors = new Float32Array(4 * pool.size);
  for (let i = 0; i < pool.size; i++) {
    const sample = (progress[i] * TABLE_STEPS + 0.5) | 0;
    for (let c = 0; c < 4; c++) colors[4 * i + c] = look.palette[4 * sample + c];
  }
  if (conventions.hueTurnsAll) tint(pool, description);
  if (isUsed(look.hue)) turnHues(pool, look, progress);
  if (!conventions.hueTurnsAll) tint(pool, description);
  return colors;
}
