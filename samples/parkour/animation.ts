import { applyWeights, type Scene, type SceneActor, TransitionSM } from 'animtree';
import { STATES, type StateName } from './states.ts';

/** Poses the runner: cross-fades between states, and shows each clip at the time that it is told. It moves nothing. */
export class AnimationController {
  readonly #actor: SceneActor;
  readonly #machine: TransitionSM<[]>;
  /** The clip that each state last showed, which it goes on showing as it fades out. */
  readonly #shown = new Map<string, string>();
  readonly #playing = new Set<string>();

  constructor(scene: Scene) {
    const states = Object.entries(STATES);
    this.#actor = scene.actor();
    this.#machine = new TransitionSM({ rules: states.map(([to, { fadeIn }]) => ({ to, xfade: fadeIn })) });
    for (const [name, { clips }] of states)
      this.#machine.addState(name, () => ({ [this.#shown.get(name) ?? clips[0]]: 1 }));
  }

  update(delta: number, state: StateName, clip: string, time: number): void {
    this.#shown.set(state, clip);
    this.#machine.request(state);
    this.#machine.update(delta);
    applyWeights(this.#actor, this.#machine.weights(), this.#playing);
    this.#actor.control(clip).pose(time);
  }
}
