import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { animtree, editFile, inScratchFolder, ODD_STATES } from '../test/support/cli.ts';
import { sceneText } from '../test/support/projects.ts';

inScratchFolder('workflow');

const inspectJson = async (file: string) => JSON.parse((await animtree('inspect', file, '--json')).out);

it('lists what a port must supply', async () => {
  expect((await inspectJson('game/knight.tscn')).checklist).toEqual({
    methods: [{ node: '.', method: 'strike', calls: [[2, 'left']], clips: ['swing'], isBuiltIn: false }],
    connections: [
      { from: 'AnimationTree', signal: 'animation_finished', to: '.', method: '_on_finished', isBuiltIn: false },
    ],
    signals: [],
    variables: [
      { tree: 'AnimationTree', node: '.', name: 'health', type: 'float' },
      { tree: 'AnimationTree', node: '.', name: 'is_on_floor()', type: 'bool' },
    ],
    properties: [
      { node: 'Body/Hitbox', property: 'disabled', kind: 'collision', clips: ['swing'] },
      { node: '.', property: 'stamina', kind: 'script variable', clips: ['swing'] },
    ],
    scripts: [],
  });
});

it('prints clips, events, parameters and states, without colour in a pipe', async () => {
  const { code, out } = await animtree('inspect', 'game/knight.tscn');
  expect(code).toBe(0);
  expect(out).toMatch(/idle +2 s +1 track +loops/);
  expect(out).toMatch(/swing +0.2 s +\. +strike\(2, "left"\)/);
  expect(out).toMatch(/Move\/blend_position +Vector2 +\[0, 0\] +\[-1, -1\] to \[1, 1\]/);
  expect(out).toMatch(/→ Move +if moving, 0.2 s/);
  expect(out).not.toContain('\x1b');
});

it('asks the game for the signals that nothing here emits, and for no method that is built in', async () => {
  const connections = [
    ['body_entered', '.', '.', 'hurt'],
    ['body_entered', '.', 'Sparks', 'restart'],
    ['hit', '.', 'Fuse', 'start'],
    ['timeout', 'Fuse', '.', 'queue_free'],
    ['screen_exited', 'Eye', 'Sound', 'play'],
    ['finished', 'Sound', 'Start', 'grab_focus'],
    ['tree_exited', 'Sparks', 'Start', 'hide'],
    ['pressed', 'Start', '.', 'begin'],
    ['gui_input', 'Start', 'Start', 'show'],
    ['animation_finished', 'Player', 'Player', 'play'],
  ];
  const scene = sceneText(
    '[sub_resource type="Shortcut" id="1"]',
    '[node name="Hero" type="Area2D"]',
    '[node name="Sparks" type="CPUParticles2D" parent="."]',
    '[node name="Fuse" type="Timer" parent="."]',
    '[node name="Player" type="AnimationPlayer" parent="."]',
    '[node name="Eye" type="VisibleOnScreenNotifier2D" parent="."]',
    '[node name="Sound" type="AudioStreamPlayer" parent="."]',
    '[node name="Start" type="Button" parent="."]\nshortcut = SubResource("1")',
    ...connections.map(
      ([signal, from, to, method]) => `[connection signal="${signal}" from="${from}" to="${to}" method="${method}"]`,
    ),
  );
  writeFileSync('game/hero.tscn', scene);
  const { out } = await animtree('inspect', 'game/hero.tscn');
  expect(
    out
      .split('\n\n')[2]
      .split('\n')
      .map((line) => line.trim().replace(/ +/g, ' ')),
  ).toEqual([
    'What the game must supply',
    expect.stringContaining('Methods that signals call'),
    '. hurt() on body_entered of .',
    '. begin() on pressed of Start',
    expect.stringContaining('Signals to emit'),
    '. body_entered from your physics',
    '. hit from its script',
    'Start pressed for its shortcut, from your input',
    'Start gui_input where Godot would',
  ]);
});

it('lists a tree that the game must switch on', async () => {
  expect((await animtree('inspect', 'game/knight.tscn')).out).not.toContain('switch on');
  editFile('game/knight.tscn', '\ntree_root =', '\nactive = false\ntree_root =');
  expect((await animtree('inspect', 'game/knight.tscn')).out).toContain('.active = true\n    AnimationTree\n');
});

it("loads a scene that connects a signal of its tree's script", async () => {
  editFile('game/knight.tscn', 'signal="animation_finished"', 'signal="landed"');
  expect((await animtree('inspect', 'game/knight.tscn')).code).toBe(0);
});

it('says the same of a converted asset as of its scene', async () => {
  await animtree('convert', 'game/knight.tscn');
  expect(await inspectJson('game/knight.anim.json')).toEqual(await inspectJson('game/knight.tscn'));
});

it('says what cannot be played', async () => {
  editFile('game/moves.tres', 'Body:rotation', 'Ghost:rotation');
  editFile('game/knight.tscn', 'animation = &"swing"', 'animation = &"thrust"');
  editFile('game/knight.tscn', 'health < 0', 'health < (');
  editFile('game/knight.tscn', 'type="CollisionShape2D"', 'type="GPUParticles3D"');
  const text = (await inspectJson('game/knight.tscn')).unplayable.join('\n');
  for (const cause of ['Ghost:rotation', '"thrust"', 'counts as false', 'particles']) expect(text).toContain(cause);
});

it('keeps names as text in the diagram', async () => {
  const { out } = await animtree('inspect', 'game/knight.tscn', '--mermaid');
  const labels = [...out.matchAll(/"([^"\n]*)"/g)].map(([, label]) => label.split('<br>')[0]);
  const decoded = labels.map((label) => label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code)));
  expect(decoded).toEqual(expect.arrayContaining([...ODD_STATES, 'if moving, 0.2 s']));
  expect(out).not.toMatch(/<img|a"b/);
});

it('names an asset that refers to what it lacks', async () => {
  await animtree('convert', 'game/knight.tscn');
  editFile('game/knight.anim.json', '"name": "States"', '"name": "Other"');
  expect((await animtree('inspect', 'game/knight.anim.json')).err).toMatch(
    /^error: game\/knight.anim.json: \$\.graphs/,
  );
});

it.each([
  ['game', 2, 'game is a folder'],
  ['game/nothing.tscn', 1, 'game/nothing.tscn: there is no such file'],
  ['game/moves.tres', 1, 'is not a scene'],
  ['game/broken.tscn', 1, 'game/broken.tscn:2:'],
  ['other.json', 1, 'other.json: '],
])('refuses %s', async (file, code, message) => {
  writeFileSync('game/broken.tscn', '[gd_scene format=3]\n[node name=');
  writeFileSync('other.json', '{"name": ');
  expect(await animtree('inspect', file)).toEqual({ code, out: '', err: expect.stringContaining(message) });
});
