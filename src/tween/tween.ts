import { Dispatcher } from '../base/dispatcher.ts';
import { Emitter } from '../base/emitter.ts';
import { AnimtreeError, checkFinite, fail } from '../base/errors.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { tweenFactory } from '../nodes/tween-factory.ts';
import { toValue, type Value, type ValueInput } from '../values/value.ts';
import { Clock, type Seconds } from './clock.ts';
import { checkEase, checkTransition, EasedTweener } from './eased-tweener.ts';
import type { Glide } from './glide.ts';
import { interpolateValue, type TweenedValue } from './interpolate-value.ts';
import { interpolationBetween } from './interpolation.ts';
import { PropertyTweener } from './property-tweener.ts';
import { Scheduling } from './scheduling.ts';
import { Sequence, type TweenSignals } from './sequence.ts';
import { SubtweenTweener } from './subtween-tweener.ts';
import { findTarget, functionTarget } from './targets.ts';
import { CallbackTweener, Tweener } from './tweener.ts';

const SIGNALS = ['step_finished', 'loop_finished', 'finished'];

/**
 * Godot's Tween: a list of steps that run one after another, each made of tweeners that run side by side.
 * One from `node.createTween()` runs with its scene's frames. One from `new Tween()` moves only by `customStep`.
 *
 *     const tween = node.createTween();
 *     tween.tweenProperty(node, 'modulate:a', 0, 0.3).setTrans(Tween.TRANS_SINE);
 *     tween.tweenCallback(() => node.queueFree());
 */
export class Tween extends Emitter<TweenSignals> {
  static readonly TRANS_LINEAR = 0;
  static readonly TRANS_SINE = 1;
  static readonly TRANS_QUINT = 2;
  static readonly TRANS_QUART = 3;
  static readonly TRANS_QUAD = 4;
  static readonly TRANS_EXPO = 5;
  static readonly TRANS_ELASTIC = 6;
  static readonly TRANS_CUBIC = 7;
  static readonly TRANS_CIRC = 8;
  static readonly TRANS_BOUNCE = 9;
  static readonly TRANS_BACK = 10;
  static readonly TRANS_SPRING = 11;
  static readonly EASE_IN = 0;
  static readonly EASE_OUT = 1;
  static readonly EASE_IN_OUT = 2;
  static readonly EASE_OUT_IN = 3;
  static readonly TWEEN_PROCESS_PHYSICS = 0;
  static readonly TWEEN_PROCESS_IDLE = 1;
  static readonly TWEEN_PAUSE_BOUND = 0;
  static readonly TWEEN_PAUSE_STOP = 1;
  static readonly TWEEN_PAUSE_PROCESS = 2;

  static readonly interpolateValue: typeof interpolateValue = interpolateValue;

  readonly #clock: Clock = new Clock();
  readonly #sequence: Sequence = new Sequence(this, this.#clock);
  readonly #scheduling: Scheduling = new Scheduling(this, this.#clock);

  // How the next tweener is added.
  #joinsLastStep = false;
  #isParallel = false;
  #transition: number = Tween.TRANS_LINEAR;
  #ease: number = Tween.EASE_IN_OUT;

  /** `ended` is for good once the tween is invalid. Until then, `stop` makes it `unstarted` again. */
  #stage: 'unstarted' | 'started' | 'ended' = 'unstarted';
  #isPlaying = true;
  #isValid = true;
  #isAdvancing = false;
  #hasFinished = false;
  #waits: ((hasFinished: boolean) => void)[] | undefined;

  constructor() {
    super(new Dispatcher());
  }

  /**
   * `object` is a node, a player or a tree, a resource of the bound node's scene, or any object of the game's.
   * `property` may reach into it, as in `position:x`.
   */
  tweenProperty(object: object, property: string, finalValue: ValueInput, duration: number): PropertyTweener {
    const { target, typeName } = findTarget(object, property, this.#scheduling.node);
    const interpolation = interpolationBetween(target.get(), toValue(finalValue), `"${property}"`, typeName);
    return this.#appendEased(new PropertyTweener(this.dispatcher, duration, target, interpolation));
  }

  /** Calls `method` in each frame with a value between `from` and `to`. */
  tweenMethod<Input extends ValueInput>(
    method: (value: TweenedValue<Input>) => unknown,
    from: Input,
    to: ValueInput,
    duration: number,
  ): EasedTweener {
    const interpolation = interpolationBetween(toValue(from), toValue(to), 'This method tweener');
    const target = functionTarget(checkFunction(method) as (value: Value) => unknown);
    return this.#appendEased(new EasedTweener(this.dispatcher, duration, target, interpolation));
  }

  tweenCallback(callback: () => unknown): CallbackTweener {
    return this.#append(new CallbackTweener(this.dispatcher, checkFunction(callback)));
  }

  tweenInterval(seconds: number): Tweener {
    return this.#append(new Tweener(this.dispatcher, seconds));
  }

  /** Makes another tween part of this one. It no longer runs by itself. */
  tweenSubtween(subtween: Tween): SubtweenTweener {
    if (subtween.#contains(this)) fail('A tween cannot be its own subtween.');
    const tweener = this.#append(new SubtweenTweener(this.dispatcher, subtween));
    subtween.#scheduling.isRetired = true;
    return tweener;
  }

  /** The next tweener runs beside the last one. */
  parallel(): this {
    this.#joinsLastStep = true;
    return this;
  }

  /** The next tweener waits for the last one, even after `setParallel`. */
  chain(): this {
    this.#joinsLastStep = false;
    return this;
  }

  setParallel(parallel = true): this {
    this.#isParallel = this.#joinsLastStep = parallel;
    return this;
  }

  /** For the tweeners that are added from now on. */
  setTrans(transition: number): this {
    this.#transition = checkTransition(transition);
    return this;
  }

  /** For the tweeners that are added from now on. */
  setEase(ease: number): this {
    this.#ease = checkEase(ease);
    return this;
  }

  /** How many times all the steps run. 0 is for ever. */
  setLoops(loops = 0): this {
    checkFinite('The number of loops', loops);
    this.#sequence.loops = Math.trunc(loops);
    return this;
  }

  setSpeedScale(speed: number): this {
    checkFinite("A tween's speed", speed);
    this.#clock.setSpeed(Math.fround(speed));
    return this;
  }

  setProcessMode(mode: number): this {
    this.#scheduling.setPhase(mode === Tween.TWEEN_PROCESS_PHYSICS ? 'physics' : 'idle');
    return this;
  }

  setPauseMode(mode: number): this {
    this.#scheduling.pauseMode = mode;
    return this;
  }

  setIgnoreTimeScale(ignore = true): this {
    this.#scheduling.ignoresTimeScale = ignore;
    return this;
  }

  /** From now on it runs with that node's tree, pauses with the node, and ends when the node is freed. */
  bindNode(node: SceneNode): this {
    this.#scheduling.bind(node);
    return this;
  }

  /** Goes on after `pause` or `stop`. */
  play(): void {
    this.#checkValid();
    if (this.#stage === 'ended') fail('This tween has finished. Call stop() to rewind it, and then play().');
    this.#isPlaying = true;
  }

  pause(): void {
    this.#isPlaying = false;
    this.#clock.unsettle();
  }

  /** Pauses and rewinds. The values stay as they are. */
  stop(): void {
    this.pause();
    this.#hasFinished = false;
    this.#clock.rewind();
    if (this.#isValid) this.#stage = 'unstarted';
  }

  /** Ends it for good, with its subtweens. The values stay as they are. */
  kill(): void {
    this.pause();
    this.#isValid = false;
    this.#stage = 'ended';
    for (const subtween of this.#subtweens()) subtween.kill();
    this.#settleWaits();
  }

  isRunning(): boolean {
    return this.#isPlaying;
  }

  /** A scene's tween becomes invalid in the frame after it finishes. */
  isValid(): boolean {
    return this.#isValid;
  }

  /** -1 if it loops for ever. */
  getLoopsLeft(): number {
    const { loops, loopsPassed } = this.#sequence;
    return loops > 0 ? loops - loopsPassed : -1;
  }

  getTotalElapsedTime(): number {
    return this.#clock.total;
  }

  /** Godot's `await tween.finished`. It gives false if the tween is killed first, or its node is freed. */
  finished(): Promise<boolean> {
    if (this.#stage === 'ended') return Promise.resolve(this.#hasFinished);
    return new Promise((resolve) => {
      this.#waits = [...(this.#waits ?? []), resolve];
    });
  }

  /** Advances it now, even if it is paused. As in Godot, this gives false only from the call after the one that finished it. */
  customStep(delta: number): boolean {
    checkFinite("A step's delta", delta);
    if (this.#isAdvancing) fail('A tween cannot be stepped from within its own step.');
    const wasPlaying = this.#isPlaying;
    const { queue } = (this.#scheduling.node ?? this).dispatcher;
    this.dispatcher.queue = queue;
    queue.enter();
    try {
      this.#isPlaying = true;
      this.#clock.seconds = delta;
      const isAlive = this.spend(this.#clock);
      if (!wasPlaying) this.pause();
      this.notifyWatchers();
      return isAlive;
    } finally {
      queue.leave();
    }
  }

  /** @internal */
  override get signalNames(): readonly string[] {
    return SIGNALS;
  }

  /** @internal Returns false if there was nothing to spend the time on, because the tween has ended. */
  spend(given: Seconds): boolean {
    if (this.#stage === 'ended' || this.#scheduling.node?.isFreed) return false;
    if (!this.#isPlaying || this.#isAdvancing) return true;
    const sequence = this.#sequence;
    if (sequence.isEmpty) return this.#giveUp('A tween was started with no tweeners.');
    this.#clock.take(given);
    this.#isAdvancing = true;
    try {
      if (this.#stage === 'unstarted') {
        this.#stage = 'started';
        sequence.rewind();
      }
      const progress = sequence.spend();
      if (progress === 'finished') this.#finish();
      return progress !== 'endless' || this.#giveUp('A tween loops for ever, and its steps take no time.');
    } finally {
      this.#isAdvancing = false;
    }
  }

  /** @internal */
  planGlide(glide: Glide): void {
    if (this.#isPlaying && this.#stage === 'started') this.#sequence.planGlide(glide);
  }

  /** @internal */
  notifyWatchers(): void {
    this.#sequence.notifyWatchers();
  }

  #finish(): void {
    this.#stage = 'ended';
    this.#isPlaying = false;
    this.#hasFinished = true;
    this.#settleWaits();
    this.emit('finished');
  }

  #settleWaits(): void {
    for (const settle of this.#waits ?? []) settle(this.#hasFinished);
    this.#waits = undefined;
  }

  /** Godot prints an error and goes on, so a scene's frame only warns. */
  #giveUp(message: string): false {
    this.kill();
    const { node } = this.#scheduling;
    if (node) node.instance.template.warn(`${message} It is bound to "${node.path}", and has been ended.`);
    else this.dispatcher.postpone(new AnimtreeError(message));
    return false;
  }

  #checkValid(): void {
    if (!this.#isValid) fail('This tween has finished or been killed. Make a new one.');
  }

  #append<Kind extends Tweener>(tweener: Kind): Kind {
    this.#checkValid();
    if (this.#stage !== 'unstarted') fail('Nothing can be added to a tween that has started. Call stop() first.');
    this.#sequence.add(tweener, this.#joinsLastStep);
    this.#joinsLastStep = this.#isParallel;
    return tweener;
  }

  #appendEased<Kind extends EasedTweener>(tweener: Kind): Kind {
    return this.#append(tweener.setTrans(this.#transition).setEase(this.#ease));
  }

  #subtweens(): Tween[] {
    return this.#sequence.tweeners.flatMap((tweener) => (tweener instanceof SubtweenTweener ? tweener.subtween : []));
  }

  #contains(other: Tween): boolean {
    return this === other || this.#subtweens().some((subtween) => subtween.#contains(other));
  }
}

/**
 * Makes a bundler keep the code of `node.createTween()`. A game needs no call if it uses `Tween` by name, or loads an
 * asset with Pixi's `Assets.load`.
 */
export function useTweens(): void {
  tweenFactory.create = (node) => new Tween().bindNode(node);
}

useTweens();

function checkFunction<Callback>(callback: Callback): Callback {
  return typeof callback === 'function' ? callback : fail(`A tween calls a function, not ${String(callback)}.`);
}
