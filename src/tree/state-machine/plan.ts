/**
 * Works out what `start` and `travel` mean for a machine and the groups in it. Planning changes nothing: it gives a list
 * of orders, which the machine then carries out.
 */
import type { AddressPart } from './address.ts';
import { planJump } from './crossing.ts';
import type { Machine } from './machine.ts';
import { type MachineState, NO_ROUTE } from './machine-state.ts';
import { type Order, when } from './orders.ts';
import { findRoute } from './route.ts';
import { END, START } from './state-graph.ts';

/** A part of the address, with the way there. That is empty for a machine that is there, and absent if there is none. */
interface Stretch extends AddressPart {
  readonly route: readonly string[] | undefined;
}

/** The orders so far, and where they will have put each machine. */
class Draft {
  readonly orders: Order[] = [];
  readonly #restarted = new Map<Machine, string>();

  stateOf(machine: Machine): string {
    return this.#restarted.get(machine) ?? machine.live.front.name;
  }

  hasJumped(machine: Machine): boolean {
    return machine.live.hasJumped || this.#restarted.has(machine);
  }

  /** The first restart of a group uses up a jump that it is still waiting to make. */
  restart(machine: Machine): void {
    const state = (!this.#restarted.has(machine) && machine.live.request.start) || START;
    this.#restarted.set(machine, state);
    this.orders.push({ kind: 'restart', machine, state });
  }

  /** A machine that is not playing has to start before it can go anywhere. */
  wake(machine: Machine): void {
    if (!machine.live.isPlaying && !this.#restarted.has(machine)) this.restart(machine);
  }

  follow(machine: Machine, route: readonly string[]): void {
    this.orders.push({ kind: 'follow', machine, route });
  }

  /** A route counts only if it also leads through each group on the way. Those get their own routes here. */
  routeTo(machine: Machine, goal: string): readonly string[] | undefined {
    const origin = this.stateOf(machine);
    if (origin === goal) return NO_ROUTE;
    const route = findRoute(machine.graph, origin, goal);
    const isPassable = (state: string): boolean => {
      const group = machine.group(state);
      if (group && state !== origin) this.restart(group);
      return !group || state === goal || this.leadOut(group);
    };
    return route && [origin, ...route].every(isPassable) ? route : undefined;
  }

  /** Sends a group on its way to `End`, if it can get there. */
  leadOut(group: Machine): boolean {
    this.wake(group);
    const route = this.routeTo(group, END);
    if (route?.length) this.follow(group, route);
    return route !== undefined;
  }

  /** Starts a group afresh. Returns whether the groups that were playing in it can all be led out. */
  reenter(group: Machine): boolean {
    let isClear = true;
    for (let inner = group.group(this.stateOf(group)); inner; inner = inner.group(this.stateOf(inner)))
      isClear = this.leadOut(inner) && isClear;
    this.restart(group);
    return isClear;
  }
}

function startLater({ machine, state }: AddressPart, rewinds: boolean): Order {
  return { kind: 'startLater', machine, state, rewinds };
}

/** Only the innermost state of an address rewinds, so the rewind that the outer machine owes goes to that. */
function handOnStart([{ machine }, ...inner]: readonly AddressPart[]): Order[] {
  const starts = inner.map((part) => startLater(part, machine.live.front.rewinds && part === inner.at(-1)));
  return when(inner.length > 0, ...starts, { kind: 'owe', rewinds: false, hasJumped: false });
}

/** Every group forgets its route, and those that are not showing go back to `Start`. */
export function planGroupReset(machine: Machine): Order[] {
  return [...machine.graph.states.values()].flatMap(({ name, group }): Order[] => {
    if (!group) return [];
    const state = group.live.request.start || START;
    const restart = when(name !== machine.live.front.name, { kind: 'restart', machine: group, state });
    return [{ kind: 'follow', machine: group, route: NO_ROUTE }, ...planGroupReset(group), ...restart];
  });
}

/** What a machine does when its parent starts it from the top. A nested one that is under way keeps its state. */
export function planRewind(machine: Machine, { isPlaying, isTrial, front, back, request }: MachineState): Order[] {
  const goesOn = machine.isNested && isPlaying && (front.name !== END || back.name !== '');
  const forgets = !goesOn && !machine.isGrouped && !isTrial;
  return [
    ...(forgets ? [{ kind: 'follow', route: NO_ROUTE } as const, ...planGroupReset(machine)] : []),
    ...when(!goesOn, { kind: 'restart', state: request.start || START }),
    { kind: 'owe', rewinds: true, hasJumped: true },
  ];
}

export function planStart(address: readonly AddressPart[]): Order[] {
  const [outer] = address;
  return [{ kind: 'follow', route: NO_ROUTE }, ...handOnStart(address), { kind: 'restart', ...outer }];
}

/** Either every machine of the address has a route and follows it, or they all jump. */
export function planTravel(address: readonly AddressPart[], rewindsOnJump: boolean): Order[] {
  const draft = new Draft();
  const [outer, ...inner] = address;
  const { machine: root } = outer;
  const last = address[address.length - 1];
  const isAway = ({ machine, state }: AddressPart): boolean => draft.stateOf(machine) !== state;
  const stretchOf = (part: AddressPart): Stretch => {
    // Travelling to the state that is playing is a jump where that is allowed, and otherwise nothing.
    const repeats = part === last && root.settings.allowTransitionToSelf && !isAway(part);
    return { ...part, route: repeats ? undefined : draft.routeTo(part.machine, part.state) };
  };
  const jump = (rewinds: boolean): Order[] => [
    { kind: 'follow', route: NO_ROUTE },
    ...(rewinds || isAway(outer) ? planJump(root, outer.state, rewinds, draft.hasJumped(root)) : []),
  ];

  draft.wake(root);
  const stretches = [stretchOf(outer)];
  if (!stretches[0].route) return [...draft.orders, ...handOnStart(address), ...jump(rewindsOnJump)];

  // A group is come into from outside where the machine above it is not there yet.
  const away = [isAway(outer)];
  const approaches = inner.map((part, i) => {
    draft.wake(part.machine);
    away.push(isAway(part));
    const isClear = !away[i] || draft.reenter(part.machine);
    stretches.push(stretchOf(part));
    return isClear;
  });
  if (approaches.every(Boolean) && stretches.every(({ route }) => route)) {
    for (const { machine, route = NO_ROUTE } of stretches) draft.follow(machine, route);
    return draft.orders;
  }
  const moving = stretches.slice(1).filter(({ route }) => route?.length !== 0);
  const groupJumps = moving.map((part) => startLater(part, rewindsOnJump && part.machine === last.machine));
  return [...draft.orders, ...groupJumps, ...jump(false)];
}
