import type { PlayerJson, TreeJson } from '../../src/format/schema.ts';
import { DISCRETE_FORCE_CONTINUOUS, DISCRETE_RECESSIVE, PROCESS_IDLE } from '../../src/mixer/callback-modes.ts';
import type { StoredProperties, Variant } from '../resource.ts';
import type { TreeNode } from '../scene-tree.ts';
import { asMap, asNumber, asReference, asText } from '../variant.ts';
import { addClip, addLibrary } from './clip.ts';
import type { Context } from './context.ts';
import { Fields } from './fields.ts';
import { shortestFloat32 } from './float32.ts';
import { addGraph } from './graph.ts';
import { defined, table, unlessEmpty } from './json.ts';

/** The properties that `player` and `tree` stand for, or that matter only in the editor. */
export const MIXER_SETTINGS = new RegExp(
  '^(active|deterministic|root_node|root_motion_(track|local)|audio_max_polyphony|reset_on_save|callback_mode_\\w+|' +
    'method_call_mode|process_callback|playback_(process_mode|active|default_blend_time|auto_capture\\w*)|' +
    'autoplay|speed_scale|blend_times|(current|assigned)_animation|movie_quit_on_finish|' +
    'tree_root|anim_player|advance_expression_base_node|libraries|(libraries|anims|next|parameters)/.*)$',
  's',
);

const RENAMED_IN_4_2 = new Map([
  ['playback_process_mode', 'callback_mode_process'],
  ['process_callback', 'callback_mode_process'],
  ['method_call_mode', 'callback_mode_method'],
  ['playback_active', 'active'],
]);

function storedEntries({ layers }: TreeNode): [string, Variant][] {
  return layers.flatMap((layer) => [...layer]);
}

function settingsOf(node: TreeNode, context: Context): Fields {
  const properties = new Map(storedEntries(node).map(([name, value]) => [RENAMED_IN_4_2.get(name) ?? name, value]));
  return new Fields({ properties, place: node.place }, context.warn);
}

function withPrefix(properties: StoredProperties, prefix: string): [string, Variant][] {
  const entries = [...properties].filter(([name]) => name.startsWith(prefix));
  return entries.map(([name, value]) => [name.slice(prefix.length), value]);
}

/** `libraries = {…}` replaces all that a base scene had, while `libraries/name` replaces one. */
function storedLibraries(node: TreeNode): Map<string, Variant> {
  let libraries = new Map<string, Variant>();
  for (const [name, value] of storedEntries(node)) {
    if (name === 'libraries') libraries = asMap(value) ?? new Map();
    else if (name.startsWith('libraries/')) libraries.set(name.split('/')[1], value);
  }
  return libraries;
}

/** Godot 4 still reads Godot 3's `anims/name`, into the default library. */
function addLooseClips(mixer: Fields, libraries: Map<string, string>, context: Context): void {
  const clips = withPrefix(mixer.properties, 'anims/').flatMap(([name, value]) => {
    const clip = context.follow(value, 'Animation');
    return clip ? [[name, addClip(clip, context)]] : [];
  });
  if (clips.length === 0) return;
  const key = `${mixer.place.file}::AnimationLibrary_${context.libraries.size}`;
  context.libraries.set(key, { ...context.libraries.get(libraries.get('') ?? ''), ...Object.fromEntries(clips) });
  libraries.set('', key);
}

function convertLibraries(node: TreeNode, mixer: Fields, context: Context): Map<string, string> {
  const libraries = new Map<string, string>();
  for (const [name, value] of storedLibraries(node)) {
    const library = context.follow(value, 'AnimationLibrary');
    if (/[/:,[]/.test(name)) mixer.warn(`Godot refuses the library name "${name}", so it is left out.`);
    else if (library) libraries.set(name, addLibrary(library, context));
  }
  addLooseClips(mixer, libraries, context);
  return libraries;
}

function mixerSettings(mixer: Fields, isTree: boolean): PlayerJson & TreeJson {
  return {
    active: mixer.flag('active', true),
    deterministic: mixer.flag('deterministic', isTree),
    rootNode: mixer.text('root_node', '..'),
    rootMotionTrack: mixer.text('root_motion_track'),
    rootMotionLocal: mixer.flag('root_motion_local'),
    audioMaxPolyphony: mixer.choice('audio_max_polyphony', 129, 32),
    callbackModeProcess: mixer.choice('callback_mode_process', 3, PROCESS_IDLE),
    callbackModeMethod: mixer.choice('callback_mode_method', 2),
    callbackModeDiscrete: mixer.choice(
      'callback_mode_discrete',
      3,
      isTree ? DISCRETE_FORCE_CONTINUOUS : DISCRETE_RECESSIVE,
    ),
  };
}

/** A scene's blend times add to those of its base scene, and a time of zero removes one. */
function convertBlendTimes(node: TreeNode, has: ClipCheck, context: Context): PlayerJson['blendTimes'] {
  const times = new Map<string, [string, string, number]>();
  for (const properties of node.layers) {
    for (const record of new Fields({ properties, place: node.place }, context.warn).records('blend_times', 3)) {
      const [from, to] = [asText(record[0]) ?? '', asText(record[1]) ?? ''];
      const time = shortestFloat32(asNumber(record[2]) ?? NaN);
      if (!has(from, 'a blend time') || !has(to, 'a blend time')) continue;
      if (time >= 1e-5 && time < Infinity) times.set(`${from}:${to}`, [from, to, time]);
      else if (time >= 0) times.delete(`${from}:${to}`);
    }
  }
  return unlessEmpty([...times.values()]);
}

/** Whether the player has a clip. If not, it warns that the setting which names the clip is left out. */
type ClipCheck = (clip: string, setting: string) => boolean;

function clipCheck(player: Fields, libraries: Map<string, string>, context: Context): ClipCheck {
  return (clip, setting) => {
    const slash = clip.indexOf('/');
    const library = context.libraries.get(libraries.get(clip.slice(0, Math.max(slash, 0))) ?? '');
    if (library && Object.hasOwn(library, clip.slice(slash + 1))) return true;
    player.warn(`${setting} is left out, as in Godot: the player has no clip "${clip}".`);
    return false;
  };
}

export function convertPlayer(node: TreeNode, context: Context): PlayerJson {
  const player = settingsOf(node, context);
  const libraries = convertLibraries(node, player, context);
  const has = clipCheck(player, libraries, context);
  const next = new Map<string, string>();
  for (const [name, value] of withPrefix(player.properties, 'next/')) {
    // Godot reads only up to a second slash, and so loses the setting for a clip of a named library.
    const [clip] = name.split('/');
    const following = asText(value);
    if (following && has(clip, `"next/${name}"`)) next.set(clip, following);
  }
  return defined({
    ...mixerSettings(player, false),
    libraries: table(libraries),
    autoplay: player.text('autoplay'),
    speedScale: player.single('speed_scale', 1),
    playbackDefaultBlendTime: player.double('playback_default_blend_time'),
    playbackAutoCapture: player.flag('playback_auto_capture', true),
    playbackAutoCaptureDuration: player.double('playback_auto_capture_duration', -1),
    playbackAutoCaptureTransitionType: player.choice('playback_auto_capture_transition_type', 12),
    playbackAutoCaptureEaseType: player.choice('playback_auto_capture_ease_type', 4),
    next: table(next),
    blendTimes: convertBlendTimes(node, has, context),
  });
}

function isPlayback(name: string, value: Variant, context: Context): boolean {
  const reference = asReference(value);
  if (reference && context.loader.target(reference).type === 'AnimationNodeStateMachinePlayback') return true;
  return name.endsWith('/playback') && (value === null || reference !== undefined);
}

export function convertTree(node: TreeNode, context: Context): TreeJson {
  const tree = settingsOf(node, context);
  const root = context.follow(tree.get('tree_root'));
  const parameters = [...tree.properties].filter(
    ([name, value]) => name.startsWith('parameters/') && !isPlayback(name, value, context),
  );
  return defined({
    ...mixerSettings(tree, true),
    libraries: table(convertLibraries(node, tree, context)),
    treeRoot: root && addGraph(root, context),
    animPlayer: tree.text('anim_player'),
    advanceExpressionBaseNode: tree.text('advance_expression_base_node', '.'),
    parameters: table(new Map(parameters.map(([name, value]) => [name, context.value(value)]))),
  });
}
