import { definedOf, type Settings } from '../base/settings.ts';
import { atLeastCounting, isAbove, isBelow, isNear, isZero } from '../values/approx.ts';
import type { Curve } from '../values/curve.ts';
import { AnimationNodeSync } from './animation-node.ts';
import { FILTER_BLEND, FILTER_IGNORE, FILTER_PASS, type GraphNode, type Processor } from './graph-node.ts';
import type { Timing } from './timing.ts';

const NONE = 0;
const FIRE = 1;
const ABORT = 2;
const FADE_OUT = 3;
const MIX_BLEND = 0;
const NO_RESTART = -1;

/** Plays `shot` once over `in`, when its `request` is set to `ONE_SHOT_REQUEST_FIRE`. */
export class AnimationNodeOneShot extends AnimationNodeSync {
  mixMode: number = MIX_BLEND;
  fadeinTime = 0;
  fadeinCurve: Curve | null = null;
  fadeoutTime = 0;
  fadeoutCurve: Curve | null = null;
  /** Whether a looping shot ends with its first cycle. */
  breakLoopAtEnd = false;
  /** It has no effect in Godot 4.6.3, where a restart from above always fires a playing shot again and aborts a fading one. */
  abortOnReset = false;
  autorestart = false;
  autorestartDelay = 1;
  autorestartRandomDelay = 0;

  constructor(settings: Settings<AnimationNodeOneShot> = {}) {
    super(['in', 'shot']);
    Object.assign(this, definedOf(settings));
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    return new Shot(this, node);
  }
}

/** idle ─fire→ playing ─near its end→ fadingOut → idle. A shot fades in during the first seconds of `playing`. */
type ShotPhase = 'idle' | 'playing' | 'fadingOut';

type ShotCommand = 'fire' | 'abort' | 'fadeOut' | 'none';

/** What a request, or a restart of the node from above, means in each phase. See docs/playback-rules.md. */
function commandFor(phase: ShotPhase, request: number, restarts: boolean): ShotCommand {
  if (request === ABORT) return 'abort';
  if (request === FIRE || (restarts && phase === 'playing')) return 'fire';
  if (phase === 'fadingOut') return restarts ? 'abort' : 'none';
  return request === FADE_OUT ? 'fadeOut' : 'none';
}

/** The shot during one visit. Between visits it lies in the node's parameters, where Godot shows it. */
class ShotState {
  phase: ShotPhase = 'idle';
  /** Whether it was fired in this visit, and so plays from its top. */
  isFresh = false;
  fadeInLeft = 0.5;
  fadeOutLeft = 0.5;

  fire({ fadeinTime }: AnimationNodeOneShot): void {
    // Firing again during the shot does not fade in anew.
    if (this.phase !== 'playing') this.fadeInLeft = fadeinTime;
    this.phase = 'playing';
    this.isFresh = true;
    this.fadeOutLeft = 0;
  }

  /** The fade-in waits for the step after the one that fired. */
  runDown({ delta }: GraphNode): void {
    if (!this.isFresh) this.fadeInLeft = Math.max(this.fadeInLeft - Math.abs(delta), 0);
    this.fadeOutLeft = Math.max(this.fadeOutLeft - Math.abs(delta), 0);
  }

  /** Whether it is showing at full weight, which it has to before it fades out by itself. */
  get isFull(): boolean {
    return this.phase === 'playing' && !this.isFresh && !isAbove(this.fadeInLeft, 0);
  }

  startFadeOut(seconds: number): void {
    this.phase = 'fadingOut';
    this.fadeInLeft = 0;
    this.fadeOutLeft = seconds;
  }
}

class Shot implements Processor {
  readonly #settings: AnimationNodeOneShot;
  readonly #node: GraphNode;
  readonly #slots: Record<'request' | 'active' | 'playing' | 'fadeIn' | 'fadeOut' | 'restart', number>;
  readonly #shot = new ShotState();

  constructor(settings: AnimationNodeOneShot, node: GraphNode) {
    this.#settings = settings;
    this.#node = node;
    this.#slots = {
      request: node.declare('request', NONE, 'whole'),
      active: node.declare('active', false, 'read'),
      playing: node.declare('internal_active', false, 'read'),
      fadeIn: node.declare('fade_in_remaining', 0),
      fadeOut: node.declare('fade_out_remaining', 0),
      restart: node.declare('time_to_restart', NO_RESTART),
    };
  }

  process(): Timing {
    const node = this.#node;
    const { request, active, restart } = this.#slots;
    const { state } = node.evaluation;
    const isAsleep = node.isPlain && state[request] === NONE && state[active] === 0 && state[restart] === NO_RESTART;
    return isAsleep ? node.pass(node.inputs[0], this.#settings.sync) : this.#step();
  }

  #step(): Timing {
    const node = this.#node;
    const shot = this.#load();
    const wasPlaying = shot.phase === 'playing';
    this.#obey(shot);
    this.#storePhase(shot);
    if (shot.phase === 'idle') return node.pass(node.inputs[0], this.#settings.sync);

    const base = node.inputs[0];
    const overlay = node.inputs[1];
    const { mixMode, sync } = this.#settings;
    this.#ask(shot, base, overlay);
    const baseTiming = base.run(mixMode === MIX_BLEND ? FILTER_BLEND : FILTER_IGNORE, sync);
    const shotTiming = overlay.run(FILTER_PASS);
    this.#age(shot, shotTiming);
    this.#storePhase(shot);
    node.evaluation.out[this.#slots.fadeIn] = shot.fadeInLeft;
    node.evaluation.out[this.#slots.fadeOut] = shot.fadeOutLeft;
    return wasPlaying || shot.isFresh ? shotTiming : baseTiming;
  }

  #load(): ShotState {
    const { state } = this.#node.evaluation;
    const { active, playing, fadeIn, fadeOut } = this.#slots;
    const shot = this.#shot;
    shot.phase = state[active] === 0 ? 'idle' : state[playing] === 0 ? 'fadingOut' : 'playing';
    shot.isFresh = false;
    shot.fadeInLeft = state[fadeIn];
    shot.fadeOutLeft = state[fadeOut];
    return shot;
  }

  #storePhase({ phase }: ShotState): void {
    const { evaluation, path } = this.#node;
    const { state, out } = evaluation;
    const { active, playing } = this.#slots;
    if (phase === 'idle' && out === state && state[active] !== 0)
      evaluation.character.announce('one_shot_finished', path);
    out[active] = Number(phase !== 'idle');
    out[playing] = Number(phase === 'playing');
  }

  #obey(shot: ShotState): void {
    const node = this.#node;
    const slots = this.#slots;
    const { state, out, character } = node.evaluation;
    const request = state[slots.request] | 0;
    const command = commandFor(shot.phase, request, node.restarts);
    out[slots.request] = NONE;
    // Asking for a fade-out calls off the fade-in and the next automatic restart, whatever else comes of it.
    if (command === 'abort' || (request === FADE_OUT && shot.phase !== 'fadingOut')) {
      out[slots.restart] = NO_RESTART;
      shot.fadeInLeft = 0;
    }
    if (command === 'abort') {
      shot.phase = 'idle';
      out[slots.fadeOut] = 0;
    } else if (command === 'fadeOut') {
      if (shot.phase === 'playing') shot.startFadeOut(this.#settings.fadeoutTime);
    } else if (command === 'fire' || (shot.phase === 'idle' && this.#countsDownToRestart())) {
      shot.fire(this.#settings);
      if (out === state) character.announce('one_shot_started', node.path);
    }
  }

  /** Returns whether the wait for an automatic restart has just run out. */
  #countsDownToRestart(): boolean {
    const { evaluation, seeked, delta } = this.#node;
    const { restart } = this.#slots;
    if (seeked || isBelow(evaluation.state[restart], 0)) return false;
    evaluation.out[restart] = evaluation.state[restart] - Math.abs(delta);
    return isBelow(evaluation.out[restart], 0);
  }

  #ask({ phase, isFresh, fadeInLeft, fadeOutLeft }: ShotState, base: GraphNode, overlay: GraphNode): void {
    const node = this.#node;
    const { fadeinTime, fadeinCurve, fadeoutTime, fadeoutCurve, mixMode, sync } = this.#settings;
    const fadesOut = phase === 'fadingOut';
    const isFading = fadesOut || isAbove(fadeInLeft, 0);
    const length = fadesOut ? fadeoutTime : fadeinTime;
    const isGradual = isFading && isAbove(length, 0);
    let weight = isFading ? 0 : 1;
    if (isGradual) weight = Math.fround((fadesOut ? fadeOutLeft : length - fadeInLeft) / length);
    // Both curves run forwards in time, so the one for fading out is read upside down.
    if (isGradual && fadesOut && fadeoutCurve) weight = Math.fround(1 - fadeoutCurve.sample(Math.fround(1 - weight)));
    if (isGradual && !fadesOut && fadeinCurve) weight = fadeinCurve.sample(weight);

    node.ask(base);
    node.ask(overlay).weight = atLeastCounting(weight);
    // A seek from above holds the shot where it is.
    if (isFresh) overlay.rewind();
    else if (overlay.seeked) overlay.time = node.position;
    if (mixMode !== MIX_BLEND) return;
    base.weight = 1 - weight;
    // A seek reaches the base only while some of it shows.
    base.seeked &&= sync || isGradual || fadesOut;
  }

  /** Goes on to the next phase when that is due. A seek takes no time, so it ends nothing. */
  #age(shot: ShotState, timing: Timing): void {
    const node = this.#node;
    const settings = this.#settings;
    const left = timing.remaining(settings.breakLoopAtEnd);
    const seconds = left * paceOf(node, timing);
    if (shot.isFull && !isAbove(seconds, settings.fadeoutTime)) shot.startFadeOut(seconds + Math.abs(node.delta));
    const isSpent = !isAbove(shot.phase === 'fadingOut' ? Math.min(left, shot.fadeOutLeft) : left, 0);
    if (!node.seeked && isSpent) this.#end(shot);
    if (!node.seeked) shot.runDown(node);
  }

  #end(shot: ShotState): void {
    const { autorestart, autorestartDelay, autorestartRandomDelay } = this.#settings;
    const { out, character } = this.#node.evaluation;
    shot.phase = 'idle';
    if (autorestart) out[this.#slots.restart] = autorestartDelay + character.random() * autorestartRandomDelay;
  }
}

/** How many of the tree's seconds one of the shot's takes. A TimeScale within the shot makes them differ. */
function paceOf(node: GraphNode, timing: Timing): number {
  const outer = Math.abs(node.delta);
  const inner = Math.abs(timing.delta);
  return isZero(Math.min(outer, inner)) || isNear(outer, inner) ? 1 : outer / inner;
}
