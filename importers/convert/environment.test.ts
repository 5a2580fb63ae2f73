import { expect, it } from 'vitest';
import { convertFiles, sceneText } from '../../test/support/projects.ts';

it.each([
  ['background_mode = 3\nglow_enabled = true\nglow_bloom = 0.2', []],
  ['background_mode = 3\nglow_enabled = true\ntonemap_mode = 2', [/glow threshold/, /tone mapping/]],
  ['background_mode = 2\nglow_enabled = true\ntonemap_mode = 2', []],
])('notes what a view leaves out of the environment %j', (settings, notes) => {
  const air = '[node name="Air" type="WorldEnvironment"]\nenvironment = SubResource("1")';
  const scene = sceneText('[sub_resource type="Environment" id="1"]', settings, air);
  const messages = convertFiles({ 'a.tscn': scene }).notes.map(({ message }) => message);
  expect(messages).toEqual(notes.map((note) => expect.stringMatching(note)));
});
