import { type Key, sampleKeys } from '../../importers/keys.ts';
import type { ResourceFile, StoredProperties, StoredResource, Variant } from '../../importers/resource.ts';
import { asArray, asMap, asNumber, asNumbers, asReference, asText } from '../../importers/variant.ts';

const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];
const WIDTHS: Record<string, number> = { position_3d: 3, rotation_3d: 4, scale_3d: 3, blend_shape: 1 };

/** What a model's scene holds that animation depends on, each fact as text or numbers under a name. */
function describe(file: ResourceFile): Map<string, string | number[]> {
  const facts = new Map<string, string | number[]>();
  const follow = (value: Variant | undefined): StoredResource | undefined =>
    file.subResources.get(asReference(value)?.id ?? '');
  let library = file.scene ? undefined : file.main;
  for (const [order, { name, parent, type, properties }] of (file.scene?.nodes ?? []).entries()) {
    const path = `${parent ?? ''}/${name}`;
    facts.set(path, `${type}, number ${order}`);
    facts.set(`${path} transform`, asNumbers(properties.get('transform')) ?? IDENTITY);
    facts.set(
      `${path} shapes`,
      String(asArray(follow(properties.get('mesh'))?.properties.get('_blend_shape_names')) ?? ''),
    );
    for (const [property, value] of properties) {
      if (!/^bone_name$|^bones\/\d+\/(name|parent|rest|position|rotation|scale)$/.test(property)) continue;
      facts.set(`${path} ${property}`, asText(value) ?? asNumbers(value) ?? [asNumber(value) ?? 0]);
    }
    library ??= follow(properties.get('libraries/'));
  }
  for (const [name, clip] of asMap(library?.properties.get('_data')) ?? []) {
    for (const [fact, value] of describeClip(follow(clip)?.properties ?? new Map()))
      facts.set(`${name} ${fact}`, value);
  }
  return facts;
}

function* describeClip(clip: StoredProperties): Generator<[string, number[]]> {
  const length = asNumber(clip.get('length')) ?? 1;
  yield ['length and loop', [length, asNumber(clip.get('loop_mode')) ?? 0]];
  for (let index = 0; clip.has(`tracks/${index}/type`); index++) {
    const field = (name: string): Variant | undefined => clip.get(`tracks/${index}/${name}`);
    const type = asText(field('type')) ?? '';
    const track = `${asText(field('path'))} ${type}`;
    const numbers = asNumbers(field('keys')) ?? [];
    const keys: Key[] = [];
    for (let at = 0; at < numbers.length; at += 2 + WIDTHS[type]) {
      keys.push({ time: numbers[at], value: numbers.slice(at + 2, at + 2 + WIDTHS[type]) });
    }
    yield [`${track} interpolation`, [asNumber(field('interp')) ?? 1]];
    for (let step = 0; step <= 40; step++) yield [`${track} at ${step}/40`, sampleKeys(keys, (length * step) / 40)];
  }
}

/** Where two readings of one model differ. Numbers may differ by `tolerance`, and quaternions in sign. */
export function compareModels(ours: ResourceFile, godots: ResourceFile, tolerance: number): string[] {
  const [a, b] = [describe(ours), describe(godots)];
  const agree = (x: unknown, y: unknown): boolean => {
    if (!Array.isArray(x) || !Array.isArray(y)) return x === y;
    const isNear = (sign: number): boolean =>
      x.every((number, index) => Math.abs(number * sign - y[index]) <= tolerance * Math.max(1, Math.abs(number)));
    return isNear(1) || (x.length === 4 && isNear(-1));
  };
  return [...new Set([...a.keys(), ...b.keys()])]
    .filter((fact) => !agree(a.get(fact), b.get(fact)))
    .map((fact) => `${fact}: ${a.get(fact)} here, ${b.get(fact)} in Godot`);
}
