import { AnimationNodeOneShot, type Asset } from 'animtree';
import { SceneView } from 'animtree/pixi';
import { Assets } from 'pixi.js';
import { show } from '../shared/dom.ts';
import { heldDirection, onPress } from '../shared/keyboard.ts';
import { createStage } from '../shared/stage.ts';
import { Body, TOP_SPEED } from './body.ts';
import { drawLevel, GEMS } from './level.ts';

const app = await createStage();
const [runnerAsset, gemAsset] = await Promise.all([
  Assets.load<Asset>('../godot/runner/runner.anim.json'),
  Assets.load<Asset>('../godot/props/gem.anim.json'),
]);

const body = new Body();
const runner = new SceneView({ asset: runnerAsset, autoUpdate: false });
const gems = GEMS.map(([x, y]) => new SceneView({ asset: gemAsset, x, y }));
app.stage.addChild(drawLevel(), ...gems, runner);

const tree = runner.scene.tree();
// The body stands for the scene's script, so the advance expressions see its members.
runner.scene.node('.').bind(body);
let collected = 0;

function collectGems(): void {
  for (const gem of gems) {
    const player = gem.scene.player();
    const isTouched = Math.abs(gem.x - body.x) < 30 && Math.abs(gem.y - (body.y - 50)) < 60;
    if (!isTouched || player.currentAnimation === 'collect') continue;
    player.play('collect');
    show('gems', `${++collected}`);
  }
}

onPress(['Space', 'ArrowUp', 'KeyW'], () => body.jump());
onPress(['KeyE'], () => tree.set('parameters/Wave/request', AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE));

app.ticker.add(({ deltaMS }) => {
  const seconds = deltaMS / 1000;
  const [direction] = heldDirection();
  body.move(direction, seconds);
  collectGems();

  const pace = Math.abs(body.velocity.x) / TOP_SPEED;
  if (direction !== 0) runner.scene.node('Rig').set('scale:x', direction);
  tree.set('parameters/Move/Ground/blend_position', pace);
  tree.set('parameters/Move/Air/blend_position', body.velocity.y / 400);
  runner.position.set(body.x, body.y);
  runner.update(seconds);

  show('state', tree.playback('parameters/Move/playback').getCurrentNode());
  show('pace', pace.toFixed(2));
  show('waving', tree.get('parameters/Wave/active') ? 'yes' : 'no');
});
