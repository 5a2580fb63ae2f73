import { AnimationPlayer, type Scene } from '../src/index.ts';

export interface Pace {
  frames: number;
  delta: number;
  framesPerMove: number;
}

function movePlayer(player: AnimationPlayer, move: number): void {
  const clips = player.getAnimationList();
  if (clips.length > 0) player.play(clips[move % clips.length], 0.1);
}

/** Plays a scene of which nothing is known, taking its mixers through their clips and states in turn. */
export function exercise(scene: Scene, { frames, delta, framesPerMove }: Pace): void {
  for (const mixer of scene.mixers) mixer.active = true;
  for (let frame = 0; frame < frames; frame++) {
    const move = frame / framesPerMove;
    for (const mixer of Number.isInteger(move) ? scene.mixers : []) {
      if (mixer instanceof AnimationPlayer) movePlayer(mixer, move);
    }
    scene.batch(() => {
      for (const mixer of scene.mixers) mixer.advance(delta);
    });
  }
}
