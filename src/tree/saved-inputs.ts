import { type Archive, isNames } from '../base/archive.ts';
import { FormatError } from '../base/errors.ts';
import type { Graph } from './graph.ts';

/**
 * A Transition's slots hold the indices of its inputs. A snapshot keeps their names too, so that it still means the same
 * inputs after others have been added or moved.
 */
export function serializeInputs(archive: Archive, { inputSlots }: Graph, state: number[]): void {
  if (inputSlots.length === 0 || !archive.has('inputs')) return;
  archive.open('inputs');
  for (let i = 0; i < inputSlots.length; i++) {
    const { path, names, slots } = inputSlots[i];
    const saved = archive.has(path) ? archive.value(path, names, isNames) : names;
    for (let j = 0; saved !== names && j < slots.length; j++) {
      const name = saved[state[slots[j]]];
      if (name === undefined || name === names[state[slots[j]]]) continue;
      if (!names.includes(name)) throw new FormatError('$.state', `"${path}" no longer has the input "${name}".`);
      state[slots[j]] = names.indexOf(name);
    }
  }
  archive.close();
}
