import { expect, it } from 'vitest';
import { convertFiles, fixturePath, readFolder } from '../test/support/projects.ts';
import { sampleKeys } from './keys.ts';

const project = readFolder(fixturePath('binary'));
const samples: { time: number; values: number[][] }[] = JSON.parse(`${project['compressed.json']}`);
// A track can jump where a page starts. At that very instant Godot gives a third value, which keys cannot hold.
const pageStarts = [...`${project['compressed.tres']}`.matchAll(/"time_offset": (.*)/g)].slice(1).map(([, at]) => +at);
const isJump = (time: number) => pageStarts.some((start) => Math.abs(start - time) < 1e-9);
const { tracks } = Object.values(convertFiles(project, 'compressed.res').asset.clips ?? {})[0];

it.each(['position_3d', 'rotation_3d', 'scale_3d', 'blend_shape'].map((type, index) => [type, index] as const))(
  'a compressed %s track samples as in Godot',
  (type, index) => {
    const track = tracks[index];
    const keys = track.times.map((time, key) => ({ time, value: [track.values[key]].flat() as number[] }));
    expect(track.type).toBe(type);
    for (const { time, values } of samples.filter(({ time }) => !isJump(time))) {
      expect(sampleKeys(keys, time), `at ${time}`).toEqual(values[index].map((number) => expect.closeTo(number, 3)));
    }
  },
);

it('refuses a newer compression', () => {
  const text = `${project['compressed.tres']}`.replace('"format_version": 1', '"format_version": 2');
  expect(() => convertFiles({ 'a.tres': text })).toThrow(/^res:\/\/a.tres:\d+: .*format version 2, newer than 1/);
});
