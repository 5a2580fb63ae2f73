import type { Machine } from './machine.ts';
import { START } from './state-graph.ts';

/** One machine's part of an address such as `Combat/Melee/Swing`, which leads through groups. */
export interface AddressPart {
  readonly machine: Machine;
  readonly state: string;
}

/** `undefined` if there is no such address. One that ends at a group goes on to the group's first state. */
export function resolveAddress(root: Machine, address: string): AddressPart[] | undefined {
  const names = address.split('/');
  const parts: AddressPart[] = [];
  let machine: Machine | undefined = root;
  for (const state of names) {
    if (!machine?.graph.states.has(state)) return undefined;
    parts.push({ machine, state });
    machine = machine.group(state);
    const first = parts.length === names.length && !root.isGrouped && machine?.graph.states.get(START)?.edges[0];
    if (first) names.push(first.to.name);
  }
  return parts;
}

export function allAddresses({ graph }: Machine): string[] {
  return [...graph.states.values()].flatMap(({ name, group }) => [
    name,
    ...(group ? allAddresses(group).map((inner) => `${name}/${inner}`) : []),
  ]);
}
