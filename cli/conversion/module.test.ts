// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a name that looks like a template is under test
import { copyFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import type { AssetJson } from '../../src/index.ts';
import { animtree, editFile, inScratchFolder } from '../../test/support/cli.ts';
import { moduleSource } from '../module-source.ts';

inScratchFolder('workflow');

const source = (path: string) => fileURLToPath(new URL(`../../src/${path}`, import.meta.url));

/** Bundles and runs a game in `web`, and gives its exports with the library's files that ended up in it. */
async function bundle(contents: string) {
  const { metafile } = await build({
    stdin: { contents, resolveDir: resolve('web') },
    alias: { 'animtree/link': source('link.ts'), animtree: source('index.ts') },
    bundle: true,
    format: 'esm',
    outfile: resolve('web/game.mjs'),
    metafile: true,
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const files = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([file]) => file);
  return { game: await import(pathToFileURL(resolve('web/game.mjs')).href), files: files.join('\n') };
}

const KNIGHT = "export { default as knight } from './knight.anim.js';";

it('plays, finds its picture, and brings neither the validator nor the kinds of node that it lacks', async () => {
  await animtree('convert', 'game/knight.tscn', '-o', 'web/', '--module');
  const { game, files } = await bundle(KNIGHT);
  const scene = game.knight.instantiate();
  scene.advance(0.1);
  expect(scene.tree().playback('parameters/States/playback').getCurrentNode()).toBe('Idle');
  expect(readFileSync(new URL(game.knight.resources.get('res://art/body.png').url))).toEqual(
    readFileSync('game/art/body.png'),
  );
  expect(files).toContain('src/tree/one-shot.ts');
  expect(files).not.toMatch(/format\/validate|src\/tree\/(transition|time|blends)\.ts/);
});

it('takes edits at run time, with a kind of node that the asset lacks', async () => {
  await animtree('convert', 'game/knight.tscn', '-o', 'web/', '--module');
  const classes = 'AnimationNodeAnimation, AnimationNodeBlendTree, AnimationNodeTimeScale';
  const { game } = await bundle(`${KNIGHT} export { ${classes} } from 'animtree';`);
  const scene = game.knight.instantiate();
  const [tree, graph] = [scene.tree(), new game.AnimationNodeBlendTree()];
  const clip = tree.getAnimation('idle');
  const track = clip.addTrack(0);
  clip.trackSetPath(track, 'Body:skew');
  for (const time of [0, 1]) clip.trackInsertKey(track, time, time);
  graph.addNode('Clip', new game.AnimationNodeAnimation({ animation: 'idle' }));
  graph.addNode('Speed', new game.AnimationNodeTimeScale());
  graph.connectNode('Speed', 0, 'Clip');
  graph.connectNode('output', 0, 'Speed');
  tree.treeRoot = graph;
  tree.set('parameters/Speed/scale', 2);
  tree.advance(0);
  tree.advance(0.25);
  expect(scene.node('Body').get('skew')).toBeCloseTo(0.5);
});

it("keeps a file's names and paths as text", async () => {
  const name = '"\'`${globalThis.isRun = 1}`*/\\\n\u2028</script>';
  const picture = "a'`${x}` #%.png";
  editFile('game/moves.tres', '&"strike"', `&"${name.replace(/["\\]/g, '\\$&')}"`);
  editFile('game/knight.tscn', 'body.png', picture);
  renameSync('game/art/body.png', `game/art/${picture}`);
  await animtree('convert', 'game/knight.tscn', '-o', 'web/', '--module');
  const { game } = await bundle("export { json } from './knight.anim.js';");
  const { resources, ...rest } = JSON.parse(readFileSync('web/knight.anim.json', 'utf8'));
  expect(game.json).toMatchObject(rest);
  expect(JSON.stringify(rest)).toContain(JSON.stringify(name));
  expect(fileURLToPath(game.json.resources[`res://art/${picture}`].url)).toBe(resolve('web/art', picture));
});

it('imports what it shares from one module', async () => {
  mkdirSync('game/foes');
  copyFileSync('game/knight.tscn', 'game/foes/twin.tscn');
  await animtree('convert', 'game', '-o', 'web', '--module', '--share');
  const { game } = await bundle(`${KNIGHT} export { default as twin } from './foes/twin.anim.js';`);
  const [knight, twin] = [game.knight, game.twin].map((asset) => ({
    keys: asset.instantiate().player().getAnimation('idle').tracks[0].values,
    picture: fileURLToPath(asset.resources.get('res://art/body.png').url),
  }));
  expect(twin.keys).toBe(knight.keys);
  expect(twin.picture).toBe(resolve('web/art/body.png'));
});

it('is checked when it is built', () => {
  const asset: AssetJson = { format: 'animtree', version: 2, libraries: { moves: { run: 'lost' } } };
  expect(() => moduleSource(asset, () => '')).toThrow('refers to "lost"');
});

it("leaves the user's own script alone", async () => {
  writeFileSync('game/knight.anim.js', 'mine');
  const { code } = await animtree('convert', 'game/knight.tscn', '--module');
  expect([code, readFileSync('game/knight.anim.js', 'utf8')]).toEqual([1, 'mine']);
});
