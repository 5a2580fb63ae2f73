/** The two rigs in other libraries: the same keys, three clips at the same weights, and only the local pose. */
import { AnimationState, AnimationStateData, Skeleton, SkeletonJson } from '@esotericsoftware/spine-core';
import { AnimationClip, AnimationMixer, Bone, Object3D, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three';
import type { AssetJson } from '../../src/index.ts';
import { STAGGER, type Workload } from './workload.ts';

const WEIGHTS = [0.5, 0.3, 0.2];

/** Makes a crowd, and returns what advances it by a frame. */
type Rival = (workload: Workload, copies: number) => () => void;

function clipsOf({ text }: Workload): NonNullable<AssetJson['clips']>[string][] {
  return Object.values((JSON.parse(text) as AssetJson).clips ?? {}).filter((clip) => clip.length > 0.01);
}

const inThree: Rival = (workload, copies) => {
  const sources = clipsOf(workload);
  const boneOf = (path: string): string => path.split(':')[1];
  const clips = sources.map(({ length, tracks }, i) => {
    const converted = tracks.map(({ type, path, times, values }) => {
      const lanes = values.flat() as number[];
      return type === 'rotation_3d'
        ? new QuaternionKeyframeTrack(`${boneOf(path)}.quaternion`, times, lanes)
        : new VectorKeyframeTrack(`${boneOf(path)}.${type.replace('_3d', '')}`, times, lanes);
    });
    return new AnimationClip(`${i}`, length, converted);
  });
  const names = new Set(sources[0].tracks.map(({ path }) => boneOf(path)));
  const mixers = Array.from({ length: copies }, (_, copy) => {
    const mixer = new AnimationMixer(
      new Object3D().add(...[...names].map((name) => Object.assign(new Bone(), { name }))),
    );
    for (const [i, clip] of clips.entries()) mixer.clipAction(clip).setEffectiveWeight(WEIGHTS[i]).play();
    return mixer.update(copy * STAGGER);
  });
  return () => {
    for (const mixer of mixers) mixer.update(1 / 60);
  };
};

const inSpine: Rival = (workload, copies) => {
  const sources = clipsOf(workload);
  const animations = sources.map(({ tracks }) => {
    const bones: Record<string, Record<string, object[]>> = {};
    for (const { path, times, values } of tracks) {
      const [bone, property] = path.split(':');
      bones[bone] ??= {};
      bones[bone][property === 'position' ? 'translate' : 'rotate'] = times.map((time, key) => {
        const [x, y] = [values[key]].flat() as number[];
        return { time, x, y, value: (x * 180) / Math.PI };
      });
    }
    return { bones };
  });
  const data = new SkeletonJson(undefined as never).readSkeletonData({
    bones: Object.keys(animations[0].bones).map((name) => ({ name })),
    animations: { ...animations },
  });
  const crowd = Array.from({ length: copies }, (_, copy) => {
    const state = new AnimationState(new AnimationStateData(data));
    for (const [i, weight] of WEIGHTS.entries()) state.setAnimation(i, `${i}`, true).alpha = i === 0 ? 1 : weight;
    state.update(copy * STAGGER);
    return { state, skeleton: new Skeleton(data) };
  });
  return () => {
    for (const { state, skeleton } of crowd) {
      state.update(1 / 60);
      state.apply(skeleton);
    }
  };
};

/** By the name of the workload. */
export const RIVALS: Readonly<Record<string, { name: string; crowd: Rival } | undefined>> = {
  rig3d: { name: 'three.js', crowd: inThree },
  rig2d: { name: 'spine-core', crowd: inSpine },
};
