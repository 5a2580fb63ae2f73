/**
 * Plays a state machine. A step serves the game's requests, plays the current state over the one that is fading out,
 * and then takes every transition that is due. So a new state is first heard in the step after the one that entered it.
 */
import { atLeastCounting, isAbove, isBelow } from '../../values/approx.ts';
import type { Fader } from '../crossfade.ts';
import type { StateSignal } from '../evaluation.ts';
import type { GraphNode, Processor } from '../graph-node.ts';
import { NO_TIME, type Timing } from '../timing.ts';
import { Chart, type Edge, END, type Rule, START, type State } from './chart.ts';
import { NO_PATH, Progress } from './progress.ts';
import { resetGroups, serveRequests } from './requests.ts';
import type { AnimationNodeStateMachine } from './state-machine.ts';
import { ADVANCE_DISABLED, SWITCH_AT_END, SWITCH_SYNC } from './transition.ts';

const NESTED = 1;
const GROUPED = 2;

export class Machine implements Processor {
  readonly settings: AnimationNodeStateMachine;
  readonly chart: Chart;
  readonly isGrouped: boolean;
  /** Its place among each character's progress. */
  readonly index: number;
  /** The path of its playback. */
  readonly path: string;
  readonly #node: GraphNode;
  readonly #fader: Fader | undefined;
  /** The states that have no transition of their own. A nested machine ends with one. */
  readonly #deadEnds: ReadonlySet<string>;
  #parent: Machine | undefined;
  /** Godot looks ahead with a playback that has never run, not with a copy. */
  #blank: Progress | undefined;
  #isWalking = false;
  #pass = 0;
  /** The current state's weight, once `#weigh` has run. */
  #amount = 0.5;

  constructor(settings: AnimationNodeStateMachine, node: GraphNode) {
    const { machines } = node.graph;
    this.settings = settings;
    this.isGrouped = settings.stateMachineType === GROUPED;
    this.index = machines.size;
    this.path = `${node.path}/playback`;
    machines.set(this.path, this);
    this.chart = new Chart(settings, node);
    this.#node = node;
    this.#fader = settings.crossfade?.compile(
      node,
      [...this.chart.states.values()].map((state) => state.node),
    );
    const names = settings.stateMachineType === NESTED ? [...settings.states.keys()] : [];
    this.#deadEnds = new Set(names.filter((name) => !settings.transitions.some(({ from }) => from === name)));
    for (const state of this.chart.states.values()) {
      const inner = state.node.processor;
      if (!(inner instanceof Machine && inner.isGrouped)) continue;
      state.group = inner;
      inner.#parent = this;
      inner.chart.nestIn(this.chart, state);
    }
  }

  /** That of the character being walked. */
  get progress(): Progress {
    return this.#blank ?? this.#node.evaluation.character.progress[this.index];
  }

  group(state: string): Machine | undefined {
    return this.chart.states.get(state)?.group;
  }

  process(): Timing {
    const node = this.#node;
    const progress = node.looksAhead ? new Progress() : node.evaluation.character.progress[this.index];
    const { resting, timing } = progress;
    if (resting === undefined || !node.isPlain) return this.#work(progress);
    timing.copy(node.pass(resting.node));
    if (progress.path.length > 0 || resting.mayLeave()) return this.#work(progress, resting);
    timing.isEndless = true;
    return timing;
  }

  /** `played` is the current state, where it has had its step already. */
  #work(progress: Progress, played?: State): Timing {
    this.#blank = this.#node.looksAhead ? progress : undefined;
    this.#isWalking = true;
    const timing = played ? this.#moveOn(progress, played) : this.#step(progress);
    this.#isWalking = false;
    this.#blank = undefined;
    progress.startsAt = '';
    progress.skips = progress.stops = progress.rewindsOnTeleport = false;
    return timing;
  }

  start(): void {
    const { progress } = this;
    progress.isPlaying = progress.teleports = true;
    this.#enter(progress.startsAt || START);
    progress.stops = false;
    progress.startsAt = '';
  }

  teleport(name: string): void {
    const { progress } = this;
    const { states, teleport } = this.chart;
    const [from, to] = [states.get(progress.current), states.get(name)];
    const rewinds = progress.rewindsOnTeleport;
    if (teleport && from && to && from !== to && !progress.teleports) {
      this.#follow(from, to, teleport);
      progress.rewinds &&= rewinds;
      return;
    }
    this.#enter(name);
    progress.rewinds = rewinds;
    progress.teleports = true;
  }

  #step(progress: Progress): Timing {
    progress.resting = undefined;
    if (this.#node.restarts) this.#restart(progress);
    if (progress.stops) {
      progress.travelsTo = '';
      progress.path = NO_PATH;
      // The state goes on playing from the next step, as it does in Godot.
      progress.isPlaying = false;
      return NO_TIME;
    }
    if (progress.startsAt || progress.travelsTo) {
      const waits = !progress.isPlaying && progress.startsAt && progress.travelsTo;
      if (waits || !serveRequests(this)) return NO_TIME;
    }
    if (progress.teleports) this.#land(progress);
    const current = this.chart.states.get(progress.current);
    if (current === undefined) {
      progress.isPlaying = false;
      progress.current = '';
      return NO_TIME;
    }
    const isAlone = progress.fadingFrom === '' && progress.curve === '' && this.#fader === undefined;
    if (isAlone && current.name !== START && current.name !== END && !this.#deadEnds.has(current.name))
      progress.resting = current;
    this.#play(progress, current);
    return this.#moveOn(progress, current);
  }

  #moveOn(progress: Progress, current: State): Timing {
    const isEnding = this.#takeTransitions(progress, current) || progress.current === END;
    const { timing, fadingTiming } = progress;
    if (!isEnding && !(this.#deadEnds.size > 0 && this.#deadEnds.has(progress.current))) timing.isEndless = true;
    else if (progress.fadingFrom && !isAbove(timing.remaining(false), fadingTiming.remaining(false)))
      return fadingTiming;
    return timing;
  }

  /** A nested machine that is under way only rewinds its state. Any other starts again. */
  #restart(progress: Progress): void {
    const isOver = !progress.isPlaying || (progress.current === END && !progress.fadingFrom);
    if (this.settings.stateMachineType !== NESTED || isOver) {
      if (!this.isGrouped) progress.path = NO_PATH;
      if (!this.isGrouped && !this.#blank) resetGroups(this);
      this.start();
    }
    progress.rewinds = progress.teleports = true;
  }

  /** After a jump, transitions that are due at once are taken before anything plays. */
  #land(progress: Progress): void {
    const current = this.chart.states.get(progress.current);
    progress.teleports = false;
    progress.fadingFrom = '';
    progress.fadingTiming.copy(NO_TIME);
    progress.fadePosition = 0;
    if (!current) return;
    this.#preview(current, true);
    this.#takeTransitions(progress, current);
  }

  #play(progress: Progress, current: State): void {
    const node = this.#node;
    const from = progress.fadingFrom ? this.chart.states.get(progress.fadingFrom) : undefined;
    if (!from) progress.fadingFrom = '';
    else if (progress.fadeTime && !node.seeked)
      progress.fadePosition = Math.fround(progress.fadePosition + Math.abs(node.delta));
    this.#weigh(progress);
    const skipsEnds = this.#skipsEnds();
    const isFromStart = skipsEnds && progress.fadingFrom === START;
    const isAtEnd = skipsEnds && !isFromStart && current.name === END;
    const amount = isFromStart ? 1 : isAtEnd ? 0 : this.#amount;
    const outgoing = from && !this.#blank ? this.#fader?.outgoing : undefined;

    if (!this.#blank) this.#fader?.beforePlay?.();
    node.ask(current.node).weight = amount;
    if (progress.rewinds) current.node.rewind();
    progress.rewinds = false;
    outgoing?.weigh(current.node);
    progress.timing.copy(current.node.run());
    if (!from) return;

    node.ask(from.node).weight = isFromStart ? 0 : atLeastCounting(1 - amount);
    if (progress.rewindsFading) from.node.rewind();
    progress.rewindsFading = false;
    progress.fadingTiming.copy(outgoing ? outgoing.run(from.node, current.node) : from.node.run());
    if (!isBelow(progress.fadePosition, progress.fadeTime)) this.#endFade(progress.fadingFrom);
  }

  /** Unless the ends reset, Start and End take no part in a fade. */
  #skipsEnds(): boolean {
    return this.isGrouped || !this.settings.resetEnds;
  }

  #weigh({ fadingFrom, fadeTime, fadePosition, curve }: Progress): void {
    const amount = fadingFrom && fadeTime ? Math.min(Math.fround(fadePosition / fadeTime), 1) : 1;
    const shape = curve ? this.chart.rules.get(curve)?.transition.xfadeCurve : null;
    this.#amount = atLeastCounting(shape ? shape.sample(amount) : amount);
  }

  /** Returns whether the way on leads to `End`. */
  #takeTransitions(progress: Progress, first: State): boolean {
    const pass = (this.#pass + 1) & 0xfffffff;
    this.#pass = pass;
    progress.rewindsFading = false;
    for (let current = first; ; ) {
      current.passedAt = pass;
      const edge = this.#findNext(progress, current);
      if (edge === undefined) return false;
      const { to } = edge;
      const rule = this.#ruleOf(edge);
      if (!this.#isDue(progress, current, rule)) return to.name === END;
      if (to.passedAt === pass) {
        this.#node.graph.warn(`The transitions of "${this.#node.path}" go round in a circle within one step.`);
        return to.name === END;
      }
      // A group's own transitions leave the trigger to its parent's, which fires in the same step.
      if (rule === edge.rule && !this.#blank) rule.clearTrigger();
      if (progress.path.length > 0) progress.path = progress.path.slice(1);
      this.#follow(current, to, rule);
      if (to.name === END || rule.transition.xfadeTime) return to.name === END;
      current = to;
    }
  }

  /** The next edge of the travel path, or else the automatic one of lowest priority. The last wins a tie. */
  #findNext({ path }: Progress, { edges, name }: State): Edge | undefined {
    let next: Edge | undefined;
    let least = Infinity;
    for (let i = 0; i < edges.length; i++) {
      const edge = edges[i];
      const rule = this.#ruleOf(edge);
      const { advanceMode, priority } = rule.transition;
      if (advanceMode === ADVANCE_DISABLED) continue;
      if (path.length > 0) {
        if (edge.to.name === path[0]) return edge;
      } else if (priority <= least && ((name === START && this.#host()) || rule.fires)) {
        next = edge;
        least = priority;
      }
    }
    return next;
  }

  #isDue(progress: Progress, current: State, { transition }: Rule): boolean {
    if (progress.skips) {
      progress.skips = false;
      if (!current.group) return true;
      current.group.progress.requestNext();
      this.#endFade(progress.fadingFrom);
      progress.fadePosition = 0;
    }
    if (progress.fadingFrom && !this.#fader?.outgoing) return false;
    if (transition.switchMode !== SWITCH_AT_END || current.name === START) return true;
    return !isAbove(progress.timing.remaining(transition.breakLoopAtEnd), Math.fround(transition.xfadeTime));
  }

  #follow(from: State, to: State, { transition, name }: Rule): void {
    const { progress } = this;
    const fader = this.#blank ? undefined : this.#fader;
    this.#weigh(progress);
    const asked = Math.fround(transition.xfadeTime);
    const reached = progress.fadingFrom === START && this.#skipsEnds() ? 1 : this.#amount;
    const seconds = fader?.begin(from.node, to.node, asked, progress.fadingFrom ? reached : 1) ?? asked;
    const isShowing = seconds > 0 && !!fader?.outgoing?.has(to.node);
    if (fader?.outgoing) this.#endFade(progress.fadingFrom);
    if (seconds) {
      progress.fadingFrom = from.name;
    } else {
      // A state that is passed straight through is still rewound, and its first sounds are heard.
      if (progress.rewinds) this.#touch(from, true).run();
      this.#endFade(from.name);
    }
    progress.fadeTime = seconds;
    progress.fadePosition = 0;
    progress.curve = transition.xfadeCurve ? name : '';
    this.#enter(to.name);
    if (to.name === END) return;

    progress.rewindsFading = progress.rewinds;
    progress.rewinds = transition.reset && !isShowing;
    progress.fadingTiming.copy(progress.timing);
    if (transition.switchMode === SWITCH_SYNC && !isShowing) {
      this.#touch(to, true).time = progress.timing.position;
      to.node.run();
    }
    this.#preview(to, progress.rewinds);
  }

  /** Asks a state for a step at no weight. */
  #touch({ node }: State, rewinds: boolean): GraphNode {
    this.#node.ask(node).weight = node.time = 0;
    node.seeked = rewinds;
    node.external = false;
    return node;
  }

  /** Learns the timing that a state will have, so that a transition at its end can be judged. */
  #preview(state: State, rewinds: boolean): void {
    this.#touch(state, rewinds).looksAhead = true;
    this.progress.timing.copy(state.node.run());
  }

  #enter(name: string): void {
    this.progress.current = name;
    this.progress.resting = undefined;
    if (!this.group(name)) this.#signal('state_started', name, this.#isWalking);
  }

  #endFade(finished: string): void {
    const { progress } = this;
    if (finished && !this.group(finished)) this.#signal('state_finished', finished, true);
    progress.fadingFrom = '';
    progress.fadingTiming.copy(NO_TIME);
  }

  /** A group's states are also announced by its parent, by their address. */
  #signal(signal: StateSignal, state: string, reachesParent: boolean): void {
    if (this.#blank) return;
    const host = reachesParent && state !== START && state !== END ? this.#host() : undefined;
    if (host) host.#signal(signal, `${this.#node.name}/${state}`, true);
    this.#node.evaluation.character.announceState(this.path, signal, state);
  }

  /** The parent of a group, while the group is its current state. */
  #host(): Machine | undefined {
    const parent = this.#parent;
    return parent && !this.#blank && parent.progress.current === this.#node.name ? parent : undefined;
  }

  #ruleOf({ rule, outerRule }: Edge): Rule {
    return outerRule && this.#host() ? outerRule : rule;
  }
}
