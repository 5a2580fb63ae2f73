import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { validateAsset } from '../src/format/validate.ts';
import { convertFiles, fixturePath, readFolder } from './support/projects.ts';

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const fitsSchema = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(read('../dist/schema.json')));
const example = /```json\n(.*?)```/s.exec(read('../docs/format.md'))?.[1] ?? '';

it.each([
  ['importer', 'hero.tscn'],
  ['importer', 'moves.tres'],
  ['binary', 'hero.scn'],
  ['godot3', 'hero.tscn'],
  ['gltf', 'imported/default.scn'],
])('the JSON Schema takes what %s/%s converts to', (folder, path) => {
  fitsSchema(convertFiles(readFolder(fixturePath(folder)), path).asset);
  expect(fitsSchema.errors).toBeNull();
});

it('the JSON Schema takes the manual’s example', () => {
  expect(fitsSchema(JSON.parse(example))).toBe(true);
});

it.each([
  ['"version": 2', '"version": 3', '$.version: version 3 is newer'],
  ['"loopMode": 1', '"loopMode": 3', '$.clips["walk-clip"].loopMode: '],
  ['[0, 0.5]', '[0, "0.5"]', '$.clips["walk-clip"].tracks[0].times[1]: '],
  ['"autoplay"', '"autoPlay"', '$.nodes[2].player.autoPlay: '],
  ['"hframes": 2', '"hframes": {}', '$.nodes[1].properties.hframes: '],
  ['"walk-clip": {', '"constructor": 1, "walk-clip": {', '$.clips.constructor: '],
  ['"frame": 0', '"__proto__": { "float": 1 }', '$.nodes[1].properties["__proto__"]'],
])('the JSON Schema and the runtime both refuse %s as %s', (right, wrong, message) => {
  const json = JSON.parse(example.replace(right, wrong));
  expect(fitsSchema(json)).toBe(false);
  expect(() => validateAsset(json)).toThrow(message);
});
