import { checkFinite, fail, UnknownNameError } from '../base/errors.ts';
import type { Value, ValueInput } from '../values/value.ts';

export type ParameterValue = number | boolean | readonly [number, number];
export type Access = 'write' | 'whole' | 'read';

/** A name of the game's for one or two of a graph's slots. */
export class Parameter {
  declare readonly name: string;
  declare readonly slot: number;
  declare readonly type: 'float' | 'int' | 'bool' | 'Vector2' | 'String';
  declare readonly isReadOnly: boolean;
  /** The values of a `String`. Its slot holds an index, or -1 for the empty name. */
  declare readonly choices: readonly string[];

  constructor(name: string, slot: number, initial: ParameterValue, access: Access, choices?: readonly string[]) {
    const plain = typeof initial === 'boolean' ? 'bool' : access === 'whole' ? 'int' : 'float';
    this.name = name;
    this.slot = slot;
    this.type = choices ? 'String' : typeof initial === 'object' ? 'Vector2' : plain;
    this.isReadOnly = access === 'read';
    this.choices = choices ?? [];
  }

  read(state: number[]): Value {
    const { type, slot } = this;
    if (type === 'Vector2') return [state[slot], state[slot + 1]];
    if (type === 'String') return this.choices[state[slot]] ?? '';
    return type === 'bool' ? state[slot] !== 0 : state[slot];
  }

  /** Flags and numbers stand for each other. */
  write(state: number[], value: ValueInput): void {
    const { type, slot, name } = this;
    if (type === 'Vector2') {
      const vector = value as Partial<{ 0: number; 1: number; x: number; y: number }> | null;
      const x = Math.fround(vector?.[0] ?? vector?.x ?? Number.NaN);
      const y = Math.fround(vector?.[1] ?? vector?.y ?? Number.NaN);
      if (!Number.isFinite(x + y)) fail(`"${name}" takes two finite numbers, as [x, y] or { x, y }.`);
      state[slot] = x;
      state[slot + 1] = y;
    } else if (type === 'String') {
      const index = this.choices.indexOf(value as string);
      if (index < 0 && value !== '') throw new UnknownNameError(`input for "${name}" named`, `${value}`, this.choices);
      state[slot] = index;
    } else {
      if (typeof value !== 'number' && typeof value !== 'boolean') fail(`"${name}" takes a number or a flag.`);
      if (!Number.isFinite(Math.fround(+value))) checkFinite(`"${name}"`, Math.fround(+value));
      state[slot] = type === 'float' ? +value : type === 'int' ? Math.trunc(+value) : +!!value;
    }
  }
}
