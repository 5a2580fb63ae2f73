/** Plans the ways from one state to another: over a transition, or by a jump. */
import type { Machine } from './machine.ts';
import type { MachineState } from './machine-state.ts';
import { type Order, when } from './orders.ts';
import { END, type Rule, type State } from './state-graph.ts';
import { SWITCH_SYNC } from './transition.ts';

/** With `mayRewind` off, the new state goes on from where it was, whatever the transition says. */
export function planCrossing(
  machine: Machine,
  state: MachineState,
  from: State,
  to: State,
  { transition, name }: Rule,
  mayRewind = true,
): Order[] {
  const { front, back } = state;
  const fader = machine.faderOf(state);
  const asked = Math.fround(transition.xfadeTime);
  state.weigh(machine.graph, machine.ignoresEnds);
  const length = fader?.begin(from.node, to.node, asked, back.name ? front.weight : 1) ?? asked;
  // A state that is still showing in an interrupted fade just goes on.
  const isNew = !(length > 0 && fader?.outgoing?.has(to.node));
  const rewinds = transition.reset && isNew && mayRewind;
  const departure = [
    ...when(fader?.outgoing, { kind: 'finish', state: back.name }),
    // A state that is passed straight through is still rewound.
    ...when(!length && front.rewinds, { kind: 'cue', state: from, time: 0 }),
    ...when(!length, { kind: 'finish', state: from.name }),
  ];
  const arrival: Order[] = [
    { kind: 'handOver', rewinds },
    ...when(transition.switchMode === SWITCH_SYNC && isNew, { kind: 'cue', state: to, time: front.timing.position }),
    { kind: 'preview', state: to, rewinds },
  ];
  return [
    ...departure,
    { kind: 'fade', length, curve: transition.xfadeCurve ? name : '' },
    { kind: 'show', state: to.name },
    ...when(to.name !== END, ...arrival),
  ];
}

/** A machine with a `teleportTransition` crosses that instead, unless it has only just jumped. */
export function planJump(machine: Machine, name: string, rewinds: boolean, hasJumped: boolean): Order[] {
  const { live, graph } = machine;
  const [from, to] = [graph.states.get(live.front.name), graph.states.get(name)];
  if (graph.teleport && from && to && from !== to && !hasJumped)
    return planCrossing(machine, live, from, to, graph.teleport, rewinds);
  return [
    { kind: 'show', state: name },
    { kind: 'owe', rewinds, hasJumped: true },
  ];
}
