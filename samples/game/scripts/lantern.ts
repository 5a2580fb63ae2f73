import { Area2D } from '../engine/physics.ts';

/** A checkpoint, which lights up as the hero passes. */
export class Lantern extends Area2D {
  _onBodyEntered(): void {
    const player = this.getAnimationPlayer('AnimationPlayer');
    if (player.isPlaying()) return;
    player.play('burn');
    this.getNode('Sparks').call('restart');
    this.getNode('Sound').call('play');
    this.node.emitSignal('lit', this.node.get('position'));
  }
}
