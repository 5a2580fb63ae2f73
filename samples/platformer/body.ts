import { GROUND, LEDGES, WIDTH } from './level.ts';

export const TOP_SPEED = 270;
const ACCELERATION = 1500;
const GRAVITY = 1900;
const JUMP_SPEED = 700;

/** The runner's physics. The tree's transitions read `airborne`. */
export class Body {
  x = 110;
  y = GROUND;
  readonly velocity = { x: 0, y: 0 };
  airborne = false;

  jump(): void {
    if (!this.airborne) this.velocity.y = -JUMP_SPEED;
  }

  move(direction: number, seconds: number): void {
    const { velocity } = this;
    const shortfall = direction * TOP_SPEED - velocity.x;
    velocity.x += Math.sign(shortfall) * Math.min(Math.abs(shortfall), ACCELERATION * seconds);
    this.x = Math.min(Math.max(this.x + velocity.x * seconds, 20), WIDTH - 20);

    const below = LEDGES.filter(({ left, right, top }) => this.x > left - 6 && this.x < right + 6 && top >= this.y);
    const floor = Math.min(GROUND, ...below.map(({ top }) => top));
    this.y = Math.min(this.y + (velocity.y + (GRAVITY * seconds) / 2) * seconds, floor);
    this.airborne = this.y < floor;
    velocity.y = this.airborne ? velocity.y + GRAVITY * seconds : 0;
  }
}
