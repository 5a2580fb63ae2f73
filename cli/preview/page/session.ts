import {
  type AnimationMixer,
  AnimationPlayer,
  AnimationTree,
  type Scene,
  SnapshotBuffer,
  type Value,
} from '../../../src/index.ts';
import type { WeightedClip } from '../../../src/mixer/weighted-clips.ts';
import type { SceneView } from '../../../src/pixi/index.ts';
import { type GraphOutline, graphNodes, isEnd } from '../../outline/graph.ts';
import type { MixerOutline } from '../../outline/outline.ts';
import { describeCall } from '../../outline/words.ts';
import { isWholeScreen } from './scene-kind.ts';
import { spritesOf } from './sprites.ts';
import { Variables } from './variables.ts';

export interface LoggedEvent {
  kind: 'call' | 'sound' | 'state' | 'signal';
  text: string;
  detail: string;
}

export interface ClipWeight {
  weight: number;
  /** How far through the clip it is, from 0 to 1. */
  phase: number;
}

/** One step that the scene has taken, and can go back to. */
export interface RecordedFrame {
  time: number;
  weights: ReadonlyMap<string, ClipWeight>;
  events: LoggedEvent[];
  variables: Variables['values'];
  snapshot: SnapshotBuffer;
}

export const STEP = 1 / 60;
/** How much of the past is kept. */
export const HISTORY_SECONDS = 10;
const MOST_FRAMES = 3000;
const LEAST_WEIGHT = 0.001;
const PROCESS_IDLE = 1;
const PROCESS_MODE_ALWAYS = 3;
const PLAYER_SETTINGS = ['speed_scale', 'playback_default_blend_time'];
const IDLE_NAME = /idle/i;

function idleOrFirst(names: readonly string[]): string | undefined {
  return names.find((name) => IDLE_NAME.test(name)) ?? names.at(0);
}

/** The mixer's properties and parameters that the page's controls change for good. */
function settingsOf({ type, parameters }: MixerOutline): string[] {
  if (type === 'AnimationPlayer') return PLAYER_SETTINGS;
  return parameters.filter(({ path, isReadOnly }) => !isReadOnly && !path.endsWith('request')).map(({ path }) => path);
}

/** Where a filter weighs the tracks differently, the most that any of them gets. */
function weightOf(item: WeightedClip): number {
  return item.groups?.reduce((most, _, target) => Math.max(most, Math.abs(item.weightOn(target))), 0) ?? item.weight;
}

/** A scene that is being played through one of its mixers, with its recent past. */
export class Session {
  readonly scene: Scene;
  readonly outline: MixerOutline | undefined;
  readonly mixer: AnimationMixer | undefined;
  readonly variables: Variables;
  readonly frames: RecordedFrame[] = [];
  /** The values that the file gives to the settings that the page can change. */
  readonly savedSettings = new Map<string, Value>();
  isPaused = false;
  readonly #view: SceneView;
  readonly #visibilities: Map<string, boolean>;
  #cursor = -1;
  #weights = new Map<string, ClipWeight>();
  #events: LoggedEvent[] = [];

  /** `visibilities` has the nodes that the user has shown or hidden, by path, and is kept up to date. */
  constructor(view: SceneView, outline: MixerOutline | undefined, visibilities: Map<string, boolean>) {
    const { scene } = view;
    const mixer = scene.mixers.find(({ node }) => node.path === outline?.path);
    const base = mixer instanceof AnimationTree ? mixer.node.getNodeOrNull(mixer.advanceExpressionBaseNode) : null;
    this.#view = view;
    this.scene = scene;
    this.outline = outline;
    this.mixer = mixer;
    this.variables = new Variables(outline?.variables ?? [], base);
    this.#visibilities = visibilities;
    // An effect that frees itself at its end should stay to be looked at.
    for (const { path } of scene.asset.template.nodes) scene.node(path).handle('queue_free', () => {});
    if (!mixer || !outline) return;
    for (const name of settingsOf(outline)) this.savedSettings.set(name, mixer.get(name));
    // A tree would write over the player whose clips are being looked at.
    for (const other of scene.mixers) if (other.source === mixer) other.active = other === mixer;
    Object.assign(mixer, { active: true, callbackModeProcess: PROCESS_IDLE });
    mixer.node.set('process_mode', PROCESS_MODE_ALWAYS);
    this.#listen(mixer, outline);
  }

  get frame(): RecordedFrame {
    return this.frames[this.#cursor];
  }

  get cursor(): number {
    return this.#cursor;
  }

  /** The weight of the clips under a graph node. A clip that other nodes also play counts for each of them. */
  weightReader(node: GraphOutline): () => number {
    const clips = [...new Set(graphNodes(node).flatMap(({ animation }) => animation ?? []))];
    return () => clips.reduce((sum, clip) => sum + (this.frame.weights.get(clip)?.weight ?? 0), 0);
  }

  /** Starts what a script would have to start, so that something moves. */
  begin(): void {
    const { scene, mixer, outline } = this;
    // A menu's first clip may well be the one that fades it out.
    const mayStart = (name: string): boolean => (isWholeScreen(scene.asset) ? IDLE_NAME.test(name) : name !== 'RESET');
    const clip = idleOrFirst(outline?.clips.map(({ name }) => name).filter(mayStart) ?? []);
    if (mixer instanceof AnimationPlayer && !mixer.isPlaying() && clip) mixer.play(clip);
    if (!mixer) this.#startSprites();
    for (const { machine, children } of graphNodes(outline?.graph)) {
      const state = idleOrFirst(children.filter((child) => !child.machine?.isGrouped).map(({ name }) => name));
      const startsItself = machine?.transitions.some(({ from, advance }) => from === 'Start' && advance === 'auto');
      if (!machine || machine.isGrouped || startsItself || !state || !(mixer instanceof AnimationTree)) continue;
      mixer.playback(machine.playback).start(state);
      this.#log('signal', `started ${state} for you`, `Nothing leads from Start in ${machine.playback}.`);
    }
  }

  /** Takes a step from the frame that is shown. Whatever came after that frame is forgotten. */
  advance(delta: number): void {
    const { frames } = this;
    const time = (frames[this.#cursor]?.time ?? 0) + delta;
    frames.length = this.#cursor + 1;
    const replaced = delta === 0 ? frames.pop() : undefined;
    const isFull = frames.length >= MOST_FRAMES || frames[0]?.time < time - HISTORY_SECONDS;
    const buffer = (replaced ?? (isFull ? frames.shift() : undefined))?.snapshot ?? new SnapshotBuffer();
    this.#weights = new Map();
    this.#view.update(delta);
    const events = [...(replaced?.events ?? []), ...this.#events.splice(0)];
    this.#applyVisibilities();
    const snapshot = this.scene.snapshot(buffer);
    frames.push({ time, weights: this.#weights, events, variables: this.variables.values, snapshot });
    this.#cursor = frames.length - 1;
  }

  /** Makes a change of the user's, and shows it at once if time stands still. */
  act(change: () => void): void {
    change();
    if (this.isPaused) this.advance(0);
  }

  /** Shows or hides a node from now on, whatever its tracks say, and on whichever frame is shown. */
  setVisible(path: string, isVisible: boolean): void {
    this.#visibilities.set(path, isVisible);
    this.#applyVisibilities();
  }

  /** Pauses on one of the kept frames. One past the last takes a new step. */
  goTo(index: number): void {
    this.isPaused = true;
    if (index >= this.frames.length) {
      this.advance(STEP);
      return;
    }
    this.#cursor = Math.max(index, 0);
    this.scene.restore(this.frame.snapshot);
    this.variables.values = this.frame.variables;
    this.#applyVisibilities();
  }

  #startSprites(): void {
    for (const { node, animations } of spritesOf(this.scene)) {
      const moving = [...animations].filter(([, { frames }]) => frames.length > 1).map(([name]) => name);
      const name = moving.find((one) => one === node.get('animation')) ?? idleOrFirst(moving);
      if (name && !node.call('is_playing')) node.call('play', name);
    }
  }

  #applyVisibilities(): void {
    for (const [path, isVisible] of this.#visibilities) {
      const node = this.scene.node().getNodeOrNull(path);
      if (node?.has('visible') && node.get('visible') !== isVisible) node.set('visible', isVisible);
    }
  }

  #log(kind: LoggedEvent['kind'], text: string, detail: string): void {
    this.#events.push({ kind, text, detail });
  }

  #listen(mixer: AnimationMixer, { graph }: MixerOutline): void {
    mixer.extend({
      stepped: ({ items, count }) => {
        // A player takes a second step in the frame in which it starts a clip, and the pose is that of the last.
        this.#weights = new Map();
        for (const item of items.slice(0, count)) {
          const { name, length } = item.clip;
          const [weight, known] = [weightOf(item), this.#weights.get(name)];
          const phase = known && known.weight > weight ? known.phase : item.time / length || 0;
          if (weight > LEAST_WEIGHT) this.#weights.set(name, { weight: weight + (known?.weight ?? 0), phase });
        }
      },
    });
    mixer.on('method_key', ({ node, method, args, clip }) =>
      this.#log('call', describeCall(method, args), `on ${node.path}, from ${clip}`),
    );
    mixer.on('audio_key', ({ stream, clip }) => this.#log('sound', stream.path.replace(/.*\//, ''), `from ${clip}`));
    for (const phase of ['started', 'finished'] as const) {
      mixer.on(`animation_${phase}`, (name) => this.#log('signal', `${name} ${phase}`, `animation_${phase}`));
    }
    mixer.on('transition_started', (node, input) => this.#log('state', input, `transition_started in ${node}`));
    for (const { machine } of graphNodes(graph)) {
      if (!machine || !(mixer instanceof AnimationTree)) continue;
      mixer.playback(machine.playback).on('state_started', (state) => {
        if (!isEnd(state)) this.#log('state', state, `state_started in ${machine.playback}`);
      });
    }
  }
}
