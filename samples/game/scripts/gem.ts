import { Tween } from 'animtree';
import { Area2D } from '../engine/physics.ts';

export class Gem extends Area2D {
  isTaken = false;

  _onBodyEntered(): void {
    if (this.isTaken) return;
    this.isTaken = true;
    this.node.emitSignal('collected');
    this.getNode('Sparks').call('restart');
    this.getNode('Sound').call('play');
    this.getNode('Halo').call('hide');
    const stone = this.getNode('Stone');
    const tween = this.node.createTween().setParallel();
    tween.tweenProperty(stone, 'offset:y', -90, 0.4).setTrans(Tween.TRANS_CUBIC).setEase(Tween.EASE_OUT);
    tween.tweenProperty(stone, 'modulate:a', 0, 0.3).setDelay(0.2);
    tween.chain().tweenCallback(() => this.node.queueFree());
  }
}
