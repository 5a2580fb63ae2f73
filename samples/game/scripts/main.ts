import { type Asset, type SceneNode, Script, type Tween } from 'animtree';
import LEVEL from '../../godot/game/level.tscn';
import TITLE from '../../godot/game/title.tscn';
import { Level } from './level.ts';
import { Title } from './title.ts';

/** Shows one screen at a time, and fades between them. */
export class Main extends Script {
  screen: SceneNode = Title.spawn(TITLE, this.node).node;
  fading: Tween | undefined;

  readonly fade = this.getNode('Curtain/Fade');

  override _ready(): void {
    this.fade.createTween().tweenProperty(this.fade, 'color:a', 0, 0.4);
  }

  showTitle(): void {
    this.fadeTo(TITLE, Title);
  }

  showLevel(): void {
    this.fadeTo(LEVEL, Level);
  }

  fadeTo(next: Asset, script: typeof Script): void {
    if (this.fading?.isRunning()) return;
    this.fading = this.fade.createTween();
    this.fading.tweenProperty(this.fade, 'color:a', 1, 0.25);
    this.fading.tweenCallback(() => this.screen.queueFree());
    this.fading.tweenInterval(0.05);
    this.fading.tweenCallback(() => {
      this.scene.paused = false;
      this.screen = script.spawn(next, this.node).node;
    });
    this.fading.tweenProperty(this.fade, 'color:a', 0, 0.3);
  }
}
