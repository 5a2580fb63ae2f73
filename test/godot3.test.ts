/** Upgraded scenes against what Godot 3 itself played, as fixtures/godot3/record.gd recorded it. */
import { describe, expect, it } from 'vitest';
import { readChannel } from '../cli/trace/channels.ts';
import { compose } from '../importers/pose.ts';
import { AnimationNodeOneShot, parseAsset, type Scene } from '../src/index.ts';
import { convertFiles, fixturePath, readFolder } from './support/projects.ts';

interface Recording {
  mixer: string;
  step: number;
  frames: number;
  actions: Record<number, [verb: string, name: string, value?: number | string]>;
  channels: Record<string, unknown[]>;
}

const project = readFolder(fixturePath('godot3'));
const recordings: Recording[] = JSON.parse(`${project['recorded.json']}`);

function read(scene: Scene, channel: string) {
  const [path, ...names] = channel.split(/[:@]/);
  if (names[0] === 'state') return scene.tree(path).playback().getCurrentNode();
  if (names[0] !== 'transform' && !channel.includes('@')) return scene.node(path).get(names.join(':'));
  const target = names[0] === 'transform' ? path : `${path}:${names[0]}`;
  const [position, rotation, scale] = ['position', 'rotation', 'scale'].map(
    (part) => readChannel(scene, `${target}@${part}`) as number[],
  );
  return compose({ position, rotation, scale });
}

function play(file: string, { mixer: path, step, frames, actions, channels }: Recording) {
  const scene = parseAsset(convertFiles(project, file).asset).instantiate();
  const mixer = path === 'Player' ? scene.player(path) : scene.tree(path);
  const played = Object.fromEntries(Object.keys(channels).map((channel) => [channel, [] as unknown[]]));
  mixer.active = true;
  for (let frame = 0; frame < frames; frame++) {
    const [verb, name, value = 0] = actions[frame] ?? [];
    if (verb === 'play') scene.player(path).play(name);
    if (verb === 'set') mixer.set(`parameters/${name}`, value);
    if (verb === 'switch') mixer.set(`parameters/${name}/transition_request`, value);
    if (verb === 'fire') mixer.set(`parameters/${name}/request`, AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE);
    if (verb === 'travel') scene.tree(path).playback().travel(name);
    mixer.advance(step);
    for (const channel in played) played[channel].push(read(scene, channel));
  }
  return played;
}

/** To four digits: at a switch, Godot 4 leaves a hundred-thousandth of the weight with the other state. */
function near(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(near);
  return typeof value === 'number' ? expect.closeTo(value, value > 10 ? 2 : 3) : value;
}

type Span = [first: number, last: number, lag: number];

/**
 * Godot 4 shows a clip at time zero on the frame that starts it, where Godot 3 has already moved on. So in the
 * recordings of trees we lag, as the conversion warns: by one frame, and by two after a state that runs to its end.
 */
// biome-ignore format: one recording a line
const SPANS: Record<number, Span[]> = {
  3: [[1, 4, 1], [7, 9, 1], [11, 19, 1], [22, 31, 1], [33, 44, 2]],
  4: [[5, 14, 1], [16, 25, 2], [28, 39, 2]],
  5: [[1, 11, 1], [18, 31, 0]],
};

describe.each(['hero.tscn', 'hero.scn'])('%s', (file) => {
  it.each(recordings)('plays as in Godot 3: recording %#, $mixer', (recording) => {
    const played = play(file, recording);
    for (const [first, last, lag] of SPANS[recordings.indexOf(recording)] ?? [[0, recording.frames, 0]]) {
      for (const [channel, values] of Object.entries(recording.channels)) {
        expect(played[channel].slice(first, last + 1), channel).toEqual(
          near(values.slice(first - lag, last - lag + 1)),
        );
      }
    }
  });
});
