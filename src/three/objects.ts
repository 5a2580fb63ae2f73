import type { Bone, Mesh, Object3D } from 'three';

/** The nodes that a converted model has besides the model's own. */
export const SKELETON = 'Skeleton3D';
export const PLAYER = 'AnimationPlayer';
export const TREE = 'AnimationTree';

/** The `source` of an asset that was made from a three.js model, and the name of its library. */
export const CONVERTED_MODEL = 'three.js model';

export type MorphMesh = Mesh & { morphTargetInfluences: number[] };

export function isBone(object: Object3D): boolean {
  return (object as Bone).isBone === true;
}

export function hasMorphs(object: Object3D): object is MorphMesh {
  return !!(object as Mesh).morphTargetInfluences?.length;
}

/** Parents first, without the object itself. */
export function descendants(object: Object3D): Object3D[] {
  const all: Object3D[] = [];
  object.traverse((one) => all.push(one));
  return all.slice(1);
}

/** A name for each object that a track's path can hold. The second `Arm` is `Arm#2`. */
export function uniqueNames(model: Object3D): Map<Object3D, string> {
  const uses = new Map([SKELETON, PLAYER, TREE].map((name) => [name, 1]));
  return new Map(
    descendants(model).map((object) => {
      const name = object.name.replace(/[.:/%#]/g, '_') || object.type;
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      return [object, use > 1 ? `${name}#${use}` : name];
    }),
  );
}

/** By index. A target with no name, which three.js numbers, is named as Godot names it. */
export function morphNames({ morphTargetInfluences, morphTargetDictionary = {} }: MorphMesh): string[] {
  const names = new Map(Object.entries(morphTargetDictionary).map(([name, index]) => [index, name]));
  return Array.from(morphTargetInfluences, (_, i) => {
    const name = names.get(i);
    return !name || name === `${i}` ? `morph_${i}` : name.replaceAll(':', '_');
  });
}
