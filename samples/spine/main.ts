import { AtlasAttachmentLoader, SkeletonJson, Spine } from '@esotericsoftware/spine-pixi-v8';
import { AnimationNodeOneShot, limitEvents } from 'animtree';
import { SpineDriver } from 'animtree/spine';
import { Assets } from 'pixi.js';
import { byId, show } from '../shared/dom.ts';
import { heldDirection, onPress } from '../shared/keyboard.ts';
import { createStage } from '../shared/stage.ts';
import { fox } from './fox.ts';
import { createGraph } from './graph.ts';
import { CYCLE, RUN, WALK } from './moves.ts';
import { GROUND, Scenery } from './scenery.ts';

const FIRE = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE;

const app = await createStage({ background: '#dff0ec', antialias: true });
const atlas = await Assets.load(new URL('fox.atlas', import.meta.url).href);
const skeletonData = new SkeletonJson(new AtlasAttachmentLoader(atlas)).readSkeletonData(fox);
const spine = new Spine({ skeletonData });
const scenery = new Scenery();
spine.position.set(app.screen.width / 2, GROUND);
app.stage.addChild(scenery, spine);

const hero = new SpineDriver(spine, { graph: createGraph(skeletonData), loop: ['idle', 'walk', 'run', 'sneak'] });
const { tree } = hero;
tree.set('parameters/Blink/request', FIRE);

let footsteps = 0;
// Both gaits of a blend have footsteps.
limitEvents(tree, 0.5);
hero.scene.node().bind({
  hello: (_int: number, _float: number, text: string) => show('said', text),
  footstep() {
    show('footsteps', `${++footsteps}`);
    scenery.kickDust(spine.x + WALK.reach);
  },
});

const wave = (): void => tree.set('parameters/Wave/request', FIRE);
byId('wave').addEventListener('click', wave);
onPress(['Space'], wave);

/** A slider's value, after the keys have pushed it. */
function slide(id: string, push: number): number {
  const slider = byId<HTMLInputElement>(id);
  if (push !== 0) slider.valueAsNumber += push;
  return slider.valueAsNumber;
}

/** How far the planted foot slides back in a cycle, at a place in the blend space. */
function stride(speed: number): number {
  const [walk, run] = [WALK, RUN].map(({ reach, contact }) => (2 * reach) / contact);
  return speed < 0.5 ? walk * 2 * speed : walk + (run - walk) * (2 * speed - 1);
}

app.ticker.add(({ deltaMS }) => {
  const seconds = deltaMS / 1000;
  const [right, down] = heldDirection();
  const speed = slide('speed', right * seconds);
  const pace = 1 + Math.max(speed - 0.5, 0);
  tree.set('parameters/Gait/blend_position', speed);
  tree.set('parameters/Pace/scale', pace);
  tree.set('parameters/Sneak/add_amount', slide('sneak', 3 * down * seconds));
  hero.update(seconds);
  scenery.scroll((stride(speed) * pace * seconds) / CYCLE, seconds);
  show('waving', tree.get('parameters/Wave/active') ? 'yes' : 'no');
});
