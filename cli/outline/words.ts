/** Short phrases for parts of an outline, shared by the terminal, the diagram and the preview page. */
import { Resource, type Value } from '../../src/index.ts';
import type { GraphOutline, TransitionOutline } from './graph.ts';

export function describeValue(value: Value): string {
  if (typeof value === 'number') return `${Number(value.toPrecision(5))}`;
  if (typeof value !== 'object' || !value) return JSON.stringify(value);
  if (value instanceof Resource) return value.path;
  if (Array.isArray(value)) return `[${value.map(describeValue).join(', ')}]`;
  const pairs = [...(value as ReadonlyMap<Value, Value>)];
  return `{${pairs.map((pair) => pair.map(describeValue).join(': ')).join(', ')}}`;
}

export function describeCall(method: string, args: readonly Value[]): string {
  return `${method}(${args.map(describeValue).join(', ')})`;
}

/** As in `if moving, at end, 0.2 s`. Empty for one that only `travel` takes, at once. */
export function describeTransition({ advance, condition, expression, fade, switch: when }: TransitionOutline): string {
  const tests = [condition, condition && expression ? `(${expression})` : expression].filter(Boolean).join(' and ');
  const trigger = { auto: tests ? `if ${tests}` : 'auto', enabled: '', disabled: 'disabled' }[advance];
  return [trigger, when !== 'immediate' && when, fade > 0 && `${describeValue(fade)} s`].filter(Boolean).join(', ');
}

/** The clip that a graph node plays, or else its kind. */
export function describeNode({ type, animation }: GraphOutline): string {
  return animation ?? type;
}
