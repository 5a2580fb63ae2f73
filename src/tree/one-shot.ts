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

/** Plays `shot` once over `in`, when its `request` is set to `ONE_SHOT_REQUEST_FIRE`. */
export class AnimationNodeOneShot extends AnimationNodeSync {
  static readonly ONE_SHOT_REQUEST_NONE = 0;
  static readonly ONE_SHOT_REQUEST_FIRE = 1;
  static readonly ONE_SHOT_REQUEST_ABORT = 2;
  static readonly ONE_SHOT_REQUEST_FADE_OUT = 3;
  static readonly MIX_MODE_BLEND = 0;
  static readonly MIX_MODE_ADD = 1;

  mixMode = 0;
  fadeinTime = 0;
  fadeinCurve: Curve | null = null;
  fadeoutTime = 0;
  fadeoutCurve: Curve | null = null;
  /** Whether a looping shot ends with its first cycle. */
  breakLoopAtEnd = false;
  /** Whether a shot stops when the node is restarted from above. */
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

/** idle ─fire→ fading in → held ─near its end→ fading out → idle. It is active in all but the first. */
class Shot implements Processor {
  readonly #settings: AnimationNodeOneShot;
  readonly #node: GraphNode;
  readonly #slots: Record<'request' | 'active' | 'held' | 'fadeIn' | 'fadeOut' | 'restart', number>;
  // This visit's view of the shot.
  #fires = false;
  #fadesOut = false;
  #fadeInLeft = 0.5;
  #fadeOutLeft = 0.5;

  constructor(settings: AnimationNodeOneShot, node: GraphNode) {
    this.#settings = settings;
    this.#node = node;
    this.#slots = {
      request: node.declare('request', NONE, 'whole'),
      active: node.declare('active', false, 'read'),
      held: node.declare('internal_active', false, 'read'),
      fadeIn: node.declare('fade_in_remaining', 0),
      fadeOut: node.declare('fade_out_remaining', 0),
      restart: node.declare('time_to_restart', -1),
    };
  }

  process(): Timing {
    const node = this.#node;
    const slots = this.#slots;
    const { evaluation, inputs } = node;
    const { mixMode, sync } = this.#settings;
    const { state } = evaluation;
    const wasHeld = state[slots.held] !== 0;
    const isIdle =
      !wasHeld && state[slots.request] === NONE && state[slots.active] === 0 && state[slots.restart] === -1;
    if (isIdle || !this.#takeRequest()) return node.pass(inputs[0], sync);
    if (this.#fires) this.#fire(wasHeld);

    const base = node.ask(inputs[0]);
    const shot = node.ask(inputs[1]);
    this.#weigh(base, shot);
    if (this.#fires) shot.rewind();
    else if (shot.seeked) shot.time = node.position;
    const baseTiming = base.run(mixMode ? FILTER_IGNORE : FILTER_BLEND, sync);
    const shotTiming = shot.run(FILTER_PASS);
    if (!this.#fires && !this.#fadesOut && !isAbove(this.#fadeInLeft, 0)) this.#fadeOutIfDue(shotTiming);
    if (!node.seeked) this.#runDown(shotTiming);
    evaluation.out[slots.fadeIn] = this.#fadeInLeft;
    evaluation.out[slots.fadeOut] = this.#fadeOutLeft;
    return wasHeld || this.#fires ? shotTiming : baseTiming;
  }

  /** Returns whether the shot plays in this step. */
  #takeRequest(): boolean {
    const node = this.#node;
    const slots = this.#slots;
    const { state, out } = node.evaluation;
    const request = state[slots.request];
    const isActive = state[slots.active] !== 0;
    const isHeld = state[slots.held] !== 0;
    const { restarts } = node;
    out[slots.request] = NONE;
    this.#fires = request === FIRE || (restarts && isHeld);
    this.#fadesOut = isActive && !isHeld;
    this.#fadeInLeft = state[slots.fadeIn];
    this.#fadeOutLeft = state[slots.fadeOut];
    if (
      request === ABORT ||
      (restarts && !this.#fires && (this.#fadesOut || (isActive && this.#settings.abortOnReset)))
    ) {
      this.#end();
      out[slots.restart] = -1;
      out[slots.fadeOut] = 0;
      return false;
    }
    if (request === FADE_OUT && !this.#fadesOut) {
      this.#fadesOut = true;
      this.#fadeInLeft = 0;
      this.#fadeOutLeft = this.#settings.fadeoutTime;
      out[slots.held] = 0;
      out[slots.restart] = -1;
      return isActive;
    }
    if (!this.#fires && !isActive && !node.seeked && !isBelow(state[slots.restart], 0)) {
      out[slots.restart] = state[slots.restart] - Math.abs(node.delta);
      this.#fires = isBelow(out[slots.restart], 0);
    }
    return this.#fires || isActive;
  }

  #fire(wasHeld: boolean): void {
    const { evaluation, path } = this.#node;
    if (!wasHeld) this.#fadeInLeft = this.#settings.fadeinTime;
    this.#fadesOut = false;
    this.#fadeOutLeft = 0;
    evaluation.out[this.#slots.held] = evaluation.out[this.#slots.active] = 1;
    if (evaluation.out === evaluation.state) evaluation.character.announce('one_shot_started', path);
  }

  #weigh(base: GraphNode, shot: GraphNode): void {
    const { fadeinTime, fadeinCurve, fadeoutTime, fadeoutCurve, mixMode, sync } = this.#settings;
    const fadesIn = isAbove(this.#fadeInLeft, 0) && isAbove(fadeinTime, 0);
    let amount = isAbove(this.#fadeInLeft, 0) ? 0 : 1;
    if (this.#fadesOut && isAbove(fadeoutTime, 0)) {
      amount = Math.fround(this.#fadeOutLeft / fadeoutTime);
      if (fadeoutCurve) amount = Math.fround(1 - fadeoutCurve.sample(Math.fround(1 - amount)));
    } else if (this.#fadesOut) {
      amount = 0;
    } else if (fadesIn) {
      amount = Math.fround((fadeinTime - this.#fadeInLeft) / fadeinTime);
      if (fadeinCurve) amount = fadeinCurve.sample(amount);
    }
    shot.weight = atLeastCounting(amount);
    if (mixMode) return;
    base.weight = 1 - amount;
    // A seek reaches the base only while some of it shows.
    base.seeked &&= sync || fadesIn || this.#fadesOut;
  }

  #fadeOutIfDue(shot: Timing): void {
    const step = Math.abs(this.#node.delta);
    const moved = Math.abs(shot.delta);
    // The fade is in the tree's seconds, which a TimeScale within the shot makes differ from the shot's own.
    const pace = isZero(step) || isZero(moved) || isNear(step, moved) ? 1 : step / moved;
    const remaining = shot.remaining(this.#settings.breakLoopAtEnd) * pace;
    if (isAbove(remaining, this.#settings.fadeoutTime)) return;
    this.#fadesOut = true;
    this.#fadeInLeft = 0;
    this.#fadeOutLeft = remaining + step;
    this.#node.evaluation.out[this.#slots.held] = 0;
  }

  #runDown(shot: Timing): void {
    const { evaluation, delta } = this.#node;
    const { breakLoopAtEnd, autorestart, autorestartDelay, autorestartRandomDelay } = this.#settings;
    if (!isAbove(shot.remaining(breakLoopAtEnd), 0) || (this.#fadesOut && !isAbove(this.#fadeOutLeft, 0))) {
      this.#end();
      if (autorestart)
        evaluation.out[this.#slots.restart] = autorestartDelay + evaluation.character.random() * autorestartRandomDelay;
    }
    if (!this.#fires) this.#fadeInLeft = Math.max(this.#fadeInLeft - Math.abs(delta), 0);
    this.#fadeOutLeft = Math.max(this.#fadeOutLeft - Math.abs(delta), 0);
  }

  #end(): void {
    const { evaluation, path } = this.#node;
    const { active, held } = this.#slots;
    if (evaluation.out === evaluation.state && evaluation.state[active])
      evaluation.character.announce('one_shot_finished', path);
    evaluation.out[active] = evaluation.out[held] = 0;
  }
}
