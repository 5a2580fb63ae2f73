import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { animtree, editFile, inScratchFolder, ODD_STATES } from '../test/support/cli.ts';

inScratchFolder('workflow');

const inspectJson = async (file: string) => JSON.parse((await animtree('inspect', file, '--json')).out);

it('lists what a port must supply', async () => {
  expect((await inspectJson('game/knight.tscn')).checklist).toEqual({
    methods: [{ node: '.', method: 'strike', calls: [[2, 'left']], clips: ['swing'], isBuiltIn: false }],
    connections: [{ from: 'AnimationTree', signal: 'animation_finished', to: '.', method: '_on_finished' }],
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
