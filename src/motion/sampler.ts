import { quat, vec3 } from 'gl-matrix';
import { checkFinite } from '../base/errors.ts';
import { Instant } from '../clip/key-times.ts';
import type { Clip } from '../mixer/weighted-clips.ts';
import { wrapTime } from '../values/wrap.ts';
import { Axes, type RootAxis } from './axes.ts';
import { ClipClock } from './clip-clock.ts';
import { type CycleMotion, cycleOf } from './cycle.ts';
import { type ClipSource, mixersOf, RootPart } from './part.ts';
import { keepYaw, type Motion, type Motion3D, RootPlacement } from './placement.ts';
import type { ClipWindow } from './redraw.ts';
import { Root } from './root.ts';
import { RootCurve } from './root-curve.ts';
import { stitchCurves } from './stitch.ts';
import { type Warp, warpCurve } from './warp.ts';

export interface RootMotionOptions {
  /** With `false`, the root is posed like any other bone, and its motion is only reported. */
  readonly detach?: boolean;
  /** What moves the body. The rest stays in the pose. By default, everything moves the body. */
  readonly axes?: readonly RootAxis[];
  /** The character's other parts, which are posed with the clip of the same name. */
  readonly mirrors?: readonly ClipSource[];
  /** With `false`, only the root is posed, and the rest is left to a player, a tree or an actor. */
  readonly poses?: boolean;
  /** With `'scene'`, motion has the axes and units of the scene, however the rig is turned and scaled within it. */
  readonly space?: 'root' | 'scene';
  /** In the frame of the root's keys. By default it is the scene's y. */
  readonly up?: readonly number[];
}

/** What the sampler keeps for one clip. */
interface Take {
  readonly clock: ClipClock;
  clip: Clip;
  authored: RootCurve;
  edited: RootCurve | undefined;
}

const step = /* @__PURE__ */ new RootPlacement();
const lap = /* @__PURE__ */ new RootPlacement();
const other = /* @__PURE__ */ new RootPlacement();
const START = { time: 0 };
const end = /* @__PURE__ */ new Instant();

/**
 * Takes a character's travel out of its clips, and hands it to the game. For a 2D node, it is a
 * `RootMotionSampler<Motion2D>`.
 *
 *     const motion = new RootMotionSampler(scene, 'Skeleton3D:root');
 *     const { position, rotation } = motion.advance('walk', dt);
 */
export class RootMotionSampler<Result extends Motion = Motion3D> {
  readonly #root: Root;
  /** The character, then its mirrors. */
  readonly #parts: readonly RootPart[];
  readonly #axes: Axes;
  /** The axes that the pose goes without. */
  readonly #detached: Axes;
  readonly #poses: boolean;
  /** From the root's own frame and units to those that the game asked for. */
  readonly #space = { rotation: Float64Array.of(0, 0, 0, 1), inverse: Float64Array.of(0, 0, 0, 1), scale: 1 };
  readonly #takes = new Map<string, Take>();
  #posed: Take | undefined;

  constructor(scene: ClipSource, rootPath: string, options: RootMotionOptions = {}) {
    const { detach = true, axes, mirrors = [], poses = true, space, up } = options;
    this.#parts = [scene, ...mirrors].map((source) => new RootPart(source, rootPath, up));
    // Where the root was not found, looking for it again gives the error that says why.
    this.#root = this.#parts[0].root ?? new Root(mixersOf(scene)[0], rootPath);
    this.#axes = new Axes(axes);
    this.#detached = detach ? this.#axes : new Axes([]);
    this.#poses = poses;
    if (space === 'scene') {
      const { above, rest } = this.#root;
      quat.conjugate(this.#space.inverse, quat.multiply(this.#space.rotation, above.rotation, rest.rotation));
      this.#space.scale = above.scale;
    }
    if (detach) for (const part of this.#parts) part.detach();
  }

  /**
   * Moves the clip on by so many seconds, poses it, and returns how the root moved, in the frame that it had before the
   * step. A clip with no root track gives no motion. With `out`, nothing is allocated.
   */
  advance(clip: string, delta: number, out?: Result): Result {
    if (!Number.isFinite(delta)) checkFinite('The time step', delta);
    const take = this.#take(clip);
    const { clock } = take;
    const curve = take.edited ?? take.authored;
    const { queue } = this.#root.instance.dispatcher;
    queue.enter();
    try {
      if (this.#posed !== take) this.#pose(take, true);
      this.#travel(curve, clock, step).invert();
      clock.delta = delta;
      clock.tick(take.clip);
      if (clock.cycles !== 0) this.#addCycles(curve, clock);
      const motion = this.#report(step.append(this.#travel(curve, clock, other)), out);
      this.#pose(take, false);
      return motion;
    } finally {
      queue.flush();
      queue.leave();
    }
  }

  /** Each clip has a time of its own, which starts at 0. */
  timeOf(clip: string): number {
    return this.#take(clip).clock.time;
  }

  /** Sets the clip's time with no motion. The pose follows at the next `advance`. */
  seek(clip: string, time: number): void {
    checkFinite('The time to seek', time);
    const take = this.#take(clip);
    take.clock.time = wrapTime(time, take.clip.length, take.clip.loopMode);
    take.clock.isReturning = false;
    if (this.#posed === take) this.#posed = undefined;
  }

  /** The straight distance that the clip covers over the ground, a second. */
  cycleSpeed(clip: string): number {
    return this.#cycle(clip).speed * this.#space.scale;
  }

  /** What `advance` gives for one whole cycle from the clip's start. */
  cycleTranslation(clip: string): Result['position'] {
    return this.#report(new RootPlacement().set(this.#cycle(clip).translation, 0)).position;
  }

  /** The turn about the up axis over one cycle, in degrees. */
  cycleHeading(clip: string): number {
    return this.#cycle(clip).heading;
  }

  cycleSeconds(clip: string): number {
    return this.#take(clip).clip.length;
  }

  /** The root's curve at a time, with any edits, in the frame and units of its keys. */
  rootAt(clip: string, time: number): Result {
    checkFinite('The time', time);
    const curve = this.#curve(clip);
    return curve.at(Math.min(Math.max(time, 0), curve.clip.length)).toMotion(curve.is2D) as Result;
  }

  /** As `warpRootMotion`, but for this character only, and without compiling anything. Edits add up. */
  warp(clip: string, warp: Warp): void {
    const warped = warpCurve(this.#curve(clip), { ...warp, distance: warp.distance / this.#space.scale });
    this.#edit(clip, warped);
  }

  /** As `stitchRootMotion`, for this character only: edits `next` so that it carries on from the end of `previous`. */
  stitch(previous: string, next: string, bridge: ClipWindow = {}): void {
    this.#edit(next, stitchCurves(this.#curve(previous), this.#curve(next), bridge));
  }

  /** Drops the clip's warps and stitches. */
  restore(clip: string): void {
    this.#take(clip).edited = undefined;
  }

  /**
   * How to move the body between the end of `previous` and the start of `next`, so that what stays in the pose does not
   * jump. The body turns only about the up axis.
   */
  gap(previous: string, next: string): Result {
    const root = this.#root;
    const from = this.#detached.keepRemainder(this.#curve(previous).at(this.cycleSeconds(previous)), root);
    const to = this.#detached.keepRemainder(this.#curve(next).at(0), root);
    const move = new RootPlacement().copy(from).append(other.copy(to).invert());
    const ownUp = vec3.transformQuat([0, 0, 0], root.up, quat.conjugate([0, 0, 0, 1], root.rest.rotation));
    keepYaw(move.rotation, [...ownUp]);
    vec3.subtract(move.position, from.position, vec3.transformQuat(to.position, to.position, move.rotation));
    return this.#report(move);
  }

  /** Gives the root back to the scene's mixers. */
  dispose(): void {
    for (const part of this.#parts) part.reattach();
  }

  #take(name: string): Take {
    const poser = this.#parts[0].poserOf(name);
    const clip = poser.clip(name);
    const known = this.#takes.get(name);
    if (known?.clip === clip) return known;
    for (const part of this.#parts) part.poserOf(name);
    const root = this.#root;
    const authored = new RootCurve(clip.animation, root.pathIn(poser), root.is2D, root);
    const take = Object.assign(known ?? { clock: new ClipClock(), edited: undefined }, { clip, authored });
    take.clock.time = Math.min(take.clock.time, clip.length);
    this.#takes.set(name, take);
    return take;
  }

  #curve(clip: string): RootCurve {
    const { edited, authored } = this.#take(clip);
    return edited ?? authored;
  }

  #cycle(clip: string): CycleMotion {
    return cycleOf(this.#curve(clip), this.#axes);
  }

  #edit(clip: string, edited: RootCurve['clip']): void {
    const take = this.#take(clip);
    take.edited = new RootCurve(edited, take.authored.path, this.#root.is2D, this.#root);
  }

  #travel(curve: RootCurve, at: { readonly time: number }, out: RootPlacement): RootPlacement {
    return this.#axes.keepTravel(curve.sample(at, out), this.#root);
  }

  /** A lap carries the curve's start onto its end. Squaring it makes a step of any length quick. */
  #addCycles(curve: RootCurve, { cycles }: ClipClock): void {
    end.time = curve.clip.length;
    this.#travel(curve, end, lap).append(this.#travel(curve, START, other).invert());
    if (cycles < 0) lap.invert();
    for (let left = Math.abs(cycles); left >= 1; left = Math.floor(left / 2)) {
      if (left % 2 === 1) step.append(lap);
      lap.append(other.copy(lap));
    }
  }

  #report(move: RootPlacement, out?: Result): Result {
    const { position, rotation } = move;
    const space = this.#space;
    vec3.transformQuat(position, position, space.rotation);
    for (let i = 0; i < 3; i++) position[i] *= space.scale;
    quat.multiply(rotation, quat.multiply(rotation, space.rotation, rotation), space.inverse);
    return move.toMotion(this.#root.is2D, out) as Result;
  }

  #pose(take: Take, jumps: boolean): void {
    const { clip, clock } = take;
    const curve = take.edited ?? take.authored;
    this.#posed = take;
    for (let i = 0; i < this.#parts.length; i++) {
      const part = this.#parts[i];
      const poser = part.poserOf(clip.name);
      const { dispatcher, store } = poser.node.instance;
      const { queue } = dispatcher;
      queue.enter();
      try {
        if (this.#poses) poser.pose(clip.name, clock, jumps);
        if (this.#detached.isAll) continue;
        part.root?.write(this.#detached.keepRemainder(curve.sample(clock, other), this.#root));
        store.notify();
      } finally {
        queue.flush();
        queue.leave();
      }
    }
  }
}
