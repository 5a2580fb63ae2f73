import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeEach, expect, it } from 'vitest';
import { type Asset, parseAsset, withShared } from '../../src/index.ts';
import { animtree, editFile, inScratchFolder } from '../../test/support/cli.ts';
import { readFolder, sceneText } from '../../test/support/projects.ts';

inScratchFolder('workflow');

const LEVELS = 50;
const json = (path: string | URL) => JSON.parse(readFileSync(path, 'utf8'));
const level = (number: number, folder = 'web') => `${folder}/levels/${number}.anim.json`;

beforeEach(() => {
  // This gives the knight's shared clip a track that the kernel blends.
  const track = ['type = "value"', 'path = NodePath("Body:skew")'];
  track.push('keys = {"times": PackedFloat32Array(0, 1), "update": 0, "values": [0.0, 1.0]}');
  const next = readFileSync('game/moves.tres', 'utf8')
    .split('length = 2.0')[1]
    .split('\n[')[0]
    .match(/\/type/g)?.length;
  editFile(
    'game/moves.tres',
    'length = 2.0',
    ['length = 2.0', ...track.map((line) => `tracks/${next}/${line}`)].join('\n'),
  );
  mkdirSync('game/levels');
  for (let number = 0; number < LEVELS; number++) {
    const scene = sceneText(
      '[ext_resource type="PackedScene" path="res://knight.tscn" id="1"]',
      '[node name="Level" type="Node2D"]',
      `[node name="Knight${number}" parent="." instance=ExtResource("1")]`,
    );
    writeFileSync(`game/levels/${number}.tscn`, scene);
  }
});

function sharedOf(file: string): unknown {
  return json(new URL(json(file).shared.url, pathToFileURL(file)));
}

it('writes a character once for all the levels that instance it, and loses nothing', async () => {
  const { out } = await animtree('convert', 'game', '-o', 'web', '--share');
  expect(out).toMatch(/in common is in web\/shared-\w+\.json/);
  const holders = Object.entries(readFolder('web')).filter(([, content]) => content.includes('"times"'));
  expect(holders.map(([path]) => path)).toEqual([expect.stringMatching(/^shared-/)]);

  await animtree('convert', 'game/levels/7.tscn', 'game/knight.tscn', '-o', 'apart');
  expect(withShared(json(level(7)), sharedOf(level(7)))).toEqual(json(level(7, 'apart')));
  expect((await animtree('inspect', level(7))).out).toBe((await animtree('inspect', level(7, 'apart'))).out);
});

it('compiles a shared clip once, and keeps an edit to the asset that it was made in', async () => {
  await animtree('convert', 'game/levels/[01].tscn', '-o', 'web/levels', '--share');
  const shared = sharedOf(level(0));
  const [first, second] = [0, 1].map((number) => parseAsset(withShared(json(level(number)), shared)));
  function play(asset: Asset) {
    const player = asset.instantiate().player();
    player.play('idle');
    player.seek(0.5, true);
    return { player, skew: player.node.getNode('../Body').get('skew') };
  }
  const [ours, theirs] = [first, second].map((asset) => play(asset).player.program.clips.get('idle')?.tracks.baked);
  expect(ours).toBeDefined();
  expect(ours).toBe(theirs);

  const clip = play(first).player.getAnimation('idle');
  clip.trackSetKeyValue(clip.findTrack('Body:skew', 0), 1, 3);
  expect([play(first).skew, play(second).skew]).toEqual([1.5, 0.5]);
});

it('says what is missing, and goes on past a broken scene', async () => {
  writeFileSync('game/levels/2.tscn', 'broken');
  expect((await animtree('convert', 'game/levels/[012].tscn', '-o', 'web/levels', '--share')).code).toBe(1);
  expect(() => parseAsset(json(level(1)))).toThrow('withShared');
  expect(() => withShared(json(level(1)), {})).toThrow(/\$\.shared\.clips\[0\].*which the shared file lacks/);
});
