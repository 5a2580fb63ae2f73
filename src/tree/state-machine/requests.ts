/**
 * Serves `start` and `travel`. Their target is an address such as `Combat/Melee/Swing`, which leads through grouped
 * machines. The outermost machine plans for all of them, and each then follows its own part.
 */
import { END, START } from './chart.ts';
import type { Machine } from './machine.ts';
import { NO_PATH } from './progress.ts';
import { findRoute } from './route.ts';

/** One machine's part of an address. */
interface Leg {
  readonly machine: Machine;
  readonly state: string;
}

/** `undefined` if there is no such address. One that ends at a group goes on to the group's first state. */
export function resolve(root: Machine, address: string): Leg[] | undefined {
  const names = address.split('/');
  const legs: Leg[] = [];
  let machine: Machine | undefined = root;
  for (const state of names) {
    if (!machine?.chart.states.has(state)) return undefined;
    legs.push({ machine, state });
    machine = machine.group(state);
    const first = legs.length === names.length && !root.isGrouped && machine?.chart.states.get(START)?.edges[0];
    if (first) names.push(first.to.name);
  }
  return legs;
}

/** Drops the groups' plans, and readies those that are not playing to be entered afresh. */
export function resetGroups(machine: Machine): void {
  for (const { name, group } of machine.chart.states.values()) {
    if (!group) continue;
    group.progress.path = NO_PATH;
    resetGroups(group);
    if (name !== machine.progress.current) group.start();
  }
}

/** Returns false for an address that an edit has removed since it was asked for. */
export function serveRequests(machine: Machine): boolean {
  const { progress } = machine;
  if (!machine.isGrouped) resetGroups(machine);
  if (progress.startsAt) {
    const legs = resolve(machine, progress.startsAt);
    if (!legs) return false;
    progress.path = NO_PATH;
    progress.startsAt = legs[0].state;
    startGroups(legs);
    machine.start();
  }
  if (!progress.travelsTo) return true;
  const legs = resolve(machine, progress.travelsTo);
  progress.travelsTo = '';
  if (legs) travel(legs);
  return !!legs;
}

function startGroups([{ machine: root }, ...inner]: readonly Leg[]): void {
  for (const leg of inner) leg.machine.progress.requestStart(leg.state, leg === inner.at(-1) && root.progress.rewinds);
  if (inner.length > 0) root.progress.rewinds = false;
}

function travel(legs: readonly Leg[]): void {
  const [{ machine, state }] = legs;
  const { progress } = machine;
  const route = plan(machine, state, legs.length === 1 && machine.settings.allowTransitionToSelf);
  if (!route) startGroups(legs);
  const arrives = route && travelGroups(legs);
  progress.path = arrives ? route : NO_PATH;
  if (!arrives && (progress.current !== state || progress.rewindsOnTeleport)) machine.teleport(state);
}

/** The route, if there is one that also leads out of every group on the way. Those groups take their parts at once. */
function plan(machine: Machine, goal: string, repeats: boolean): string[] | undefined {
  const { progress, chart } = machine;
  if (!progress.isPlaying) machine.start();
  if (progress.current === goal) return repeats ? undefined : [];
  const [from, to] = [chart.states.get(progress.current), chart.states.get(goal)];
  const route = from && to && findRoute(from, to);
  for (const [i, state] of route ? [progress.current, ...route].entries() : []) {
    const group = machine.group(state);
    if (i > 0) group?.start();
    if (group && state !== goal && !planExit(group)) return undefined;
  }
  return route;
}

function planExit(group: Machine): boolean {
  group.progress.requestTravel('', true);
  const route = plan(group, END, false);
  if (route?.length) group.progress.path = route;
  return !!route;
}

/** Plans the rest of the address within its groups. If any has no route, they all jump. */
function travelGroups([{ machine: root, state: first }, ...inner]: readonly Leg[]): boolean {
  let isInside = root.progress.current === first;
  let arrives = true;
  const parts = inner.map(({ machine, state }, i) => {
    const { progress } = machine;
    const isLast = i === inner.length - 1;
    if (!progress.isPlaying) machine.start();
    const isThere = progress.current === state;
    if (!isInside) {
      for (let left = machine.group(progress.current); left; left = left.group(left.progress.current)) {
        arrives = planExit(left) && arrives;
      }
      machine.start();
    }
    isInside = isThere;
    const rewinds = isLast && root.progress.rewindsOnTeleport;
    progress.requestTravel('', rewinds);
    const route = plan(machine, state, isLast && root.settings.allowTransitionToSelf);
    arrives &&= !!route;
    return { progress, route: route ?? [state], rewinds };
  });
  if (inner.length > 0) root.progress.rewindsOnTeleport = false;
  for (const { progress, route, rewinds } of parts) {
    if (arrives) progress.path = route;
    else if (route.length > 0) progress.requestStart(route[route.length - 1], rewinds);
  }
  return arrives;
}
