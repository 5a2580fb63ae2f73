import { expect, it } from 'vitest';
import { Animation, AnimationNodeOneShot, AnimationNodeStateMachineTransition, LevelOfDetail } from '../index.ts';

it('keeps the default of a setting that is undefined', () => {
  expect(new Animation({ length: undefined }).length).toBe(1);
  expect(new AnimationNodeOneShot({ fadeinTime: undefined, fadeoutTime: 2 })).toMatchObject({
    fadeinTime: 0,
    fadeoutTime: 2,
  });
  expect(new AnimationNodeStateMachineTransition({ reset: undefined }).reset).toBe(true);
  expect(new LevelOfDetail({ poseInterval: undefined }).poseInterval).toBe(1);
});
