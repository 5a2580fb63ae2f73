import type { Asset } from 'animtree';
import { SceneView } from 'animtree/pixi';
import { Assets, Container } from 'pixi.js';
import { show } from '../shared/dom.ts';
import { heldDirection, onPress } from '../shared/keyboard.ts';
import { createStage } from '../shared/stage.ts';
import { BUSHES, drawMeadow } from './meadow.ts';

const SPEED = 190;
const BUSH_RADIUS = 26;

const app = await createStage();
const [scoutAsset, bushAsset] = await Promise.all([
  Assets.load<Asset>('../godot/scout/scout.anim.json'),
  Assets.load<Asset>('../godot/props/bush.anim.json'),
]);

const scout = new SceneView({ asset: scoutAsset, x: 400, y: 280 });
const bushes = BUSHES.map(([x, y]) => new SceneView({ asset: bushAsset, x, y, zIndex: y }));
for (const bush of bushes) bush.update(Math.random() * 3);
app.stage.addChild(drawMeadow(app.screen), new Container({ children: [scout, ...bushes] }));

const tree = scout.scene.tree();
const playback = tree.playback();
let wantsAttack = false;
let hits = 0;

function steer(seconds: number): void {
  if (playback.getCurrentNode() === 'Attack') return;
  const [x, y] = heldDirection();
  const length = Math.hypot(x, y);
  if (length > 0) {
    for (const state of ['Idle', 'Walk', 'Attack']) tree.set(`parameters/${state}/blend_position`, [x, y]);
    scout.x = Math.min(Math.max(scout.x + (x / length) * SPEED * seconds, 30), app.screen.width - 30);
    scout.y = Math.min(Math.max(scout.y + (y / length) * SPEED * seconds, 90), app.screen.height - 15);
  }
  playback.travel(wantsAttack ? 'Attack' : length > 0 ? 'Walk' : 'Idle');
}

function strike(): void {
  const hitbox = scout.scene.node('Hitbox/Shape');
  const [x, y] = hitbox.get<number[]>('global_position');
  const reach = hitbox.get<number>('shape:radius') + BUSH_RADIUS;
  for (const bush of bushes) {
    if (Math.hypot(scout.x + x - bush.x, scout.y + y - bush.y) > reach) continue;
    bush.scene.player().stop();
    bush.scene.player().play('hit');
    show('hits', `${++hits}`);
  }
}

onPress(['Space', 'KeyX'], () => {
  wantsAttack = true;
});
playback.on('state_started', (state) => {
  if (state === 'Attack') wantsAttack = false;
});
// The attack clips switch the hitbox on for the frames in which the sword is out.
scout.scene.node('Hitbox/Shape').watch('disabled', (disabled) => disabled || strike());

app.ticker.add(({ deltaMS }) => {
  steer(deltaMS / 1000);
  scout.zIndex = scout.y;
  show('state', playback.getCurrentNode());
  show('facing', tree.get<number[]>('parameters/Walk/blend_position').join(', '));
  show('frame', `${scout.scene.node('Sprite2D').get('frame')}`);
});
