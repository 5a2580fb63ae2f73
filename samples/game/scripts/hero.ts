import { Input } from '../engine/input.ts';
import { CharacterBody2D } from '../engine/physics.ts';

const TOP_SPEED = 300;
const ACCELERATION = 2000;
export const GRAVITY = 2000;
const JUMP_SPEED = 810;
/** A jump still counts this many seconds after leaving a ledge, or before landing. */
const GRACE = 0.1;
const PIT_DEPTH = 800;

const moveToward = (from: number, to: number, step: number): number =>
  from + Math.min(Math.max(to - from, -step), step);

export class Hero extends CharacterBody2D {
  hearts = 3;
  hasControl = true;
  /** The AnimationTree's transitions read this. */
  airborne = false;
  airTime = 0;
  jumpWish = 0;
  safeTime = 0;

  checkpoint = this.position;
  readonly rig = this.getNode('Rig');
  readonly tree = this.getAnimationTree('AnimationTree');

  override _physicsProcess(delta: number): void {
    const direction = this.hasControl ? Input.getAxis('move_left', 'move_right') : 0;
    this.jumpWish = this.hasControl && Input.isActionJustPressed('jump') ? GRACE : this.jumpWish - delta;
    this.airTime = this.isOnFloor ? 0 : this.airTime + delta;
    this.safeTime -= delta;
    if (this.jumpWish > 0 && this.airTime < GRACE) this.jump();

    // Letting go of the key cuts a jump short.
    const weight = this.velocity.y < 0 && !Input.isActionPressed('jump') ? 2.2 : 1;
    this.velocity.x = moveToward(this.velocity.x, direction * TOP_SPEED, ACCELERATION * delta);
    this.velocity.y += GRAVITY * weight * delta;
    this.moveAndSlide(delta);
    if (this.airborne && this.isOnFloor) this.getNode('Dust').call('restart');
    this.airborne = !this.isOnFloor;
    if (this.position.y > PIT_DEPTH && this.hearts > 0) this.fall();

    if (direction) this.rig.set('scale:x', direction * this.rig.get<number>('scale:y'));
    this.tree.set('parameters/Move/Ground/blend_position', Math.abs(this.velocity.x) / TOP_SPEED);
    this.tree.set('parameters/Move/Air/blend_position', this.velocity.y / 400);
  }

  jump(): void {
    this.velocity.y = -JUMP_SPEED;
    this.jumpWish = 0;
    this.airTime = GRACE;
    this.getNode('JumpSound').call('play');
  }

  bounce(): void {
    this.velocity.y = -JUMP_SPEED * 0.85;
  }

  hurt(fromX: number): void {
    if (this.safeTime > 0) return;
    this.velocity = { x: Math.sign(this.position.x - fromX) * 480, y: -480 };
    this.loseHeart();
  }

  fall(): void {
    this.loseHeart();
    if (this.hearts > 0) {
      this.position = this.checkpoint;
      this.velocity = { x: 0, y: 0 };
    }
  }

  loseHeart(): void {
    this.hearts -= 1;
    this.safeTime = 1.2;
    this.getNode('HitSound').call('play');
    const blink = this.node.createTween().setLoops(4);
    blink.tweenProperty(this.rig, 'material:shader_parameter/flash', 0, 0.3).from(1);
    this.node.emitSignal('hearts_changed', this.hearts);
  }
}
