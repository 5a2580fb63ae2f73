import { AnimationNodeOneShot, type AnimationTree, type Asset } from 'animtree';
import { SceneView } from 'animtree/pixi';
import type { Rectangle } from 'pixi.js';

const TOP_SPEED = 230;
const MARGIN = 60;

/** Wanders left and right, and now and then stops to wave. */
export class Fox {
  readonly view: SceneView;
  /** The tree's transitions read this. */
  readonly airborne = false;
  readonly #tree: AnimationTree;
  readonly #field: Rectangle;
  #direction = 1;
  #pace = Math.random();
  #wantedPace = 0;
  #secondsToWhim = 0;

  constructor(asset: Asset, field: Rectangle) {
    const y = Math.round(50 + Math.random() * (field.height - 55));
    this.view = new SceneView({ asset, autoUpdate: false, x: Math.random() * field.width, y, zIndex: y });
    this.view.scene.node('.').bind(this);
    this.#tree = this.view.scene.tree();
    this.#field = field;
  }

  update(seconds: number, size: number): void {
    const { view } = this;
    const span = this.#field.width + 2 * MARGIN;
    this.#secondsToWhim -= seconds;
    if (this.#secondsToWhim < 0) this.#followWhim();
    this.#pace += (this.#wantedPace - this.#pace) * Math.min(seconds * 5, 1);
    this.#tree.set('parameters/Move/Ground/blend_position', this.#pace);
    view.x = ((view.x + this.#direction * this.#pace * TOP_SPEED * size * seconds + MARGIN + span) % span) - MARGIN;
    view.scale.set(size * this.#direction, size);
    view.update(seconds);
  }

  #followWhim(): void {
    const rests = Math.random() < 0.3;
    this.#secondsToWhim = 1 + Math.random() * 4;
    this.#wantedPace = rests ? 0 : 0.6 + Math.random() * 0.4;
    if (rests) this.#tree.set('parameters/Wave/request', AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE);
    if (this.#pace < 0.5) this.#direction = Math.random() < 0.5 ? -1 : 1;
  }
}
