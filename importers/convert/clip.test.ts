import { expect, it } from 'vitest';
import { convertFiles, fixturePath, messages, readFolder, resourceText } from '../../test/support/projects.ts';

function clip(...lines: string[]) {
  const conversion = convertFiles({ 'a.tres': resourceText('Animation', '[resource]', ...lines) });
  const json = conversion.asset.clips?.['res://a.tres'];
  return { json, track: json?.tracks[0], warnings: messages(conversion) };
}

function track(type: string, keys: string, ...lines: string[]) {
  return clip(`tracks/0/type = "${type}"`, 'tracks/0/path = NodePath("A:b")', `tracks/0/keys = ${keys}`, ...lines);
}

const keys = (times: string, values: string, more = '') =>
  `{"times": PackedFloat32Array(${times}), "values": [${values}], ${more}}`;

it('converts a lone library, with each kind of key', () => {
  const { asset } = convertFiles(readFolder(fixturePath('importer')), 'moves.tres');
  expect(asset.libraries).toEqual({ 'res://moves.tres': { swing: 'res://moves.tres::Swing' } });
  expect(asset.clips?.['res://moves.tres::Swing']).toMatchObject({
    length: 0.4,
    markers: [{ name: 'hit', time: 0.25 }],
    tracks: [
      { type: 'method', times: [0.2], values: [{ method: 'strike', args: [2, [1, 0]] }] },
      { type: 'bezier', values: [{ value: 0 }, { value: 1.5, inHandle: [-0.1, 0], outHandle: [0.1, 0] }] },
      { type: 'audio', useBlend: false, values: [{ stream: null, startOffset: 0.1 }] },
      {
        type: 'rotation_3d',
        times: [0, 0.4],
        transitions: [1, 0.5],
        values: [
          [0, 0, 0, 1],
          [0, 0.6, 0, 0.8],
        ],
      },
    ],
  });
});

it('leaves out defaults, and keeps a clip at least a millisecond long', () => {
  expect(clip('length = 0.0', 'loop_mode = 0').json).toStrictEqual({ length: 0.001, tracks: [] });
});

it('keeps each key’s type, doubles exactly, and transforms by column', () => {
  const values = '1, 0.123456789012, Transform3D(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), Vector2(0.100000001, inf)';
  expect(track('value', keys('0, 1, 2, 3', values)).track).toMatchObject({
    valueType: ['int', 'float', 'Transform3D', 'Vector2'],
    values: [1, 0.123456789012, [1, 4, 7, 2, 5, 8, 3, 6, 9, 10, 11, 12], [0.1, { float: 'inf' }]],
  });
});

it('takes update mode 3 as continuous', () => {
  expect(track('value', keys('0', '1', '"update": 2')).track).toHaveProperty('updateMode', 2);
  expect(track('value', keys('0', '1', '"update": 3')).track).not.toHaveProperty('updateMode');
});

it('sorts keys that are out of order', () => {
  expect(track('value', keys('1, 0', '"b", 1', '"transitions": PackedFloat32Array(2, 3)'))).toMatchObject({
    track: { times: [0, 1], values: [1, 'b'], valueType: ['int', 'String'], transitions: [3, 2] },
    warnings: [expect.stringContaining('out of order')],
  });
});

it('keeps the later of two method keys at one time', () => {
  const calls = ['a', 'b', 'c'].map((name) => `{"method": &"${name}", "args": []}`).join();
  expect(track('method', keys('0.500001, 0.1, 0.5', calls)).track).toMatchObject({
    times: [0.1, 0.5],
    values: [{ method: 'b' }, { method: 'c' }],
  });
});

it('plays Makima as cubic, and says so', () => {
  expect(track('value', keys('0', '1.0'), 'tracks/0/interp = 6')).toMatchObject({
    track: { interpolation: 4 },
    warnings: [expect.stringContaining('Makima')],
  });
});

it.each([
  ['value', keys('0, 1', '1'), 'has malformed keys'],
  ['position_3d', 'PackedFloat32Array(nan, 1, 0, 0, 0)', 'has malformed keys'],
  ['teleport', keys('', ''), 'is of an unknown kind'],
])('reports a %s track that cannot be played', (type, stored, reason) => {
  expect(track(type, stored)).toMatchObject({ track: undefined, warnings: [expect.stringContaining(reason)] });
});
