import { readFileSync } from 'node:fs';
import type { Object3D } from 'three';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { fixturePath } from './projects.ts';

/** The importer's test model, with its awkward names, as three.js loads it. */
export function loadRig(): Promise<GLTF> {
  return new GLTFLoader().parseAsync(new Uint8Array(readFileSync(fixturePath('gltf/rig.glb'))).buffer, '');
}

/** Those of the model and of everything in it, in one list. */
export function worldMatrices(model: Object3D): number[] {
  const numbers: number[] = [];
  model.updateMatrixWorld();
  model.traverse(({ matrixWorld }) => numbers.push(...matrixWorld.elements));
  return numbers;
}
