import '../../test/support/pixi.ts';
import fc from 'fast-check';
import { Texture } from 'pixi.js';
import { expect, it } from 'vitest';
import { convertFile } from '../../importers/node.ts';
import { fixturePath } from '../../test/support/projects.ts';
import { parseAsset } from '../index.ts';
import { loadMedia, SceneView } from './index.ts';

const ODD = [
  null,
  true,
  -1,
  0,
  0.5,
  1e9,
  { float: 'nan' },
  { float: 'inf' },
  '',
  '..',
  [],
  [1],
  [1e9, -1e9],
  [0, 0, 0, 0],
  [[0, 0]],
  [[0, 9, 99]],
  ['A', 1],
];

it.each(['sprites', 'transforms', 'order', 'polygons', 'lines', 'controls', 'ik', 'playing'])(
  'shows %s.tscn whatever its file says of a property',
  async (name) => {
    const { asset: original } = await convertFile(fixturePath(`pictures/${name}.tscn`));
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...ODD)), { minLength: 10, maxLength: 40 });
    const survives = fc.asyncProperty(edits, async (chosen) => {
      const json = structuredClone(original);
      const objects = [...json.nodes, ...Object.values(json.resources ?? {})].filter(
        ({ type }) => type !== 'AnimationPlayer',
      );
      for (const [i, j, value] of chosen) {
        const object = objects[i % objects.length];
        const names = Object.keys({ ...json.classes[object.type].defaults, ...object.properties });
        object.properties = { ...object.properties, [names[j % names.length]]: value };
      }
      const asset = await loadMedia(parseAsset(json, { onWarning() {} }), {
        textures: { sheet: Texture.WHITE, disc: Texture.WHITE },
      });
      // Painting a gradient takes a browser.
      for (const resource of asset.resources.values()) resource.properties.delete('gradient');
      const view = new SceneView({ asset, autoUpdate: false });
      view.update(0.6);
      expect(view.children.length).toBeGreaterThan(0);
      view.destroy();
    });
    await fc.assert(survives, { numRuns: 10, endOnFailure: true });
  },
);
