import { Script, Tween } from 'animtree';
import { Input } from '../engine/input.ts';

export class Hud extends Script {
  override _physicsProcess(): void {
    if (this.node.get('visible') && Input.isActionJustPressed('pause')) this.node.emitSignal('pause_requested');
  }

  showHearts(hearts: number): void {
    for (const heart of this.getNode('%Hearts').getChildren().slice(hearts)) {
      // The last heart goes as the game pauses, and should still fade.
      const tween = this.node.createTween().setPauseMode(Tween.TWEEN_PAUSE_PROCESS);
      tween.tweenProperty(heart, 'modulate', [0.2, 0.2, 0.4, 0.6], 0.3);
    }
  }

  showGems(gems: number): void {
    const label = this.getNode('%Gems');
    label.set('text', `${gems}`);
    this.node.createTween().tweenProperty(label, 'modulate', [1, 1, 1, 1], 0.4).from([1, 0.8, 0.2, 1]);
  }

  _onPausePressed(): void {
    this.node.emitSignal('pause_requested');
  }
}
