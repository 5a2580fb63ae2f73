import { AnimationClip, NumberKeyframeTrack } from 'three';
import { bake, STANDING } from './mannequin/bake.ts';

export function gestureClips(): AnimationClip[] {
  const wave = bake('wave', 0.8, (time) => {
    const swing = Math.sin((2 * Math.PI * time) / 0.8);
    const handR: [number, number, number] = [-0.45 + 0.12 * swing, 1.8 + 0.04 * swing, 0.14];
    return { ...STANDING, handR, handL: [0.24, 1.02, 0.04], back: [0, 0, -5], head: [-4, 0, -5 + 2 * swing] };
  });
  return [
    wave,
    new AnimationClip('smile', 1, [new NumberKeyframeTrack('Face.morphTargetInfluences[smile]', [0], [1])]),
  ];
}
