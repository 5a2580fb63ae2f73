import { checkFinite, fail, UnknownNameError } from '../base/errors.ts';
import { clamp, isBelow } from '../values/approx.ts';
import { type Layers, sum, type WeightMap } from './mix.ts';
import { checkSeconds, progress } from './seconds.ts';

export interface TransitionSettings {
  /** The cross-fade's seconds. The default is 0, a cut. */
  readonly xfade?: number;
  /** Shapes the fade: from the fraction of its time to the new state's share. */
  readonly curve?: (fraction: number) => number;
  /** Holds the request until this fraction of the present state's `length` has played: 1 waits for its end. */
  readonly waitFor?: number;
  /** With `false`, the request is refused. */
  readonly allowed?: boolean;
}

/** Settings for some pairs of states. A name that is `'*'` or left out matches any state. */
export interface TransitionRule extends TransitionSettings {
  readonly from?: string;
  readonly to?: string;
}

export interface TransitionSMOptions extends TransitionSettings {
  /** Each setting comes from the first matching rule that has it, or else from these options. */
  readonly rules?: readonly TransitionRule[];
}

export interface StateOptions {
  /** The seconds of the state's clip, which `waitFor` needs. */
  readonly length?: number;
  /** Whether `waitFor` means that point of the present cycle, or of the next, instead of the first. */
  readonly loop?: boolean;
  readonly onEnter?: (from: string) => void;
  readonly onExit?: (to: string) => void;
}

interface KitState<Args extends unknown[]> extends StateOptions {
  readonly weights: (...args: Args) => Layers;
}

/** Named states, each a function from the game's arguments to a weight map, and cross-fades between them. */
export class TransitionSM<Args extends unknown[] = number[]> {
  readonly #rules: readonly TransitionRule[];
  readonly #states = new Map<string, KitState<Args>>();
  #current = '';
  #time = 0;
  /** Each state's share when the present fade began. */
  #fadeFrom = new Map<string, number>();
  #fade: TransitionSettings = {};
  #pending: string | undefined;
  #due = 0;
  /** While `onExit` runs, a request waits, so that the next state is entered before it is left. */
  #isExiting = false;

  constructor(options: TransitionSMOptions = {}) {
    this.#rules = [...(options.rules ?? []), options];
    for (const { xfade = 0, waitFor = 0 } of this.#rules) {
      checkSeconds('xfade', xfade);
      if (!(waitFor >= 0 && waitFor <= 1)) fail(`waitFor must be from 0 to 1, not ${waitFor}.`);
    }
  }

  /** The state that is playing or being faded to. */
  get current(): string {
    return this.#current;
  }

  /** The state that was requested and is waiting its turn, if any. */
  get pending(): string | undefined {
    return this.#pending;
  }

  /** The seconds since the current state was entered. */
  get time(): number {
    return this.#time;
  }

  /** The first state that is added is the current one. */
  addState(name: string, weights: (...args: Args) => Layers, options: StateOptions = {}): this {
    if (this.#states.has(name)) fail(`There is already a state "${name}".`);
    checkSeconds(`The length of "${name}"`, options.length ?? 0);
    if (this.#states.size === 0) this.#current = name;
    this.#states.set(name, { ...options, weights });
    return this;
  }

  /** Returns whether the rules allow it. Requesting the current state changes nothing. */
  request(name: string): boolean {
    this.#state(name);
    const { allowed = true, waitFor } = this.#settings(name);
    if (!allowed || name === this.#current || name === this.#pending) return allowed;
    this.#due = waitFor ? this.#nextTimeAt(waitFor) : 0;
    this.#pending = name;
    this.update(0);
    return true;
  }

  update(delta: number): void {
    checkSeconds('The time step', delta);
    const end = this.#time + delta;
    // The tolerance is on the time that is left, since one on the state's age would grow with it.
    if (this.#pending === undefined || this.#isExiting || isBelow(0, this.#due - end)) {
      this.#time = end;
      return;
    }
    // The fade begins within the step, so that the frame rate does not decide when.
    this.#time = clamp(this.#due, this.#time, end);
    this.#enter(this.#pending, end - this.#time);
  }

  /** The faded mix. The arguments go to the function of each state that has a share in it. */
  weights(...args: Args): WeightMap {
    return sum([...this.#shares()].map(([name, share]) => [this.#state(name).weights(...args), share]));
  }

  #state(name: string): KitState<Args> {
    const state = this.#states.get(name);
    if (!state) throw new UnknownNameError('state', name, this.#states.keys());
    return state;
  }

  #settings(next: string): TransitionSettings {
    // A misspelt rule would never match, so its names are looked up.
    const matches = (name: string, pattern = '*'): boolean =>
      pattern === '*' || this.#state(pattern) === this.#state(name);
    const settings: Record<string, unknown> = {};
    for (const rule of this.#rules) {
      const [from, to] = [matches(this.#current, rule.from), matches(next, rule.to)];
      if (from && to) for (const [key, value] of Object.entries(rule)) settings[key] ??= value;
    }
    return settings;
  }

  #nextTimeAt(fraction: number): number {
    const { length, loop } = this.#state(this.#current);
    if (length === undefined) fail(`The state "${this.#current}" needs a length to be waited for.`);
    const cycles = loop && length ? Math.ceil(this.#time / length - fraction) : 0;
    return (Math.max(cycles, 0) + fraction) * length;
  }

  #shares(): Map<string, number> {
    if (this.#states.size === 0) fail('The state machine has no states.');
    const { xfade = 0, curve } = this.#fade;
    const fraction = progress(this.#time, xfade);
    const faded = curve && fraction < 1 ? clamp(curve(fraction), 0, 1) : fraction;
    checkFinite('The curve', faded);
    const shares = new Map<string, number>();
    for (const [name, share] of this.#fadeFrom) if (share > 0 && faded < 1) shares.set(name, share * (1 - faded));
    return shares.set(this.#current, (shares.get(this.#current) ?? 0) + faded);
  }

  #enter(name: string, elapsed: number): void {
    const previous = this.#current;
    this.#fadeFrom = this.#shares();
    this.#fade = this.#settings(name);
    this.#current = name;
    this.#time = elapsed;
    this.#pending = undefined;
    this.#isExiting = true;
    try {
      this.#state(previous).onExit?.(name);
    } finally {
      this.#isExiting = false;
    }
    this.#state(name).onEnter?.(previous);
    this.update(0);
  }
}
