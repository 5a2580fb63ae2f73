import { basename, dirname, resolve } from 'node:path';
import { type AnimationMixer, AnimationPlayer, type AnimationTree, type Asset, type Scene } from 'animtree';
import { readCase } from '../../cli/trace/case.ts';
import { untag } from '../../cli/trace/channels.ts';
import type { Value } from '../../src/values/value.ts';
import { convertScene, inRepository, load } from '../suite/assets.ts';
import { type Godot, startGodot } from '../suite/godot.ts';

/** Copies start this many seconds apart, so that they do not all read the same keys. */
export const STAGGER = 0.0371;
/** A copy changes its clip or state once in so many frames. The copies take turns, so every frame has its share. */
const PERIOD = 30;

/** One mixer of a scene, and what a game does with it. */
export interface Plan {
  readonly name: string;
  readonly projectFolder: string;
  readonly scene: string;
  readonly mixer: string;
  readonly parameters: Readonly<Record<string, Value>>;
  /** The clips that a player plays one after another, with the seconds of the fade, or the states to travel to. */
  readonly changes?: { readonly names: readonly string[]; readonly fade?: number };
}

export interface Character {
  readonly scene: Scene;
  readonly mixer: AnimationMixer;
}

/** A case whose actions set the parameters of one tree, which then plays on steadily. */
function planOfCase(file: string): Plan {
  const { project, scene, mixers, actions } = readCase(file);
  const sets = actions.flatMap((action) => ('set' in action ? [[action.set.split(':')[1], untag(action.value)]] : []));
  return {
    name: basename(file, '.case.json'),
    projectFolder: resolve(dirname(file), project),
    scene,
    mixer: mixers[0],
    parameters: Object.fromEntries(sets),
  };
}

/** Our own steady workloads, and those of the case files on the command line. */
export function steadyPlans(): Plan[] {
  const own = ['rig3d', 'rig2d', 'sprite'].map((name) => inRepository(`bench/workloads/${name}.case.json`));
  return [...own, ...process.argv.slice(2)].map(planOfCase);
}

export class Workload {
  readonly plan: Plan;
  /** The asset's JSON. */
  readonly text: string;
  readonly #asset: Asset;

  constructor(plan: Plan) {
    this.plan = plan;
    this.text = convertScene(plan.projectFolder, plan.scene);
    this.#asset = load(this.text);
  }

  spawn(copy: number): Character {
    const scene = this.#asset.instantiate();
    const node = scene.node(this.plan.mixer);
    const mixer = scene.mixers.find((one) => one.node === node) as AnimationMixer;
    for (const other of scene.mixers) other.active = other === mixer;
    for (const [name, value] of Object.entries(this.plan.parameters)) (mixer as AnimationTree).set(name, value);
    mixer.advance(0);
    mixer.advance(copy * STAGGER);
    return { scene, mixer };
  }

  /** Makes a crowd, and gives what takes one frame of it. */
  crowd(copies: number): () => void {
    const mixers = Array.from({ length: copies }, (_, copy) => this.spawn(copy).mixer);
    const { changes } = this.plan;
    let frame = 0;
    return () => {
      for (let copy = frame % PERIOD; changes && copy < copies; copy += PERIOD) {
        const mixer = mixers[copy];
        const next = changes.names[(Math.floor(frame / PERIOD) + copy) % changes.names.length];
        if (mixer instanceof AnimationPlayer) mixer.play(next, changes.fade);
        else (mixer as AnimationTree).playback().travel(next);
      }
      frame++;
      for (let i = 0; i < copies; i++) mixers[i].advance(1 / 60);
    };
  }

  inGodot(copies: number): Godot {
    return startGodot({ script: 'crowd', ...this.plan, copies, stagger: STAGGER, period: PERIOD });
  }
}
