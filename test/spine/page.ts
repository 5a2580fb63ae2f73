/** Runs in the browser. The test bundles it once with each Spine package. */
import * as runtime from '@esotericsoftware/spine-pixi-v8';
import { Application, Container, Texture, Ticker, VERSION } from 'pixi.js';
import {
  AnimationNodeAdd2,
  AnimationNodeAnimation,
  AnimationNodeBlend2,
  AnimationNodeOneShot,
  applyWeights,
} from '../../src/index.ts';
import { boneFilter, SpineDriver } from '../../src/spine/index.ts';
import { graphOf } from './graphs.ts';
import { poseOf, readSkeleton } from './skeleton.ts';

const skeletonData = readSkeleton(runtime, runtime.SpineTexture.from(Texture.WHITE.source));
const app = new Application();
const ready = app.init({ width: 100, height: 100, background: 0, autoStart: false, preserveDrawingBuffer: true });

function create(graph?, parent = app.stage) {
  const spine = parent.addChild(new runtime.Spine({ skeletonData }));
  spine.position.set(50, 100);
  const driver = new SpineDriver(spine, { graph, loop: ['walk', 'run', 'breathe'] });
  const events = [];
  driver.scene
    .node()
    .bind(Object.fromEntries(['step', 'hello', 'clink'].map((name) => [name, () => events.push(name)])));
  const bone = (name) => {
    const { rotation, x, y, scaleX } = poseOf(spine.skeleton.findBone(name));
    return { rotation, x, y, scaleX };
  };
  return { spine, driver, events, bone };
}

function pixelAt(x, y) {
  app.render();
  const context = new OffscreenCanvas(100, 100).getContext('2d');
  context.drawImage(app.canvas, 0, 0);
  return [...context.getImageData(x, y, 1, 1).data.slice(0, 3)];
}

const scenarios = {
  versions: () => ({ pixi: VERSION, core: skeletonData.constraints ? '4.3' : '4.2' }),

  blend(by) {
    const { driver, bone } = create(by === 'tree' ? graphOf(new AnimationNodeBlend2(), 'walk', 'run') : undefined);
    if (by === 'tree') driver.tree.set('parameters/Mix/blend_amount', 0.25);
    else applyWeights(driver.actor, { walk: 0.75, run: 0.25 }, new Set());
    driver.update(0);
    const before = pixelAt(62, 49);
    driver.update(0.875);
    const after = pixelAt(62, 49);
    return { before, after, ...Object.fromEntries(['hip', 'leg', 'torso', 'arm'].map((name) => [name, bone(name)])) };
  },

  oneShot() {
    const filters = boneFilter(skeletonData, 'torso');
    const shot = new AnimationNodeOneShot({ fadeinTime: 0.2, fadeoutTime: 0.2, filterEnabled: true, filters });
    const graph = graphOf(shot, 'walk', 'wave');
    const [waver, walker] = [create(graph), create(graph)];
    const frames = Array.from({ length: 80 }, (_, frame) => {
      if (frame === 5) waver.driver.tree.set('parameters/Mix/request', AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE);
      return [waver, walker].map(({ driver, bone }) => {
        driver.update(1 / 60);
        return { legs: [bone('hip'), bone('leg')], arm: bone('arm').rotation };
      });
    });
    return { frames, events: waver.events };
  },

  /** The same moment of the first cycle, and of one that is 10,000 frames later. */
  additive() {
    const { driver, bone } = create(graphOf(new AnimationNodeAdd2(), 'walk', 'breathe'));
    driver.tree.set('parameters/Mix/add_amount', 0.5);
    driver.update(0);
    return [8, 10_000].map((frames) => {
      for (let i = 0; i < frames; i++) driver.update(1 / 16);
      app.render();
      return { arm: bone('arm'), hip: bone('hip') };
    });
  },

  destroyInListener() {
    const { spine, driver } = create();
    driver.player.on('animation_finished', () => spine.destroy());
    driver.player.play('wave');
    for (let i = 0; i < 12; i++) {
      driver.update(0.125);
      app.render();
    }
    return [spine.destroyed, driver.scene.disposed];
  },

  async crowd() {
    const graph = new AnimationNodeAnimation({ animation: 'walk' });
    // PixiJS keeps what it was last asked to update in a list that it reuses, so these stay off the stage.
    const parent = new Container();
    const listeners = Ticker.shared.count;
    const refs = Array.from({ length: 1000 }, () => {
      const { spine, driver } = create(graph, parent);
      const kept = [spine, spine.skeleton, driver, driver.scene].map((object) => new WeakRef(object));
      driver.update(0.6);
      spine.destroy();
      return kept;
    }).flat();
    // The optimising compiler may hold on to the last character for as long as it is at work.
    let alive = refs.length;
    for (let attempt = 0; attempt < 20 && alive > 0; attempt++) {
      await new Promise((resolve) => setTimeout(resolve, attempt * 20));
      await gc({ type: 'major', execution: 'async' });
      alive = refs.filter((ref) => ref.deref()).length;
    }
    return { listeners: Ticker.shared.count - listeners, alive };
  },
};

globalThis.run = async (name, ...args) => {
  await ready;
  for (const child of app.stage.removeChildren()) child.destroy();
  return scenarios[name](...args);
};
