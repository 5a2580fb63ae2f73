import { type Archive, isNames } from '../../base/archive.ts';
import { atLeastCounting, EPSILON } from '../../values/approx.ts';
import { NO_TIME, Timing } from '../timing.ts';
import { amend, NO_REQUEST, type Request } from './request.ts';
import { START, type State, type StateGraph } from './state-graph.ts';

export const NO_ROUTE: readonly string[] = [];

const NAMES = ['fadeTime', 'fadePosition'];
const saved = /* @__PURE__ */ new Float64Array(NAMES.length);

/** The cross-fade into the current state. */
export class StateFade {
  /** The state that is fading out, or an empty name when none is. */
  from = '';
  readonly timing: Timing = new Timing();
  /** Set where that state was left before it had played, and so has yet to go back to its top. */
  rewinds = false;
  /** In seconds. Both stay as they are when the fade is over, since the playback reports them. */
  length = 0.5;
  position = 0.5;
  /** The name of the last transition, if it has a curve. The curve's end goes on weighing the state after the fade. */
  curve = '';
  /** How much the current state weighs, from 0 to 1, as of the last `weigh`. */
  weight = 0.5;

  constructor() {
    this.length = this.position = 0;
  }

  get isOver(): boolean {
    return this.length - this.position < Math.max(this.position, 1) * EPSILON;
  }

  weigh({ rules }: StateGraph): void {
    const amount = this.from && this.length ? Math.min(Math.fround(this.position / this.length), 1) : 1;
    const shape = this.curve ? rules.get(this.curve)?.transition.xfadeCurve : null;
    this.weight = atLeastCounting(shape ? shape.sample(amount) : amount);
  }

  clear(): void {
    this.from = '';
    this.timing.copy(NO_TIME);
  }
}

/** Where one character is in one state machine. States go by name, so it outlasts an edit. An empty name is none. */
export class MachineState {
  /** A trial is what a parent looks ahead with. As in Godot, it has never run, and nobody hears of what it does. */
  declare readonly isTrial: boolean;
  isPlaying = false;
  current: string = START;
  readonly timing: Timing = new Timing();
  /** Whether the current state goes back to its top when it next plays. */
  rewinds = false;
  /** Whether it was jumped to, and the transitions that lead straight on from it are still to be taken. */
  hasJumped = false;
  /** The states still to go through. It is replaced, never changed. */
  route: readonly string[] = NO_ROUTE;
  readonly fade: StateFade = new StateFade();
  request: Request = NO_REQUEST;
  #found: State | undefined;

  constructor(isTrial = false) {
    this.isTrial = isTrial;
  }

  /** Whether the current state simply plays on, alone and at full weight. */
  get isSteady(): boolean {
    const { fade } = this;
    return this.request === NO_REQUEST && !this.rewinds && !this.hasJumped && fade.from === '' && fade.curve === '';
  }

  /** The current state. The one that was found last is checked, not trusted, so nothing has to forget it. */
  currentIn(graph: StateGraph): State | undefined {
    if (this.#found === undefined || this.#found.name !== this.current || this.#found.graph !== graph)
      this.#found = graph.states.get(this.current);
    return this.#found;
  }

  ask(changes: Partial<Request>): void {
    this.request = amend(this.request, changes);
  }

  /** A start takes the place of any journey at once, though the jump itself waits for the step. */
  askToStart(address: string, rewinds: boolean): void {
    this.route = NO_ROUTE;
    this.rewinds = rewinds;
    this.ask({ start: address, goal: '', stops: false });
  }

  serialize(archive: Archive, name: string): void {
    const { fade } = this;
    archive.open(name);
    this.isPlaying = archive.value('playing', this.isPlaying);
    this.current = archive.value('current', this.current);
    this.rewinds = archive.value('rewinds', this.rewinds);
    this.hasJumped = archive.value('teleports', this.hasJumped);
    this.route = archive.value('path', this.route, isNames);
    this.timing.serialize(archive, 'timing');
    this.#serializeRequest(archive);
    fade.from = archive.value('fadingFrom', fade.from);
    fade.curve = archive.value('curve', fade.curve);
    fade.rewinds = archive.value('rewindsFading', fade.rewinds);
    saved[0] = fade.length;
    saved[1] = fade.position;
    archive.numbers(NAMES, saved);
    fade.length = saved[0];
    fade.position = saved[1];
    fade.timing.serialize(archive, 'fadingTiming');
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
