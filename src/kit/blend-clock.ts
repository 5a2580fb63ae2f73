import { checkFinite, fail } from '../base/errors.ts';
import { LOOP_LINEAR, wrapTime } from '../values/wrap.ts';
import type { ClipControl } from './actor.ts';
import type { Layers } from './mix.ts';
import { checkSeconds } from './seconds.ts';

/** A clip in the blend: its control on each part of the character, and its rate, which is 1 by default. */
export type ClockedClip = readonly [name: string, controls: ClipControl | readonly ClipControl[], rate?: number];

export interface ClockOptions {
  /** Keeps the clips that this map names in phase. Their shared cycle lasts the weighted mean of their lengths. */
  readonly sync?: Layers;
}

interface Hand {
  readonly name: string;
  readonly controls: readonly ClipControl[];
  readonly length: number;
  time: number;
  rate: number;
}

/** Clips whose phases differ by less than this part of a cycle are in phase already. */
const SAME_PHASE = 1e-9;

/** One time for each clip of a blend, moved by the game's own step. */
export class BlendClock {
  #hands = new Map<string, Hand>();

  /** Advances and poses these clips. Any other forgets its time. */
  advance(clips: Iterable<ClockedClip>, delta: number, { sync }: ClockOptions = {}): void {
    checkFinite('The time step', delta);
    const hands = Array.from(clips, (clip) => this.#handFor(clip));
    if (sync) this.#synchronise(hands, sync);
    this.#hands = new Map(hands.map((hand) => [hand.name, hand]));
    for (const hand of hands) {
      hand.time = wrapTime(hand.time + delta * hand.rate, hand.length, LOOP_LINEAR);
      for (const control of hand.controls) control.pose(hand.time);
    }
  }

  /** Whether the clip was in the last step. */
  has(name: string): boolean {
    return this.#hands.has(name);
  }

  /** 0 for a clip that is not in the blend. */
  timeOf(name: string): number {
    return this.#hands.get(name)?.time ?? 0;
  }

  /** The rate at which the clip last ran, after synchronising. 0 for a clip that is not in the blend. */
  rateOf(name: string): number {
    return this.#hands.get(name)?.rate ?? 0;
  }

  #handFor([name, oneOrMore, rate = 1]: ClockedClip): Hand {
    const controls = [oneOrMore].flat();
    const { length } = controls[0] ?? fail(`The clip "${name}" has no control.`);
    checkSeconds(`The length of "${name}"`, length);
    checkFinite(`The rate of "${name}"`, rate);
    return { name, controls, length, rate, time: this.timeOf(name) };
  }

  /** The group takes the phase of its heaviest clip that was already running, where a jump would show most. */
  #synchronise(hands: readonly Hand[], weights: Layers): void {
    const group = hands.filter(({ name, length }) => Object.hasOwn(weights, name) && length > 0);
    let cycle = 0;
    let pace = 0;
    let leader: Hand | undefined;
    for (const hand of group) {
      const weight = weights[hand.name];
      checkFinite(`The weight of "${hand.name}"`, weight);
      cycle += weight * hand.length;
      pace += weight * hand.rate;
      if (this.has(hand.name) && (!leader || weight > weights[leader.name])) leader = hand;
    }
    const phase = leader ? leader.time / leader.length : 0;
    for (const hand of group) {
      // Setting a time that is right already could round it backwards, which an AudioTrack takes for a whole cycle.
      const lead = hand.time / hand.length - phase;
      if (Math.abs(lead - Math.round(lead)) > SAME_PHASE) hand.time = phase * hand.length;
      hand.rate = cycle && (pace * hand.length) / cycle;
    }
  }
}
