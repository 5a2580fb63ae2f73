import { camelCase } from '../../src/base/members.ts';
import { behaviours2d } from '../../src/behaviours/index.ts';
import { controls } from '../../src/controls/classes.ts';
import {
  AnimationTree,
  AnimtreeError,
  type Asset,
  type AssetJson,
  parseAsset,
  type Scene,
  type SceneNode,
} from '../../src/index.ts';
import type { Action, Case, Trace } from './case.ts';
import { callMethod, plain, readChannel, readLiveChannel, receiverAt, splitLast, untag } from './channels.ts';
import { keepValueTracksApart } from './kept-apart.ts';

/**
 * Loads the asset from JSON text, as a game would, with nothing left to chance. Where the mixers are advanced by hand, only
 * the case's own are active.
 */
export function loadForCase(text: string, { mixers, frameLoop }: Case, onWarning: (message: string) => void): Asset {
  const json = JSON.parse(text, (key, value) => (key === 'autorestartRandomDelay' ? 0 : value)) as AssetJson;
  if (frameLoop) return parseAsset(json, { onWarning });
  for (const { path, player, tree } of json.nodes ?? []) {
    const settings = player ?? tree;
    if (settings) settings.active = mixers.includes(path);
    if (player && !player.active) player.autoplay = '';
  }
  keepValueTracksApart(json);
  return parseAsset(json, { onWarning });
}

/** Plays a case through the public API, a frame at a time. */
export class Recording {
  readonly scene: Scene;
  readonly trace: Trace = { channels: {}, events: [] };
  readonly #case: Case;
  readonly #context: Record<string, unknown> = {};
  readonly #onWarning: (message: string) => void;
  #frame = -1;

  constructor(asset: Asset, testCase: Case, onWarning: (message: string) => void) {
    this.scene = asset.instantiate({ use: testCase.frameLoop ? [...behaviours2d, controls] : [] });
    this.#case = testCase;
    this.#onWarning = onWarning;
    for (const [name, value] of Object.entries(testCase.variables)) this.#setVariable(name, value);
    for (const channel of testCase.watch) this.trace.channels[channel] = [];
    for (const path of testCase.mixers) this.#listen(this.scene.node(path));
    if (testCase.frameLoop) this.#joinOtherNodes();
    // What autoplay deferred is delivered before frame 0, and so is not recorded.
    else this.scene.batch(() => {});
  }

  /** A channel's present value, as a trace spells it. */
  read(channel: string): unknown {
    return plain((this.#case.frameLoop ? readLiveChannel : readChannel)(this.scene, channel));
  }

  /** Plays the frames from `first` up to `end`. */
  play(first = 0, end = this.#case.frames): Trace {
    const { trace } = this;
    const { actions, watch } = this.#case;
    for (const action of actions) if (action.frame < first && 'variable' in action) this.#act(action);
    for (this.#frame = first; this.#frame < end; this.#frame++) {
      this.#step();
      for (const channel of watch) trace.channels[channel].push(this.read(channel));
    }
    return trace;
  }

  #step(): void {
    const { scene } = this;
    const { actions, deltas, mixers, frameLoop } = this.#case;
    const delta = deltas[this.#frame % deltas.length];
    const step = (): void => {
      for (const action of actions) if (action.frame === this.#frame && !scene.disposed) this.#act(action);
      if (frameLoop) scene.advance(delta);
      else for (const path of mixers) callMethod(receiverAt(scene, path), 'advance', [delta]);
    };
    // The engine's frame delivers the deferred calls in its own places.
    if (frameLoop) step();
    else scene.batch(step);
  }

  /** In the engine's frame every tree runs, and so does each sprite whose animation is watched. */
  #joinOtherNodes(): void {
    const { scene } = this;
    for (const mixer of scene.mixers) if (mixer instanceof AnimationTree) mixer.expressionContext = this.#context;
    for (const channel of this.#case.watch) {
      const [path, property] = splitLast(channel, ':');
      const sprite = property === 'animation' ? scene.node().getNodeOrNull(path) : null;
      if (!sprite?.isClass('AnimatedSprite2D')) continue;
      for (const signal of ['animation_finished', 'animation_looped'])
        sprite.on(signal, () => this.#report(`${path}@${signal}`));
    }
  }

  #report(address: string, ...args: unknown[]): void {
    if (this.#frame >= 0) this.trace.events.push([this.#frame, address, ...args.map(plain)]);
  }

  #listen(node: SceneNode): void {
    const mixer = this.scene.mixers.find((other) => other.node === node);
    if (!mixer) throw new AnimtreeError(`"${node.path}" is neither an AnimationPlayer nor an AnimationTree.`);
    for (const signal of ['animation_started', 'animation_finished', 'animation_changed'] as const) {
      mixer.on(signal, (...args) => this.#report(`${node.path}@${signal}`, ...args));
    }
    if (mixer instanceof AnimationTree) {
      mixer.expressionContext = this.#context;
      for (const path of mixer.getParameterList().filter((name) => name.endsWith('/playback'))) {
        for (const signal of ['state_started', 'state_finished'] as const) {
          mixer.playback(path).on(signal, (state) => this.#report(`${node.path}:${path}@${signal}`, state));
        }
      }
    }
    if (this.#case.frameLoop) return;
    mixer.on('audio_key', (key) => this.#report(`${key.node.path}@sound`, key.stream));
    mixer.on('method_key', (key) => {
      key.handled = true;
      this.#report(`${key.node.path}@call`, key.method, key.args);
    });
  }

  #setVariable(name: string, json: unknown): void {
    const value = untag(json);
    if (name.endsWith('()')) this.#context[name.slice(0, -2)] = () => value;
    else this.#context[name] = value;
  }

  #act(action: Action): void {
    if ('variable' in action) {
      this.#setVariable(action.variable, action.value);
      return;
    }
    try {
      if ('set' in action) {
        const [path, ...property] = action.set.split(':');
        this.scene.node(path).set(property.join(':'), untag(action.value));
      } else {
        const [address, method] = splitLast(action.call, '@');
        callMethod(receiverAt(this.scene, address), camelCase(method), action.args.map(untag));
      }
    } catch (error) {
      // Where the API throws, Godot prints an error or says nothing, and goes on.
      if (!(error instanceof AnimtreeError)) throw error;
      this.#onWarning(`Frame ${this.#frame}: ${error.message}`);
    }
  }
}
