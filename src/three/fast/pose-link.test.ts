import { Box3, Object3D, Raycaster, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { describe, expect, it } from 'vitest';
import { gaitClips } from '../../../samples/three/mannequin/gaits.ts';
import { createMannequin } from '../../../samples/three/mannequin/model.ts';
import { worldMatrices } from '../../../test/support/three.ts';
import { near } from '../../../test/support/weights.ts';
import { parseAsset } from '../../index.ts';
import { convertModel, ModelBinding } from '../index.ts';

const mannequin = createMannequin();
const asset = parseAsset(convertModel(mannequin, gaitClips()));

function running(fast: boolean) {
  const model = clone(mannequin);
  const binding = new ModelBinding(asset.instantiate(), model, { fast });
  const sword = new Object3D().translateZ(0.5);
  binding.object('Skeleton3D:handL').add(sword);
  binding.object('Skeleton3D:footR').attach(new Object3D());
  binding.scene.player().play('run');
  for (let frame = 0; frame < 3; frame++) {
    binding.update(0.1);
    model.translateX(1).rotateY(0.3).scale.set(1, 1.5, 2);
    model.updateMatrixWorld();
  }
  return { binding, model, sword, body: model.getObjectByName('Body') };
}

describe('the fast path gives what three.js works out from the bones', () => {
  it.each(
    Object.entries({
      'world matrices': ({ model }) => worldMatrices(model),
      "the GPU's matrices, before and after they move to a texture": ({ body: { skeleton } }) => {
        skeleton.update();
        const before = [...skeleton.boneMatrices];
        skeleton.computeBoneTexture();
        skeleton.boneMatrices.fill(0);
        skeleton.update();
        return [...before, ...skeleton.boneTexture.image.data, skeleton.boneTexture.version];
      },
      'an attachment, between two renders': ({ binding, model, sword }) => {
        binding.update(0.1);
        model.position.y = 4;
        return sword.getWorldPosition(new Vector3()).toArray();
      },
      'bounds and rays': ({ model, body }) => {
        const box = new Box3().setFromObject(model, true);
        const above = model
          .getObjectByName('head')
          .localToWorld(new Vector3(0.01, 0.17, 0.01))
          .setY(9);
        const [hit] = new Raycaster(above, new Vector3(0, -1, 0)).intersectObject(body);
        return [...box.min, ...box.max, hit.distance];
      },
      'the pose that is handed back': ({ binding, model, body: { skeleton } }) => {
        binding.dispose();
        model.getObjectByName('spine').rotateX(1);
        const matrices = worldMatrices(model);
        skeleton.update();
        return [...matrices, ...skeleton.boneMatrices];
      },
    }),
  )('%s', (_, read) => {
    expect(read(running(true))).toEqual(near(read(running(false)), 4));
  });
});
