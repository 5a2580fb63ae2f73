import { type Archive, isNames } from '../../base/archive.ts';
import { atLeastCounting, EPSILON } from '../../values/approx.ts';
import { NO_TIME, Timing } from '../timing.ts';
import { amend, NO_REQUEST, type Request } from './request.ts';
import { END, START, type State, type StateGraph } from './state-graph.ts';

export const NO_ROUTE: readonly string[] = [];

const NAMES = ['fadeTime', 'fadePosition'];
const saved = /* @__PURE__ */ new Float64Array(NAMES.length);

/** One of the two states that a machine shows. */
export class Showing {
  /** An empty name is none. */
  name = '';
  readonly timing: Timing = new Timing();
  /** Whether it goes back to its top when it next plays. */
  rewinds = false;
  weight = 0.5;

  clear(): void {
    this.name = '';
    this.timing.copy(NO_TIME);
  }
}

/** The cross-fade from the back state to the front one. It stays as it is when it is over, since the playback reports it. */
export class StateFade {
  length = 0.5;
  position = 0.5;
  /** The name of the last transition, if it has a curve. The curve's end goes on weighing the state after the fade. */
  curve = '';

  constructor() {
    this.length = this.position = 0;
  }

  get isOver(): boolean {
    return this.length - this.position < Math.max(this.position, 1) * EPSILON;
  }
}

/** Where one character is in one state machine. States go by name, so it outlasts an edit. */
export class MachineState {
  /** A trial is what a parent looks ahead with. As in Godot, it has never run, and nobody hears of what it does. */
  declare readonly isTrial: boolean;
  isPlaying = false;
  /** The current state, and the one that is fading out behind it. */
  readonly front: Showing = new Showing();
  readonly back: Showing = new Showing();
  /** Whether it was jumped to, and the transitions that lead straight on from it are still to be taken. */
  hasJumped = false;
  /** The states still to go through. It is replaced, never changed. */
  route: readonly string[] = NO_ROUTE;
  readonly fade: StateFade = new StateFade();
  request: Request = NO_REQUEST;
  #found: State | undefined;

  constructor(isTrial = false) {
    this.isTrial = isTrial;
    this.front.name = START;
  }

  /** Whether the current state simply plays on, alone and at full weight. */
  get isSteady(): boolean {
    const { front, back, fade } = this;
    return this.request === NO_REQUEST && !front.rewinds && !this.hasJumped && back.name === '' && fade.curve === '';
  }

  /** Shares the weight out. Where `ignoresEnds`, Start yields all of its share and End takes none. */
  weigh({ rules }: StateGraph, ignoresEnds: boolean): void {
    const { front, back, fade } = this;
    const amount = back.name && fade.length ? Math.min(Math.fround(fade.position / fade.length), 1) : 1;
    const shape = fade.curve ? rules.get(fade.curve)?.transition.xfadeCurve : null;
    front.weight = ignoresEnds && front.name === END ? 0 : atLeastCounting(shape ? shape.sample(amount) : amount);
    back.weight = atLeastCounting(1 - front.weight);
    if (!ignoresEnds || back.name !== START) return;
    front.weight = 1;
    back.weight = 0;
  }

  /** The current state. The one that was found last is checked, not trusted, so nothing has to forget it. */
  currentIn(graph: StateGraph): State | undefined {
    if (this.#found === undefined || this.#found.name !== this.front.name || this.#found.graph !== graph)
      this.#found = graph.states.get(this.front.name);
    return this.#found;
  }

  ask(changes: Partial<Request>): void {
    this.request = amend(this.request, changes);
  }

  /** A start takes the place of any journey at once, though the jump itself waits for the step. */
  askToStart(address: string, rewinds: boolean): void {
    this.route = NO_ROUTE;
    this.front.rewinds = rewinds;
    this.ask({ start: address, goal: '', stops: false });
  }

  serialize(archive: Archive, name: string): void {
    const { front, back, fade } = this;
    archive.open(name);
    this.isPlaying = archive.value('playing', this.isPlaying);
    front.name = archive.value('current', front.name);
    front.rewinds = archive.value('rewinds', front.rewinds);
    this.hasJumped = archive.value('teleports', this.hasJumped);
    this.route = archive.value('path', this.route, isNames);
    front.timing.serialize(archive, 'timing');
    this.#serializeRequest(archive);
    back.name = archive.value('fadingFrom', back.name);
    fade.curve = archive.value('curve', fade.curve);
    back.rewinds = archive.value('rewindsFading', back.rewinds);
    saved[0] = fade.length;
    saved[1] = fade.position;
    archive.numbers(NAMES, saved);
    fade.length = saved[0];
    fade.position = saved[1];
    back.timing.serialize(archive, 'fadingTiming');
    archive.close();
  }

  #serializeRequest(archive: Archive): void {
    const { request } = this;
    const start = archive.value('startsAt', request.start);
    const goal = archive.value('travelsTo', request.goal);
    const rewindsOnJump = archive.value('rewindsOnTeleport', request.rewindsOnJump);
    const skips = archive.value('skips', request.skips);
    const stops = archive.value('stops', request.stops);
    if (!archive.restores) return;
    this.request = start || goal || skips || stops ? { start, goal, rewindsOnJump, skips, stops } : NO_REQUEST;
  }
}
