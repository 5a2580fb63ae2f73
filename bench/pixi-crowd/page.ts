/**
 * A frame advances every character and has Pixi render the stage, as far as the upload of its vertices. Only the draw
 * calls are left out.
 */
import { Spine } from '@esotericsoftware/spine-pixi-v8';
import { Container, WebGLRenderer } from 'pixi.js';
import type { Case } from '../../cli/trace/case.ts';
import { loadForCase, Recording } from '../../cli/trace/recording.ts';
import { bonesOf } from '../../src/behaviours/skeleton.ts';
import type { Animation, Scene } from '../../src/index.ts';
import { SceneView } from '../../src/pixi/index.ts';
import { CLIP, spineTwin } from './spine-twin.ts';

export type Crowd = 'Spine' | 'animtree' | 'animtree, off screen' | 'animtree, standing still' | 'animtree, not shown';

declare global {
  function gatherCrowds(request: { asset: string; testCase: Case; count: number }): Promise<{
    bones: number;
    vertices: number;
  }>;
  function takeFrames(side: Crowd, frames: number): void;
}

const STEP = 1 / 60;
const SIZE = 256;

const renderer = new WebGLRenderer();
const crowds = new Map<Crowd, Container<Spine | SceneView>>();
/** Scenes that are advanced, and whose views are left alone. */
const unshown: Scene[] = [];
/** How many vertices the latest frame would have drawn. */
let drawn = 0;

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

globalThis.gatherCrowds = async ({ asset: text, testCase, count }) => {
  await renderer.init({ width: SIZE, height: SIZE });
  renderer.gl.drawElements = (_mode, vertices) => {
    drawn += vertices;
  };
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

  const createView = (): SceneView => new SceneView({ scene: startScene(), autoUpdate: false });
  const createSpine = (): Spine => {
    const spine = new Spine({ skeletonData: data, autoUpdate: false });
    spine.state.setAnimation(0, CLIP, true);
    return spine;
  };
  const gather = (side: Crowd, create: () => Spine | SceneView, x: number): void => {
    const stage = new Container<Spine | SceneView>();
    for (let i = 0; i < count; i++) {
      const character = stage.addChild(create());
      character.position.set(x, SIZE / 2);
      character.update(i / count);
    }
    crowds.set(side, stage);
  };
  gather('Spine', createSpine, SIZE / 2);
  gather('animtree', createView, SIZE / 2);
  gather('animtree, off screen', createView, SIZE * 20);
  unshown.push(...Array.from({ length: count }, () => createView().scene));
  crowds.set('animtree, standing still', crowds.get('animtree') as Container<SceneView>);

  const outcomes = (['Spine', 'animtree'] as const).map((side) => {
    const outline = (): string => `${crowds.get(side)?.children[0].getBounds()}`;
    const before = outline();
    takeFrames(side, 1);
    return outline() !== before && drawn;
  });
  if (!outcomes[0] || outcomes[0] !== outcomes[1]) throw new Error(`The two do not move and draw alike: ${outcomes}`);
  return { bones: bonesOf(skeleton).length, vertices };
};

// Each side has a loop of its own, as it would in a game, so that neither slows the calls of the other.
function advanceSpines(spines: readonly Spine[]): void {
  for (let i = 0; i < spines.length; i++) spines[i].update(STEP);
}

function advanceViews(views: readonly SceneView[]): void {
  for (let i = 0; i < views.length; i++) views[i].update(STEP);
}

function advanceScenes(scenes: readonly Scene[]): void {
  for (let i = 0; i < scenes.length; i++) scenes[i].advance(STEP);
}

globalThis.takeFrames = (side, frames) => {
  const stage = crowds.get(side) as Container;
  for (let frame = 0; frame < frames; frame++) {
    if (side === 'Spine') advanceSpines(stage.children as Spine[]);
    else if (side === 'animtree, not shown') advanceScenes(unshown);
    else if (side !== 'animtree, standing still') advanceViews(stage.children as SceneView[]);
    drawn = 0;
    if (stage) renderer.render(stage);
  }
};
