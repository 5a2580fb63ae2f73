// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a name that looks like a template is under test
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { animtree, editFile, inScratchFolder, ODD_STATES } from '../test/support/cli.ts';

inScratchFolder('workflow');

const source = (path: string) => fileURLToPath(new URL(`../src/${path}`, import.meta.url));

const PRELUDE = `
import { type AnimationPlayer, type AnimationTree, type Asset, parseAsset, type Scene } from 'animtree';
import { loadMedia, SceneView } from 'animtree/pixi';
import type { KnightAsset } from './web/knight.anim.js';
const asset = parseAsset({}) as KnightAsset;
const scene = asset.instantiate();
const [tree, player] = [scene.tree(), scene.player()];
const [body, tween] = [scene.node('Body'), scene.node().createTween()];
const playback = tree.playback('parameters/States/playback');`;

const RIGHT = [
  "scene.getNodesInGroup('armour'); scene.callGroup('armour', 'hide'); body.isInGroup('armour');",
  "declare global { interface AnimtreeGroups { loot: true } } scene.node().addToGroup('loot');",
  ...['modulate:a', 'position', 'frame', 'region_rect:size:x', 'material:shader_parameter/flash', 'weight'].map(
    (path) => `tween.tweenProperty(body, '${path}', 0, 1).setTrans(0);`,
  ),
  "tween.tweenProperty({ score: 0 }, 'score', 1, 1); tween.tweenProperty(tree, 'parameters/a', 1, 1);",
  "tween.tweenProperty(body.getNode('Hitbox'), 'disabled', true, 1);",
  ...['Move', ...ODD_STATES].map((state) => `playback.travel(${JSON.stringify(state)});`),
  "tree.set('parameters/States/Move/blend_position', [1, 0]);",
  "tree.set('parameters/States/Move/blend_position', { x: 1, y: 0 });",
  "tree.set('parameters/States/Move/blend_position', new Float32Array(2));",
  "tree.set('parameters/States/conditions/moving', true);",
  "tree.get('parameters/States/Move/blend_position')[1].toFixed();",
  "tree.get('parameters/Swing/current_position').toFixed();",
  "tree.get('parameters/States/playback').travel('Idle');",
  "tree.on('animation_finished', (name) => name === 'swing');",
  "tree.on('audio_key', (key) => key.stream);",
  "player.play('swing', 0.1); player.play(); player.queue('idle');",
  "scene.node().handle('strike', (damage, side) => damage.toFixed() + side.toUpperCase());",
  "scene.node('%Hitbox').get('disabled'); scene.node('Body/Hitbox');",
  "new SceneView({ asset: JSON.parse('') }).scene.tree('Any'); new SceneView({ asset }) satisfies SceneView;",
  'const untyped: [Asset, Scene, AnimationTree, AnimationPlayer] = [asset, scene, tree, player];',
  "parseAsset({}).instantiate().tree('Any').playback().travel('Anything');",
];

const WRONG = [
  "scene.getNodesInGroup('armuor');",
  "body.addToGroup('armuor');",
  "tween.tweenProperty(body, 'modualte:a', 0, 1);",
  "tween.tweenProperty(body, 'position:z', 0, 1);",
  "tween.tweenProperty(scene.node(), 'frame', 0, 1);",
  "tween.setParallel().tweenProperty(scene.node(), 'weight', 0, 1);",
  "new SceneView({ asset: await loadMedia(asset) }).scene.player().play('swnig');",
  'new SceneView({ asset: JSON.parse("") }).scene.nothing;',
  "playback.travel('Mvoe');",
  "playback.getCurrentNode() === 'Mvoe';",
  "playback.on('state_started', (state) => state === 'Mvoe');",
  "tree.playback('parameters/playback');",
  "tree.playback().travel('Move');",
  "tree.get('parameters/States/playback').travel('Mvoe');",
  "tree.set('parameters/States/Move/blend_postion', [1, 0]);",
  "tree.set('parameters/States/Move/blend_position', 1);",
  "tree.set('parameters/States/conditions/moving', 'yes');",
  "tree.set('parameters/Attack/active', true);",
  "tree.set('parameters/Swing/current_position', 0);",
  "tree.on('animation_finished', (name) => name === 'swnig');",
  "tree.on('method_key', (key) => key.method === 'strik');",
  "player.play('swnig');",
  "player.queue('swnig');",
  "scene.node('Bdoy');",
  "scene.tree('AnimationPlayer');",
  "scene.node('.').handle('strik', () => {});",
  "scene.node('.').handle('strike', (damage: string) => damage);",
  "scene.node('Body').handle('strike', () => {});",
];

it('makes a compile error of each wrong name, and of no right one', async () => {
  editFile(
    'game/knight.tscn',
    'type="Sprite2D" parent="."]',
    'type="Sprite2D" parent="." groups=["armour"]]\nweight = 2',
  );
  expect((await animtree('convert', 'game/knight.tscn', '-o', 'web/', '--types')).code).toBe(0);
  const lines = [...PRELUDE.split('\n'), ...RIGHT, ...WRONG];
  writeFileSync('game.ts', lines.join('\n'));
  const program = ts.createProgram(['game.ts'], {
    strict: true,
    noEmit: true,
    types: [],
    module: ts.ModuleKind.Preserve,
    allowImportingTsExtensions: true,
    paths: { animtree: [source('index.ts')], 'animtree/pixi': [source('pixi/index.ts')] },
  });
  const [game, declarations] = ['game.ts', 'web/knight.anim.d.ts'].map((name) => {
    const file = program.getSourceFile(name);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  });
  expect(declarations.map(({ messageText }) => messageText)).toEqual([]);
  const faulty = game.map(({ file, start }) => lines[file.getLineAndCharacterOfPosition(start).line]);
  expect([...new Set(faulty)]).toEqual(WRONG);
});

it('keeps a name within its string', async () => {
  editFile('game/moves.tres', '&"strike"', '&"x\\"; `${y}` */ \\n"');
  await animtree('convert', 'game/knight.tscn', '-o', 'web/', '--types');
  expect(readFileSync('web/knight.anim.d.ts', 'utf8')).toContain('method: "x\\"; `${y}` */ \\n";');
});

it('reaches the package from a Godot project that lies beside the game', async () => {
  mkdirSync('web/node_modules/animtree', { recursive: true });
  process.chdir('web');
  await animtree('convert', '../game/knight.tscn', '--types');
  expect(readFileSync('../game/knight.anim.d.ts', 'utf8')).toContain(
    '"../web/node_modules/animtree/dist/src/index.js"',
  );
});

it("leaves the user's own declarations alone", async () => {
  writeFileSync('game/knight.anim.d.ts', 'export {};');
  const { code, err } = await animtree('convert', 'game/knight.tscn', '--types');
  expect([code, readFileSync('game/knight.anim.d.ts', 'utf8')]).toEqual([1, 'export {};']);
  expect(err).toContain('was not written by animtree');
});
