import { describe, expect, it } from 'vitest';
import { aboutZ, clipOf } from '../../test/support/clips.ts';
import { near } from '../../test/support/weights.ts';
import { createScene } from '../index.ts';
import {
  blendPoses,
  inverseBindMatrices,
  localToModel,
  restPose,
  samplePose,
  skeletonOf,
  skinningMatrices,
} from './index.ts';

const joint = (x, degrees = 0, scale = 1) => ({
  position: [x, 0, 0],
  rotation: aboutZ(degrees),
  scale: [scale, scale, scale],
});
const flat = (rotation) => ({ position: [0, 0], rotation, scale: [1, 1] });
const arm = [
  { name: 'hand', parent: 1, rest: joint(2) },
  { name: 'shoulder', parent: -1, rest: joint(1) },
];
const one = [{ name: 'only', parent: -1, rest: joint(100) }];
const layers = (...pairs) => pairs.map(([pose, weight]) => ({ pose: [pose], weight }));

describe('blendPoses', () => {
  it('takes the weighted mean of any number of layers', () => {
    const [{ position, rotation, scale }] = blendPoses(
      one,
      layers([joint(0, 0, 1), 1], [joint(4, 40, 2), 1], [joint(8, 100, 4), 2], [joint(9), -1]),
    );
    expect([position, rotation, scale]).toEqual([near([5, 0, 0]), near(aboutZ(60)), near([2.75, 2.75, 2.75])]);
  });

  it('turns the short way, in 3D and in 2D', () => {
    expect(blendPoses(one, layers([joint(0, 170), 1], [joint(0, -170), 1]))[0].rotation).toEqual(near(aboutZ(180)));
    const skeleton = [{ name: 'only', parent: -1, rest: flat(0) }];
    expect(blendPoses(skeleton, layers([flat(3), 1], [flat(-3), 1]))).toEqual([flat(expect.closeTo(Math.PI))]);
  });

  it('falls back to rest under the threshold, joint by joint', () => {
    const pose = [joint(10), joint(10)];
    const xs = (layer, threshold?) =>
      blendPoses(arm, [{ pose, ...layer }], { threshold }).map(({ position }) => position[0]);
    expect(xs({ weight: 0.1 })).toEqual([10, 10]);
    expect(xs({ weight: 0.05 })).toEqual([6, 5.5]);
    expect(xs({ weight: 1, jointWeights: [1, 0] }, 0)).toEqual([10, 1]);
  });

  it('refuses what does not fit', () => {
    const pose = restPose(arm);
    expect(() => blendPoses(one, [{ pose, weight: 1 }])).toThrow('A pose has 2 joints, and its skeleton 1');
    expect(() => blendPoses(arm, [{ pose, weight: Number.NaN }])).toThrow('finite');
    expect(() => blendPoses(arm, [{ pose, weight: 1 }], { out: pose })).toThrow('into one of themselves');
  });
});

describe('samplePose', () => {
  it('samples bones at a wrapped time, leaves the others at rest, and follows edits', () => {
    const bones = arm.map((bone) => ({ ...bone, pose: bone.rest }));
    const skeleton = skeletonOf(createScene([{ path: 'Rig', type: 'Skeleton3D', bones }]).node('Rig'));
    const clip = clipOf(2, 1, { 'Rig:shoulder@rotation': [aboutZ(0), aboutZ(80)] });
    expect(samplePose(skeleton, clip, 2.5)).toEqual([joint(2), { ...joint(1), rotation: near(aboutZ(20)) }]);
    clip.trackSetPath(0, 'Rig:hand');
    expect(samplePose(skeleton, clip, 0.5)[0].rotation).toEqual(near(aboutZ(20)));
    clip.trackSetPath(0, 'Rig:tail');
    expect(() => samplePose(skeleton, clip, 0)).toThrow('such as "Rig:tail"');
  });

  it('samples 2D nodes, and their matrices lie in the plane', () => {
    const scene = createScene([
      { path: 'Hip', type: 'Node2D' },
      { path: 'Hip/Foot', type: 'Node2D', properties: { position: [3, 0] } },
    ]);
    const skeleton = skeletonOf(scene.node('Hip'));
    const pose = samplePose(
      skeleton,
      clipOf(1, 0, { 'Hip:rotation': [0, Math.PI], 'Hip/Foot:position:y': [0, 2] }),
      0.5,
    );
    expect([...localToModel(skeleton, pose).subarray(28, 31)]).toEqual(near([-1, 3, 0]));
  });
});

describe('matrices', () => {
  it('lead from local poses to model space and to the skin', () => {
    const model = localToModel(arm, [joint(2), joint(1, 90, 2)]);
    expect([...model.subarray(0, 16)]).toEqual(near([0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 4, 0, 1]));
    // A vertex that was bound 1 beyond the hand, at x = 4, is now 2 beyond it, straight up.
    const skin = skinningMatrices(model, inverseBindMatrices(arm));
    expect([0, 1, 2].map((row) => skin[row] * 4 + skin[12 + row])).toEqual(near([1, 6, 0]));
  });

  it('refuse a loop of parents and too little room', () => {
    expect(() => inverseBindMatrices([{ ...one[0], parent: 0 }])).toThrow('"only" leads to no root');
    expect(() => localToModel(arm, restPose(arm), new Float32Array(16))).toThrow('need 32 numbers');
  });
});
