/**
 * Asks Godot how a game of 320 by 180 lies in windows of other sizes, and writes test/fixtures/stretch.json.
 *
 *     GODOT=path/to/godot npx tsx test/godot/stretch/record.ts [seed] [number of cases]
 */
import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { askGodot } from '../ask.ts';

const [seed = 1, numRuns = 60] = process.argv.slice(2).map(Number);
const side = fc.noBias(fc.integer({ min: 100, max: 1500 }));
const settings = fc.record({
  mode: fc.constantFrom('canvas_items', 'canvas_items', 'viewport', 'disabled'),
  aspect: fc.constantFrom('ignore', 'keep', 'keep_width', 'keep_height', 'expand'),
  scale_mode: fc.constantFrom('fractional', 'integer'),
  scale: fc.constantFrom(1, 1, 1.5, 2),
  room: fc.tuple(side, side),
});
const cases = fc.sample(fc.noBias(settings), { seed, numRuns });
const results = askGodot(new URL('record.gd', import.meta.url), 'cases.json', cases);
writeFileSync(new URL('../../fixtures/stretch.json', import.meta.url), `${results.replaceAll('},', '},\n')}\n`);
