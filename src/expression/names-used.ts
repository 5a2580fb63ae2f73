/** What an expression asks of the game, for tools. The runtime does not import this. */

import { builtInFunction, constants, containerMethods, vectorConstant, vectorMethods } from './built-ins.ts';
import { parse, type Syntax } from './parse.ts';
import { lookUp } from './values.ts';

export interface NameStep {
  /** As the expression spells it. */
  readonly name: string;
  readonly isCall: boolean;
  /** A call of a method that Godot's vectors, strings, arrays or dictionaries have, so the game need not supply it. */
  readonly isBuiltIn: boolean;
}

export interface UsedName {
  /** The chain without arguments, as in `get_parent().busy` and `self["parameters/a/b"]`. */
  readonly text: string;
  /** From the game's object outwards. A computed index, as in `slots[i].ready`, ends the chain before it. */
  readonly steps: readonly NameStep[];
}

/** The steps from the game's object to this value, if it is reached by names alone. */
export function stepsTo([kind, name, ...operands]: Syntax): NameStep[] | undefined {
  const isCall = kind === 'function' || kind === 'method';
  let before: NameStep[] | undefined;
  if (kind === 'name' && name === 'self') return [];
  if (kind === 'member' && vectorConstant(operands[0][1], name)) return undefined;
  if (kind === 'name' && lookUp(constants, name) === undefined) before = [];
  if (kind === 'function' && !builtInFunction(name)) before = [];
  if (kind === 'member' || kind === 'method') before = stepsTo(operands[0]);
  if (!before) return undefined;
  const isBuiltIn = isCall && before.length > 0 && !!(lookUp(vectorMethods, name) ?? lookUp(containerMethods, name));
  return [...before, { name, isCall, isBuiltIn }];
}

export function spell(steps: NameStep[]): string {
  return steps.reduce((text, { name, isCall }) => {
    if (!/^[\p{IDS}_]\p{IDC}*$/u.test(name)) return `${text || 'self'}[${JSON.stringify(name)}]`;
    return `${text && `${text}.`}${name}${isCall ? '()' : ''}`;
  }, '');
}

/** The longest chains of variables, members and calls in `source`, each once, in order. Bad syntax throws. */
export function namesUsed(source: string): UsedName[] {
  const found = new Map<string, UsedName>();

  function visit(syntax: Syntax, isInChain: boolean): void {
    const [kind, name, ...operands] = syntax;
    if (kind === 'member' && vectorConstant(operands[0][1], name)) return;
    const steps = stepsTo(syntax);
    if (steps?.length && !isInChain) found.set(spell(steps), { text: spell(steps), steps });
    for (const [i, operand] of operands.entries()) visit(operand, !!steps && i === 0 && kind !== 'function');
  }

  visit(parse(source), false);
  return [...found.values()];
}
