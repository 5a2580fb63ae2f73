import {
  AnimationNodeBlendSpace1D,
  AnimationNodeStateMachine,
  AnimationNodeStateMachineTransition,
  inertialFades,
  interruptibleFades,
  LevelOfDetail,
  limitEvents,
  type Scene,
  sheetLibrary,
  syncPhase,
} from '../../src/index.ts';

const machineOf = (scene: Scene): AnimationNodeStateMachine =>
  scene.tree().getGraphNode('parameters/Move', AnimationNodeStateMachine);

/** Each switches one feature on for the samples' converted runner. */
export const RUNNER_EXTRAS: Record<string, (scene: Scene) => unknown> = {
  'interruptible fades': (scene) => Object.assign(machineOf(scene), { crossfade: interruptibleFades() }),
  'inertial fades': (scene) => Object.assign(machineOf(scene), { crossfade: inertialFades() }),
  'a trigger from any state': (scene) => {
    const settings = { advanceMode: 2, advanceCondition: 'thrown', trigger: true, priority: 0, xfadeTime: 0.3 };
    machineOf(scene).addTransition('*', 'Air', new AnimationNodeStateMachineTransition(settings));
  },
  'a fade for teleports': (scene) => {
    const machine = machineOf(scene);
    machine.removeTransition('Ground', 'Air');
    machine.teleportTransition = new AnimationNodeStateMachineTransition({ xfadeTime: 0.2 });
  },
  'a phase': (scene) => syncPhase(scene.tree(), ['idle', 'run']),
  'an event policy': (scene) => limitEvents(scene.tree(), 'heaviest'),
  hysteresis: (scene) => {
    const space = scene.tree().getGraphNode('parameters/Move/Ground', AnimationNodeBlendSpace1D);
    Object.assign(space, { blendMode: 1, hysteresis: 0.3 });
  },
  'a flipbook': (scene) => {
    const tree = scene.tree();
    tree.addAnimationLibrary('sheet', sheetLibrary('Rig:cell', { blink: ['open', 'half', 'shut'] }));
    const space = tree.getGraphNode('parameters/Move/Air', AnimationNodeBlendSpace1D);
    Object.assign(space.getBlendPointNode(1), { animation: 'sheet/blink' });
  },
  'a level of detail': (scene) => {
    scene.detail = new LevelOfDetail({ updateInterval: 2, poseInterval: 2 });
  },
};
