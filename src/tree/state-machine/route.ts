import { dot } from '../../values/triangulation.ts';
import type { State, StateGraph } from './state-graph.ts';
import { ADVANCE_DISABLED } from './transition.ts';

const f32 = Math.fround;

interface Stop {
  readonly state: State;
  /** The state from which it was first reached, which the search does not turn back to. */
  readonly origin: State | undefined;
  previous: Stop | undefined;
  cost: number;
}

function distance({ position: a }: State, { position: b }: State): number {
  const [x, y] = [f32(f32(a[0]) - f32(b[0])), f32(f32(a[1]) - f32(b[1]))];
  return f32(Math.sqrt(dot(x, y, x, y)));
}

/**
 * The states to go through, `goal` last. This is A* over the states' positions in the editor. As in Godot it stops at
 * its first sight of the goal, so the route is not always the cheapest.
 */
export function findRoute({ states }: StateGraph, from: string, to: string): string[] | undefined {
  const [start, goal] = [states.get(from), states.get(to)];
  return start && goal && search(start, goal);
}

function search(start: State, goal: State): string[] | undefined {
  const open: Stop[] = [{ state: start, origin: undefined, previous: undefined, cost: 0 }];
  const reached = new Map([[start, open[0]]]);
  const estimate = (stop: Stop): number => f32(stop.cost + distance(stop.state, goal));
  while (open.length > 0) {
    const here = open.reduce((best, stop) => (estimate(stop) < estimate(best) ? stop : best));
    open.splice(open.indexOf(here), 1);
    for (const { to, rule } of here.state.edges) {
      const { advanceMode, priority } = rule.transition;
      if (advanceMode === ADVANCE_DISABLED || to === here.origin) continue;
      const cost = f32(f32(distance(here.state, to) * Math.max(priority, 0)) + here.cost);
      const known = reached.get(to);
      if (known && cost < known.cost) Object.assign(known, { cost, previous: here });
      if (known) continue;
      const stop = { state: to, origin: here.state, previous: here, cost };
      if (to === goal) return namesUpTo(stop);
      reached.set(to, stop);
      open.push(stop);
    }
  }
  return undefined;
}

function namesUpTo(last: Stop): string[] {
  const names: string[] = [];
  for (let stop = last; stop.previous; stop = stop.previous) names.push(stop.state.name);
  return names.reverse();
}
