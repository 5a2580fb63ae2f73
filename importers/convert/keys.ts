/** The keys of each kind of track. Each reader gives `undefined` for keys that Godot would refuse too. */
import type { TrackJson } from '../../src/format/clip-schema.ts';
import { isNear } from '../../src/values/approx.ts';
import type { Variant } from '../resource.ts';
import { asArray, asMap, asNumber, asReference, asText } from '../variant.ts';
import type { Context } from './context.ts';
import { Fields, finiteSingles } from './fields.ts';
import { defined } from './json.ts';
import { chunks, typeName } from './values.ts';

type StoredTrack<Type> = Extract<TrackJson, { type: Type }>;

export interface ConvertedKeys<Value = unknown> {
  times: number[];
  transitions?: number[];
  values: Value[];
  updateMode?: number;
  /** One for each key of a value track. */
  valueTypes?: string[];
}

type KeyReader = (stored: Variant, track: Fields, context: Context) => ConvertedKeys | undefined;

/** Each vector becomes a list of its own, which takes the memory of several numbers. */
const LIST_WEIGHT = 6;
const [DISCRETE, CAPTURE] = [1, 2];

/** 3D keys lie in one flat array, each as its time, its easing and its `size` components. */
function packedKeys(size: number): KeyReader {
  return (stored, _track, context) => {
    const numbers = finiteSingles(stored);
    if (!numbers || numbers.length % (size + 2) !== 0) return undefined;
    context.spend(numbers.length + (size > 1 ? (LIST_WEIGHT * numbers.length) / (size + 2) : 0));
    const keys = { times: [] as number[], transitions: [] as number[], values: [] as (number | number[])[] };
    for (let at = 0; at < numbers.length; at += size + 2) {
      keys.times.push(numbers[at]);
      keys.transitions.push(numbers[at + 1]);
      keys.values.push(size === 1 ? numbers[at + 2] : numbers.slice(at + 2, at + 2 + size));
    }
    return keys;
  };
}

/** Other keys lie in a Dictionary of parallel lists. */
function listedKeys<Value>(stored: Variant, values: Value[] | undefined): ConvertedKeys<Value> | undefined {
  const times = values && finiteSingles(asMap(stored)?.get('times'), values.length);
  return times && { times, values };
}

function listOf(stored: Variant, name: string): Variant[] | undefined {
  return asArray(asMap(stored)?.get(name));
}

const valueKeys: KeyReader = (stored, _track, context) => {
  const keys = listedKeys(stored, listOf(stored, 'values'));
  if (!keys) return undefined;
  // Godot 3 numbered capture 3. Godot 4 keeps that number, and plays it as continuous.
  const update = asNumber(asMap(stored)?.get('update'));
  return {
    times: keys.times,
    transitions: finiteSingles(asMap(stored)?.get('transitions'), keys.times.length),
    values: keys.values.map((value) => context.value(value)),
    updateMode: update === DISCRETE || update === CAPTURE ? update : undefined,
    valueTypes: keys.values.map(typeName),
  };
};

/** In order of time. Of two that are all but simultaneous only the one stored last remains, as in Godot. */
export function inserted<Item extends { time: number }>(items: Item[]): Item[] {
  const kept: { item: Item; index: number }[] = [];
  for (const next of items.map((item, index) => ({ item, index })).sort((a, b) => a.item.time - b.item.time)) {
    const last = kept.at(-1);
    if (!last || !isNear(last.item.time, next.item.time)) kept.push(next);
    else if (next.index > last.index) kept[kept.length - 1] = next;
  }
  return kept.map(({ item }) => item);
}

const methodKeys: KeyReader = (stored, track, context) => {
  const keys = listedKeys(stored, listOf(stored, 'values'));
  if (!keys) return undefined;
  const calls = keys.values.flatMap((value, i) => {
    const [method, args] = [asText(asMap(value)?.get('method')), listOf(value, 'args')];
    if (method !== undefined && args) return { time: keys.times[i], method, args };
    track.warn(`the method key at ${keys.times[i]} s of "${track.text('path')}" is malformed, and is left out.`);
    return [];
  });
  const kept = inserted(calls);
  return {
    times: kept.map(({ time }) => time),
    values: kept.map(({ method, args }) => ({ method, args: args.map((arg) => context.value(arg)) })),
  };
};

const bezierKeys: KeyReader = (stored) => {
  const numbers = finiteSingles(asMap(stored)?.get('points'));
  const points = numbers && chunks(numbers, 5);
  return listedKeys(
    stored,
    points?.map(([value, inX, inY, outX, outY]) => ({ value, inHandle: [inX, inY], outHandle: [outX, outY] })),
  );
};

const audioKeys: KeyReader = (stored, { place }, context) => {
  const sounds = listOf(stored, 'clips')?.map((clip): StoredTrack<'audio'>['values'][number] => {
    const fields = new Fields({ properties: asMap(clip) ?? new Map(), place }, context.warn);
    const stream = asReference(fields.get('stream'));
    return defined({
      stream: stream ? context.keep(stream) : null,
      startOffset: fields.single('start_offset'),
      endOffset: fields.single('end_offset'),
    });
  });
  return listedKeys(stored, sounds);
};

const animationKeys: KeyReader = (stored) => {
  const names = listOf(stored, 'clips')?.map((name) => asText(name) ?? '');
  return listedKeys(stored, names);
};

export const KEY_READERS = new Map<string, KeyReader>([
  ['value', valueKeys],
  ['position_3d', packedKeys(3)],
  ['rotation_3d', packedKeys(4)],
  ['scale_3d', packedKeys(3)],
  ['blend_shape', packedKeys(1)],
  ['method', methodKeys],
  ['bezier', bezierKeys],
  ['audio', audioKeys],
  ['animation', animationKeys],
]);
