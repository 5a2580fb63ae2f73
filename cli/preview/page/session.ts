import { type AnimationMixer, AnimationPlayer, AnimationTree, type Scene, SnapshotBuffer } from '../../../src/index.ts';
import type { WeightedClip } from '../../../src/mixer/weighted-clips.ts';
import { type GraphOutline, graphNodes, isEnd } from '../../outline/graph.ts';
import type { MixerOutline } from '../../outline/outline.ts';
import { describeCall } from '../../outline/words.ts';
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
const FAINT = 0.001;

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
  isPaused = false;
  #cursor = -1;
  #weights = new Map<string, ClipWeight>();
  #events: LoggedEvent[] = [];

  constructor(scene: Scene, outline: MixerOutline | undefined) {
    const mixer = scene.mixers.find(({ node }) => node.path === outline?.path);
    const base = mixer instanceof AnimationTree ? mixer.node.getNodeOrNull(mixer.advanceExpressionBaseNode) : null;
    this.scene = scene;
    this.outline = outline;
    this.mixer = mixer;
    this.variables = new Variables(outline?.variables ?? [], base);
    if (!mixer || !outline) return;
    // A tree would write over the player whose clips are being looked at.
    for (const other of scene.mixers) if (other.source === mixer) other.active = other === mixer;
    Object.assign(mixer, { active: true, callbackModeProcess: 1 });
    this.#listen(mixer, outline);
  }

  get frame(): RecordedFrame {
    return this.frames[this.#cursor];
  }

  get cursor(): number {
    return this.#cursor;
  }

  /** The weight of the clips under a graph node. A clip that other nodes also play counts for each of them. */
  weigher(node: GraphOutline): () => number {
    const clips = [...new Set(graphNodes(node).flatMap(({ animation }) => animation ?? []))];
    return () => clips.reduce((sum, clip) => sum + (this.frame.weights.get(clip)?.weight ?? 0), 0);
  }

  /** Starts what a script would have to start, so that something moves. */
  begin(): void {
    const { mixer, outline } = this;
    const restful = (names: string[]): string | undefined => names.find((name) => /idle/i.test(name)) ?? names.at(0);
    const clip = restful(outline?.clips.map(({ name }) => name).filter((name) => name !== 'RESET') ?? []);
    if (mixer instanceof AnimationPlayer && !mixer.isPlaying() && clip) mixer.play(clip);
    for (const { machine, children } of graphNodes(outline?.graph)) {
      const state = restful(children.filter((child) => !child.machine?.isGrouped).map(({ name }) => name));
      const startsItself = machine?.transitions.some(({ from, advance }) => from === 'Start' && advance === 'auto');
      if (!machine || machine.isGrouped || startsItself || !state || !(mixer instanceof AnimationTree)) continue;
      mixer.playback(machine.playback).start(state);
      this.#log('signal', `started ${state} for you`, `Nothing leads from Start in ${machine.playback}.`);
    }
  }

  /** Takes up where the session before a reload left off, as far as the names still fit. */
  carryOver(old: Session): void {
    const [mixer, before] = [this.mixer, old.mixer];
    if (this.outline?.path !== old.outline?.path) return;
    for (const [name, value] of old.variables.values) {
      const [now, then] = [this, old].map(({ variables }) => variables.supplied.find((one) => one.name === name)?.type);
      if (now === then && now !== 'constant') this.variables.set(name, value);
    }
    if (mixer instanceof AnimationPlayer && before instanceof AnimationPlayer) {
      if (mixer.hasAnimation(before.assignedAnimation)) mixer.play(before.assignedAnimation, 0);
    } else if (mixer instanceof AnimationTree && before instanceof AnimationTree) this.#carryTree(mixer, before, old);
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
    this.scene.advance(delta);
    const events = [...(replaced?.events ?? []), ...this.#events.splice(0)];
    const snapshot = this.scene.snapshot(buffer);
    frames.push({ time, weights: this.#weights, events, variables: this.variables.values, snapshot });
    this.#cursor = frames.length - 1;
  }

  /** Makes a change of the user's, and shows it at once if time stands still. */
  act(change: () => void): void {
    change();
    if (this.isPaused) this.advance(0);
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
  }

  #carryTree(tree: AnimationTree, before: AnimationTree, { outline }: Session): void {
    for (const { path, type, isReadOnly, value: saved } of this.outline?.parameters ?? []) {
      const old = outline?.parameters.find((other) => other.path === path && other.type === type);
      // A value that was changed in Godot wins over the page's.
      if (old && !isReadOnly && !path.endsWith('request') && `${old.value}` === `${saved}`)
        tree.set(path, before.get(path));
    }
    for (const { machine } of graphNodes(this.outline?.graph)) {
      if (!machine || machine.isGrouped || !before.getParameterList().includes(machine.playback)) continue;
      const state = before.playback(machine.playback).getCurrentNode();
      const isPlain = !machine.destinations.some((other) => other.startsWith(`${state}/`));
      if (isPlain && machine.destinations.includes(state)) tree.playback(machine.playback).start(state);
    }
  }

  #log(kind: LoggedEvent['kind'], text: string, detail: string): void {
    this.#events.push({ kind, text, detail });
  }

  #listen(mixer: AnimationMixer, { graph }: MixerOutline): void {
    mixer.extend({
      stepped: ({ items, count }) => {
        for (const item of items.slice(0, count)) {
          const { name, length } = item.clip;
          const [weight, known] = [weightOf(item), this.#weights.get(name)];
          const phase = known && known.weight > weight ? known.phase : item.time / length || 0;
          if (weight > FAINT) this.#weights.set(name, { weight: weight + (known?.weight ?? 0), phase });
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
