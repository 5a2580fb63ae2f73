/** Which transition a machine takes, and when. Nothing here changes anything. */
import { isAbove } from '../../values/approx.ts';
import type { Showing } from './machine-state.ts';
import { type Edge, type Rule, START, type State } from './state-graph.ts';
import { ADVANCE_DISABLED, SWITCH_AT_END } from './transition.ts';

/** While a group is its parent's current state, it is entered and left on the parent's terms. */
export function ruleOf({ rule, outerRule }: Edge, isActiveGroup: boolean): Rule {
  return (isActiveGroup && outerRule) || rule;
}

/** The next edge of the route, or without a route the automatic one of lowest priority. The last wins a tie. */
export function chooseEdge({ edges, name }: State, route: readonly string[], isActiveGroup: boolean): Edge | undefined {
  let chosen: Edge | undefined;
  let least = Infinity;
  for (let i = 0; i < edges.length; i++) {
    const edge = edges[i];
    const rule = ruleOf(edge, isActiveGroup);
    const { advanceMode, priority } = rule.transition;
    if (advanceMode === ADVANCE_DISABLED) continue;
    if (route.length > 0) {
      if (edge.to.name === route[0]) return edge;
    } else if (priority <= least && ((name === START && isActiveGroup) || rule.fires)) {
      chosen = edge;
      least = priority;
    }
  }
  return chosen;
}

/** An "at end" transition waits until its fade would finish with the state. Any other is ready at once. */
export function isReady({ transition }: Rule, { name, timing }: Showing): boolean {
  const waits = transition.switchMode === SWITCH_AT_END && name !== START;
  return !waits || !isAbove(timing.remaining(transition.breakLoopAtEnd), Math.fround(transition.xfadeTime));
}
