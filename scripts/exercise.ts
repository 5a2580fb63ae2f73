import {
  AnimationNodeStateMachine,
  AnimationNodeTransition,
  AnimationPlayer,
  AnimationTree,
  type Scene,
} from '../src/index.ts';

export interface Pace {
  frames: number;
  delta: number;
  framesPerMove: number;
}

function movePlayer(player: AnimationPlayer, move: number): void {
  const clips = player.getAnimationList();
  if (clips.length > 0) player.play(clips[move % clips.length], 0.1);
}

function moveParameter(tree: AnimationTree, path: string, move: number): void {
  const slash = path.lastIndexOf('/');
  const [node, name] = [path.slice(0, slash), path.slice(slash + 1)];
  const [x, y] = [Math.cos(move), Math.sin(move)];
  if (node.endsWith('/conditions')) tree.set(path, x > 0);
  else if (name === 'blend_position') tree.set(path, Array.isArray(tree.get(path)) ? [x, y] : x);
  else if (name.endsWith('_amount')) tree.set(path, Math.abs(y));
  else if (name === 'request') tree.set(path, move % 4);
  else if (name === 'transition_request') {
    const transition = tree.getGraphNode(node, AnimationNodeTransition);
    if (transition.getInputCount() > 0) tree.set(path, transition.getInputName(move % transition.getInputCount()));
  } else if (name === 'playback') {
    const machine = tree.getGraphNode(node, AnimationNodeStateMachine);
    const states = machine.getNodeList().filter((state) => state !== 'Start' && state !== 'End');
    const isGrouped = machine.stateMachineType === AnimationNodeStateMachine.STATE_MACHINE_TYPE_GROUPED;
    if (states.length > 0 && !isGrouped) tree.playback(path).travel(states[move % states.length]);
  }
}

/** Plays a scene of which nothing is known, taking its mixers through their clips and states in turn. */
export function exercise(scene: Scene, { frames, delta, framesPerMove }: Pace): void {
  for (const mixer of scene.mixers) mixer.active = true;
  for (let frame = 0; frame < frames; frame++) {
    const move = frame / framesPerMove;
    for (const mixer of Number.isInteger(move) ? scene.mixers : []) {
      if (mixer instanceof AnimationPlayer) movePlayer(mixer, move);
      if (mixer instanceof AnimationTree) for (const path of mixer.getParameterList()) moveParameter(mixer, path, move);
    }
    scene.batch(() => {
      for (const mixer of scene.mixers) mixer.advance(delta);
    });
  }
}
