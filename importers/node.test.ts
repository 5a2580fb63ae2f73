import { expect, it } from 'vitest';
import { fixturePath, messages } from '../test/support/projects.ts';
import { convertFile } from './node.ts';

it('finds the project above a file', async () => {
  const { asset, projectFolder, media } = await convertFile(fixturePath('importer/hero.tscn'));
  expect([asset.source, projectFolder]).toEqual(['res://hero.tscn', fixturePath('importer')]);
  expect(media).toEqual(['art/hero sheet.png']);
});

it('takes a uid, given the project', async () => {
  const { asset } = await convertFile('uid://bmoves', { projectFolder: fixturePath('importer') });
  expect(asset.source).toBe('res://moves.tres');
});

it('reads a model that Godot has not imported', async () => {
  const conversion = await convertFile(fixturePath('gltf/rig.glb'));
  expect(Object.keys(conversion.asset.clips ?? {})).toHaveLength(3);
  expect(messages(conversion)).toEqual([expect.stringContaining('may differ slightly')]);
});
