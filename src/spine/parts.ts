import type { ConstraintKind, Core, ListName, PartData, SkeletonData } from './runtime.ts';

/** A bone, a slot or a constraint: what a filter can name. */
export interface SpinePart {
  readonly index: number;
  /** Its tracks' path: `.:head` for a bone, and `.:head:eyes` for a slot or constraint of that bone. */
  readonly path: string;
  readonly data: PartData;
  /** The bone that it is, hangs from, or constrains first. */
  readonly bone: PartData;
  /** Where a skeleton has it. */
  readonly list: ListName;
  readonly place: number;
}

export const PATH_PREFIX = '.:';

const CONSTRAINT_KINDS: readonly ConstraintKind[] = ['ik', 'transform', 'path', 'physics', 'slider'];

/** Colons divide a path. */
export function nameInPath({ name }: PartData): string {
  return name.replaceAll(':', '_');
}

/** The root bone comes first. */
export function listParts(skeleton: SkeletonData, core: Core): SpinePart[] {
  const parts: SpinePart[] = [];
  for (const list of new Set<ListName>(['bones', 'slots', ...CONSTRAINT_KINDS.map(core.constraintList)])) {
    for (const [place, data] of (skeleton[list] ?? []).entries()) {
      const bone = list === 'bones' ? data : (data.boneData ?? data.bones?.[0] ?? data.bone ?? skeleton.bones[0]);
      const path = PATH_PREFIX + [...new Set([bone, data])].map(nameInPath).join(':');
      parts.push({ index: parts.length, path, data, bone, list, place });
    }
  }
  return parts;
}
