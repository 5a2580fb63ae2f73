/**
 * Works out what `start` and `travel` mean for a machine and the groups in it. Planning changes nothing: it gives a list
 * of orders, which the machine then carries out.
 */
import type { AddressPart } from './address.ts';
import type { Machine } from './machine.ts';
import { NO_ROUTE } from './machine-state.ts';
import { findRoute } from './route.ts';
import { END, START } from './state-graph.ts';

export type Order = { readonly machine: Machine } & (
  | { readonly kind: 'restart'; readonly state: string }
  | { readonly kind: 'follow'; readonly route: readonly string[] }
  | { readonly kind: 'cancelRewind' }
  /** A group jumps when its own step comes, and the machine that was asked jumps now. */
  | { readonly kind: 'startLater' | 'jump'; readonly state: string; readonly rewinds: boolean }
);

/** A part of the address, with the way there. That is empty for a machine that is there, and absent if there is none. */
interface Stretch extends AddressPart {
  readonly route: readonly string[] | undefined;
}

/** The orders so far, and where they will have put each machine. */
class Draft {
  readonly orders: Order[] = [];
  readonly #restarted = new Map<Machine, string>();

  stateOf(machine: Machine): string {
    return this.#restarted.get(machine) ?? machine.live.current;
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

  /** The group that is the machine's current state, the one that is current in that, and so on. */
  *activeGroups(machine: Machine): Generator<Machine> {
    const group = machine.group(this.stateOf(machine));
    if (!group) return;
    yield group;
    yield* this.activeGroups(group);
  }
}

function startLater({ machine, state }: AddressPart, rewinds: boolean): Order {
  return { kind: 'startLater', machine, state, rewinds };
}

/** Only the innermost state of an address rewinds, so the rewind that the outer machine owes goes to that. */
function handOnStart([{ machine }, ...inner]: readonly AddressPart[]): Order[] {
  const starts = inner.map((part) => startLater(part, machine.live.rewinds && part === inner.at(-1)));
  return inner.length > 0 ? [...starts, { kind: 'cancelRewind', machine }] : [];
}

/** Every group forgets its route, and those that are not showing go back to `Start`. */
export function planGroupReset(machine: Machine): Order[] {
  return [...machine.graph.states.values()].flatMap(({ name, group }): Order[] => {
    if (!group) return [];
    const state = group.live.request.start || START;
    const restart: Order[] = name === machine.live.current ? [] : [{ kind: 'restart', machine: group, state }];
    return [{ kind: 'follow', machine: group, route: NO_ROUTE }, ...planGroupReset(group), ...restart];
  });
}

export function planStart(address: readonly AddressPart[]): Order[] {
  const [outer] = address;
  return [
    { kind: 'follow', machine: outer.machine, route: NO_ROUTE },
    ...handOnStart(address),
    { kind: 'restart', ...outer },
  ];
}

/** Either every machine of the address has a route and follows it, or they all jump. */
export function planTravel(address: readonly AddressPart[], rewindsOnJump: boolean): Order[] {
  const draft = new Draft();
  const [outer, ...inner] = address;
  const { machine: root } = outer;
  const last = address[address.length - 1];
  const stretchOf = (part: AddressPart): Stretch => {
    // Travelling to the state that is playing is a jump where that is allowed, and otherwise nothing.
    const repeats = part === last && root.settings.allowTransitionToSelf && draft.stateOf(part.machine) === part.state;
    return { ...part, route: repeats ? undefined : draft.routeTo(part.machine, part.state) };
  };
  const jump = (rewinds: boolean): Order[] => {
    const isNeeded = rewinds || draft.stateOf(root) !== outer.state;
    return [
      { kind: 'follow', machine: root, route: NO_ROUTE },
      ...(isNeeded ? [{ kind: 'jump' as const, ...outer, rewinds }] : []),
    ];
  };

  draft.wake(root);
  const stretches = [stretchOf(outer)];
  if (!stretches[0].route) return [...draft.orders, ...handOnStart(address), ...jump(rewindsOnJump)];

  let isBlocked = false;
  let isFromOutside = draft.stateOf(root) !== outer.state;
  for (const part of inner) {
    draft.wake(part.machine);
    const isElsewhere = draft.stateOf(part.machine) !== part.state;
    if (isFromOutside) {
      for (const group of draft.activeGroups(part.machine)) isBlocked = !draft.leadOut(group) || isBlocked;
      draft.restart(part.machine);
    }
    stretches.push(stretchOf(part));
    isFromOutside = isElsewhere;
  }

  if (!isBlocked && stretches.every(({ route }) => route)) {
    for (const { machine, route = NO_ROUTE } of stretches) draft.follow(machine, route);
    return draft.orders;
  }
  const moving = stretches.slice(1).filter(({ route }) => route?.length !== 0);
  const groupJumps = moving.map((part) => startLater(part, rewindsOnJump && part.machine === last.machine));
  return [...draft.orders, ...groupJumps, ...jump(false)];
}
