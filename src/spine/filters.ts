import { UnknownNameError } from '../base/errors.ts';
import type { MixerExtension } from '../mixer/extension.ts';
import type { Graph } from '../tree/graph.ts';
import type { AnimationTree } from '../tree/tree.ts';
import { PATH_PREFIX } from './parts.ts';
import { rigFor, type SpineRig } from './rig.ts';
import type { PartData, SpineSkeletonData } from './runtime.ts';

function boneNamed({ data }: SpineRig, name: string): PartData {
  const bone = data.bones.find((other) => other.name === name);
  if (bone) return bone;
  throw new UnknownNameError(
    'bone',
    name,
    data.bones.map((other) => other.name),
  );
}

/**
 * The filter paths of the named bones and all below them, with their slots and constraints.
 *
 *     wave.filters = boneFilter(spine.skeleton.data, 'torso');
 */
export function boneFilter(skeleton: SpineSkeletonData, ...bones: string[]): string[] {
  const rig = rigFor(skeleton);
  const chosen = new Set(bones.map((name) => boneNamed(rig, name)));
  // Spine lists parents first.
  for (const bone of rig.data.bones) if (bone.parent && chosen.has(bone.parent)) chosen.add(bone);
  return rig.parts.filter(({ bone }) => chosen.has(bone)).map(({ path }) => path);
}

/** `UpperArm`, `upper_arm` and `upper-arm` are one name. */
function loosely(name: string): string {
  return name.toLowerCase().replace(/[\s_.:-]/g, '');
}

/** Extends the filters of a graph that was made in Godot, so that a path that names a bone covers Spine's bone too. */
export class FilterMatcher implements MixerExtension {
  readonly #rig: SpineRig;
  readonly #tree: AnimationTree;
  readonly #renamed: ReadonlyMap<string, PartData>;
  #matched: Graph | undefined;

  constructor(rig: SpineRig, tree: AnimationTree, renamed: ReadonlyMap<string, PartData>) {
    this.#rig = rig;
    this.#tree = tree;
    this.#renamed = renamed;
  }

  static resolve(rig: SpineRig, bones: Readonly<Record<string, string>>): Map<string, PartData> {
    return new Map(Object.entries(bones).map(([name, bone]) => [name, boneNamed(rig, bone)]));
  }

  /** Catches a graph that is set or edited later. */
  stepped(): void {
    if (this.#tree.graph !== this.#matched) this.match();
  }

  match(): void {
    const { graph } = this.#tree;
    for (const node of graph.descriptions.values()) {
      for (const path of node?.filterEnabled ? node.filters : []) {
        for (const added of this.#pathsFor(path, graph))
          if (!node?.isPathFiltered(added)) node?.setFilterPath(added, true);
      }
    }
    this.#matched = this.#tree.graph;
  }

  #pathsFor(path: string, graph: Graph): string[] {
    if (path.startsWith(PATH_PREFIX)) return [];
    const [node, subname = ''] = path.split(':');
    const bone = this.#find(subname) ?? this.#find(node.slice(node.lastIndexOf('/') + 1).replace('%', ''));
    if (!bone && !graph.program.targets.all.some((target) => target.path === path)) {
      graph.warn(`The filter path "${path}" names no bone of the Spine skeleton.`);
    }
    return this.#rig.parts.filter((part) => part.bone === bone).map((part) => part.path);
  }

  #find(name: string): PartData | undefined {
    const { bones } = this.#rig.data;
    const exact = this.#renamed.get(name) ?? bones.find((bone) => bone.name === name);
    return exact ?? bones.find((bone) => loosely(bone.name) === loosely(name));
  }
}
