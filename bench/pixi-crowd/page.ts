/**
 * Both sides advance every character by a frame, and leave its skinned vertices ready for Pixi's batcher. Neither
 * draws. They take turns.
 */
import { Spine } from '@esotericsoftware/spine-pixi-v8';
import { Container } from 'pixi.js';
import type { Case } from '../../cli/trace/case.ts';
import { loadForCase, Recording } from '../../cli/trace/recording.ts';
import { bonesOf } from '../../src/behaviours/skeleton.ts';
import type { Animation, Scene } from '../../src/index.ts';
import { SceneView } from '../../src/pixi/index.ts';
import { CLIP, spineTwin } from './spine-twin.ts';

interface Result {
  bones: number;
  vertices: number;
  /** Milliseconds for a frame. */
  animtree: number;
  spine: number;
}

declare global {
  function race(request: { asset: string; testCase: Case; count: number }): Result;
}

const STEP = 1 / 60;
const [ROUNDS, FRAMES_A_ROUND, SQUAD] = [120, 10, 50];

function heaviestClip(scene: Scene): Animation {
  const clips: { animation: Animation; weight: number }[] = [];
  for (const mixer of scene.mixers) {
    mixer.extend({
      stepped({ items, count }) {
        for (const { clip, weight } of items.slice(0, count)) clips.push({ animation: clip.animation, weight });
      },
    });
  }
  scene.advance(STEP);
  return clips.sort((a, b) => b.weight - a.weight)[0].animation;
}

/** Times a frame a squad at a time, and keeps each squad's best, so that other work on the machine counts for little. */
class Stopwatch<Character> {
  readonly #squads: { characters: Character[]; best: number }[] = [];
  readonly #update: (character: Character) => void;

  constructor(characters: Character[], update: (character: Character) => void) {
    this.#update = update;
    for (let i = 0; i < characters.length; i += SQUAD) {
      this.#squads.push({ characters: characters.slice(i, i + SQUAD), best: Infinity });
    }
  }

  get frameTime(): number {
    return this.#squads.reduce((sum, { best }) => sum + best, 0);
  }

  takeFrame(): void {
    for (const squad of this.#squads) {
      const start = performance.now();
      for (const character of squad.characters) this.#update(character);
      squad.best = Math.min(squad.best, performance.now() - start);
    }
  }
}

globalThis.race = ({ asset: text, testCase, count }) => {
  const asset = loadForCase(text, testCase, () => {});
  const startScene = (): Scene => {
    const recording = new Recording(asset, { ...testCase, watch: [] }, console.warn);
    recording.play(0, 60);
    return recording.scene;
  };
  const { nodes } = asset.template;
  const [skeleton] = nodes.filter((node) => node.isClass('Skeleton2D'));
  const polygons = nodes.filter((node) => node.isClass('Polygon2D') && node.get('skeleton'));
  const { data, vertices } = spineTwin(skeleton, bonesOf(skeleton), polygons, heaviestClip(startScene()));

  const stage = new Container({ isRenderGroup: true });
  const phases = Array.from({ length: count }, (_, i) => i / count);
  const views = phases.map((phase) => {
    const view = stage.addChild(new SceneView({ scene: startScene(), autoUpdate: false }));
    view.update(phase);
    return view;
  });
  const spines = phases.map((phase) => {
    const spine = stage.addChild(new Spine({ skeletonData: data, autoUpdate: false }));
    spine.state.setAnimation(0, CLIP, true);
    spine.update(phase);
    return spine;
  });

  const ours = new Stopwatch(views, function updateView(view) {
    view.update(STEP);
  });
  const theirs = new Stopwatch(spines, function updateSpine(spine) {
    spine.update(STEP);
    // Spine puts its skinning off until it is drawn.
    spine._validateAndTransformAttachments();
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const side of [ours, theirs]) for (let frame = 0; frame < FRAMES_A_ROUND; frame++) side.takeFrame();
  }
  const outlines = (): string[] => [views[0].getBounds().toString(), spines[0].getBounds().toString()];
  const before = outlines();
  ours.takeFrame();
  theirs.takeFrame();
  if (outlines().some((outline, i) => outline === before[i])) throw new Error('One side stands still.');
  return { bones: bonesOf(skeleton).length, vertices, animtree: ours.frameTime, spine: theirs.frameTime };
};
