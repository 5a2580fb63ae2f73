/** A model's clips, taken through the steps that the import settings ask for. */

import { sampleKeys } from '../keys.ts';
import { Baker, type GltfClip, type GltfTrack, POSE_PARTS, type PosePart } from './bake.ts';
import type { GltfAnimation } from './document.ts';
import { clipName, UniqueNames, withoutHint } from './names.ts';
import type { GltfTarget, NodeTree } from './node-tree.ts';
import { reduceKeys } from './reduce-keys.ts';
import type { ImportSettings } from './settings.ts';

const TrackImport = { ifPresent: 0, ifPresentForAll: 1, never: 2 } as const;
const LOOP_LINEAR = 1;
const MAX_SLICES = 256;

export function makeClips(
  animations: GltfAnimation[],
  tree: NodeTree,
  settings: ImportSettings,
  fail: (cause: string) => never,
): GltfClip[] {
  const fps = Math.max(settings.number('animation/fps', 30), 1);
  const baker = new Baker(tree, { fps, trims: settings.flag('animation/trimming', false) }, fail);
  const names = new UniqueNames();
  const clips = animations.map((animation) => {
    const clip = baker.bake(animation, names.take(clipName(animation.name, settings.isGodot3) || 'Animation'));
    readLoopHints(clip, animation.name, settings);
    return clip;
  });
  if (settings.flag('animation/import_rest_as_RESET', false)) addReset(clips, tree);

  const player = settings.ofNode('AnimationPlayer');
  const dropsStill = settings.flag('animation/remove_immutable_tracks', true);
  for (const part of POSE_PARTS) {
    chooseTracks(clips, part, player.number(`import_tracks/${part}`, TrackImport.ifPresentForAll), dropsStill, baker);
  }
  if (player.flag('optimizer/enabled', true)) optimize(clips, player);

  return clips.flatMap((clip) => {
    if (!settings.ofClips().has(clip.name)) return [clip];
    const own = settings.ofClips().group(clip.name);
    const count = Math.min(own.number('slices/amount', 0), MAX_SLICES);
    if (count <= 0) return [{ ...clip, loopMode: own.number('settings/loop_mode', 0), savedAt: savedAt(own, '') }];
    baker.spend(count * clip.tracks.reduce((sum, track) => sum + track.keys.length + 2, 0));
    return Array.from({ length: count }, (_, index) => slice(clip, own, `slice_${index + 1}/`, fps)).flat();
  });
}

function readLoopHints(clip: GltfClip, modelName: string, settings: ImportSettings): void {
  if (/^(loop|cycle)|(loop|cycle)$/i.test(modelName)) clip.loopMode = LOOP_LINEAR;
  if (settings.isGodot3 || !settings.flag('nodes/use_name_suffixes', true)) return;
  for (const hint of ['loop_mode', 'loop', 'cycle']) {
    const name = withoutHint(clip.name, hint);
    if (name) [clip.name, clip.loopMode] = [name, LOOP_LINEAR];
  }
}

function restTrack(target: GltfTarget, part: PosePart): GltfTrack {
  return { part, target, keys: [{ time: 0, value: target.rest[part] }], isStepped: false };
}

/** Gives the clip a track that holds each of `targets` at rest, unless it moves that part already. */
function fill(clip: GltfClip, targets: Iterable<GltfTarget>, part: PosePart): void {
  const present = new Set<unknown>(clip.tracks.filter((track) => track.part === part).map((track) => track.target));
  for (const target of targets) if (!present.has(target)) clip.tracks.push(restTrack(target, part));
}

function addReset(clips: GltfClip[], tree: NodeTree): void {
  const reset = clips.find((clip) => clip.name === 'RESET') ?? { name: 'RESET', length: 1, loopMode: 0, tracks: [] };
  if (!clips.includes(reset)) clips.push(reset);
  const bones = [...tree.targets.values()].filter((target) => target.bone !== undefined);
  fill(reset, bones, 'position');
  fill(reset, bones, 'rotation');
}

/** By default every clip gets a track for whatever any clip moves, and none keeps one for what never leaves its rest. */
function chooseTracks(clips: GltfClip[], part: PosePart, mode: number, dropsStill: boolean, baker: Baker): void {
  const isWanted = (track: GltfTrack & { part: PosePart }): boolean =>
    mode !== TrackImport.never &&
    !(dropsStill && track.keys.every((key) => isNear(key.value, track.target.rest[part])));
  if (mode !== TrackImport.ifPresentForAll) {
    for (const clip of clips) clip.tracks = clip.tracks.filter((track) => track.part !== part || isWanted(track));
    return;
  }
  const wanted = new Set<GltfTarget>();
  for (const track of clips.flatMap((clip) => clip.tracks)) {
    if (track.part === part && isWanted(track)) wanted.add(track.target);
  }
  baker.spend(wanted.size * clips.length);
  for (const clip of clips) {
    clip.tracks = clip.tracks.filter((track) => track.part !== part || wanted.has(track.target));
    fill(clip, wanted, part);
  }
}

function isNear(value: number[], rest: number[]): boolean {
  return value.every((component, axis) => Math.abs(component - rest[axis]) < 1e-5 * Math.max(Math.abs(component), 1));
}

function optimize(clips: GltfClip[], player: ImportSettings): void {
  const tolerances = {
    speed: player.number('optimizer/max_velocity_error', 0.01),
    direction: player.number('optimizer/max_angular_error', 0.01),
    precision: 0.1 ** player.number('optimizer/max_precision_error', 3),
  };
  for (const track of clips.flatMap((clip) => clip.tracks)) {
    track.keys = reduceKeys(track.keys, track.isStepped, tolerances);
  }
}

/** The clip that one range of frames makes, or none if the range is empty. */
function slice(whole: GltfClip, own: ImportSettings, prefix: string, fps: number): GltfClip[] {
  const [from, to] = ['start_frame', 'end_frame'].map((end) => own.number(prefix + end, 0) / fps);
  if (!(from < to)) return [];
  const tracks = whole.tracks.map((track): GltfTrack => {
    const inner = track.keys.filter(({ time }) => time > from + 0.01 && time < to - 1e-4).map(({ time }) => time);
    const keys = [from, ...inner, to].map((time) => ({ time: time - from, value: sampleKeys(track.keys, time) }));
    return { ...track, keys, isStepped: false };
  });
  const loopMode = own.number(`${prefix}loop_mode`, 0);
  return [{ name: own.text(`${prefix}name`), length: to - from, loopMode, tracks, savedAt: savedAt(own, prefix) }];
}

function savedAt(own: ImportSettings, prefix: string): string | undefined {
  if (!own.flag(`${prefix}save_to_file/enabled`, false)) return undefined;
  return own.text(`${prefix}save_to_file/fallback_path`) || own.text(`${prefix}save_to_file/path`) || undefined;
}
