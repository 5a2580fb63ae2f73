import { type Motion3D, playbackRateFor, RootMotionSampler, RootMotionSequence, type Scene } from 'animtree';
import { type Box3, Vector3 } from 'three';
import { LEDGE, VAULT } from './clips.ts';
import { groundUnder, type Obstacle, obstacleAhead } from './sensing.ts';
import { STATES, type StateName } from './states.ts';

export const ROOT = 'Skeleton3D:root';

const GRAVITY = 14;
const VAULT_RANGE = 1.15;
const CLIMB_RANGE = 1.5;

/** The mantle's root curve has rejoined the authored one by this time. */
const BRIDGE_END = 0.3;

export interface MovementEvents {
  /** The clips have just been fitted to an obstacle. */
  fitted?(move: 'vault' | 'climb'): void;
  /** `beyond` is how far past the far face of the box a vault has ended. */
  vaulted?(obstacle: Obstacle, beyond: number): void;
}

/** Decides what the runner does and where it goes. Of the pose, it touches only the root. */
export class MovementController {
  /** The body: forward motion moves it, while the rise of a move stays in the pose until the move ends. */
  readonly position = new Vector3();
  readonly motion: RootMotionSampler;
  readonly #boxes: readonly Box3[];
  readonly #events: MovementEvents;
  #state: StateName = 'idle';
  /** Set in the states that play through once. */
  #sequence: RootMotionSequence | undefined;
  #vaulting: { readonly obstacle: Obstacle; readonly farFace: number } | undefined;
  #fallSpeed = 0;

  constructor(scene: Scene, boxes: readonly Box3[], events: MovementEvents = {}) {
    this.motion = new RootMotionSampler(scene, ROOT, { axes: ['z'], poses: false });
    this.motion.stitch('pull', 'mantle', { start: 0.04, end: BRIDGE_END });
    this.#boxes = boxes;
    this.#events = events;
  }

  get state(): StateName {
    return this.#state;
  }

  get clip(): string {
    return this.#sequence?.clip ?? STATES[this.#state].clips[0];
  }

  /** Stands the runner at the start. */
  restart(): void {
    this.position.set(0, 0, 0);
    this.#state = 'idle';
    this.#sequence = this.#vaulting = undefined;
  }

  update(delta: number, wantsToRun: boolean): void {
    if (this.#sequence) this.#playThrough(this.#sequence, delta);
    else if (this.#state === 'fall') this.#fall(delta);
    else this.#walk(delta, wantsToRun);
  }

  #walk(delta: number, wantsToRun: boolean): void {
    this.#enter(wantsToRun ? 'run' : 'idle');
    this.#move(this.motion.advance(this.clip, delta));
    const obstacle = obstacleAhead(this.#boxes, this.position, CLIMB_RANGE);
    if (groundUnder(this.#boxes, this.position) < this.position.y - 0.1) this.#enter('fall');
    else if (obstacle && obstacle.height > LEDGE.up) this.#climb(obstacle);
    else if (obstacle && obstacle.distance <= VAULT_RANGE) this.#vault(obstacle);
  }

  #vault(obstacle: Obstacle): void {
    const { distance, length } = obstacle;
    if (!this.#enter('vault')) return;
    this.motion.restore('vault');
    this.motion.warp('vault', { end: VAULT.nearEdge, distance });
    this.motion.warp('vault', { start: VAULT.nearEdge, end: VAULT.farEdge, distance: length });
    this.#vaulting = { obstacle, farFace: this.position.z + distance + length };
    this.#events.fitted?.('vault');
  }

  #climb({ distance, height }: Obstacle): void {
    if (!this.#enter('climb')) return;
    this.motion.restore('leap');
    this.motion.warp('leap', { distance: Math.max(distance - LEDGE.ahead, 0) });
    this.motion.warp('leap', { distance: height - LEDGE.up, axes: ['y'] });
    this.#events.fitted?.('climb');
  }

  #playThrough(sequence: RootMotionSequence, delta: number): void {
    this.#move(sequence.advance(delta * this.#rate()));
    if (!sequence.isFinished) return;
    this.#move(this.motion.gap(sequence.clip, 'run'));
    if (this.#vaulting) this.#events.vaulted?.(this.#vaulting.obstacle, this.position.z - this.#vaulting.farFace);
    this.#vaulting = undefined;
    this.#enter('run');
    this.motion.advance('run', 0);
  }

  /** A warp changes the distance and not the time, so the slide is slowed or hurried to keep the runner's pace. */
  #rate(): number {
    const time = this.motion.timeOf('vault');
    if (!this.#vaulting || time < VAULT.nearEdge || time > VAULT.farEdge) return 1;
    const warpedSpeed = this.#vaulting.obstacle.length / (VAULT.farEdge - VAULT.nearEdge);
    return playbackRateFor(this.motion.cycleSpeed('run'), warpedSpeed);
  }

  #fall(delta: number): void {
    const ground = groundUnder(this.#boxes, this.position);
    this.motion.advance('fall', delta);
    this.#fallSpeed += GRAVITY * delta;
    this.position.y = Math.max(this.position.y - this.#fallSpeed * delta, ground);
    this.position.z += this.motion.cycleSpeed('run') * delta;
    if (this.position.y === ground) this.#enter('land');
  }

  #move({ position }: Motion3D): void {
    this.position.add(new Vector3(...position));
  }

  /** Returns whether states.json allows it. */
  #enter(state: StateName): boolean {
    if (!STATES[this.#state].next.includes(state)) return false;
    const { clips, once } = STATES[state];
    this.#state = state;
    this.#sequence = once ? new RootMotionSequence(this.motion, clips) : undefined;
    this.#fallSpeed = 0;
    this.motion.seek(clips[0], 0);
    return true;
  }
}
