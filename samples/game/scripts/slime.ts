import type { SceneNode } from 'animtree';
import { Area2D, CharacterBody2D } from '../engine/physics.ts';
import { GRAVITY, Hero } from './hero.ts';

const SPEED = 60;
/** How far it strays from where it was spawned. */
const REACH = 90;

export class Slime extends CharacterBody2D {
  direction = -1;
  isAlive = true;

  readonly home = this.position.x;

  override _ready(): void {
    Area2D.attach(this.getNode('Hitbox'));
  }

  override _physicsProcess(delta: number): void {
    if (!this.isAlive) return;
    if (this.isOnWall || (this.position.x - this.home) * this.direction > REACH) this.direction = -this.direction;
    this.getNode('Facing').set('scale:x', this.direction);
    this.velocity.x = this.direction * SPEED;
    this.velocity.y += GRAVITY * delta;
    this.moveAndSlide(delta);
  }

  _onHitboxBodyEntered(body: SceneNode): void {
    const hero = Hero.of(body);
    if (!hero || !this.isAlive) return;
    if (hero.velocity.y <= 0) {
      hero.hurt(this.position.x);
      return;
    }
    this.isAlive = false;
    hero.bounce();
    this.getAnimationPlayer('AnimationPlayer').play('squash');
    this.getNode('Sparks').call('restart');
    this.getNode('Sound').call('play');
    this.node.emitSignal('squashed', this.node.get('position'));
  }
}
