/** The outline of a Line2D: a ribbon that is built a cross-section at a time, with its joints and caps. */
import type { Corner } from '../../values/ear-clipping.ts';

const [JOINT_SHARP, JOINT_ROUND] = [0, 2];
const [CAP_BOX, CAP_ROUND] = [1, 2];
const MAX_PRECISION = 64;

export interface Pen {
  readonly isClosed: boolean;
  readonly isStretched: boolean;
  readonly joint: number;
  readonly beginCap: number;
  readonly endCap: number;
  readonly sharpLimit: number;
  /** How many steps a half circle takes. */
  readonly roundPrecision: number;
  /** Half of the width, so far along the line, from 0 to 1. */
  radiusAt(fraction: number): number;
}

export interface StrokeVertex {
  readonly point: Corner;
  /** The distance along the line, and the place across it from 0 to 1: where it lies in the texture. */
  readonly along: number;
  readonly across: number;
  /** Where it lies in the gradient. */
  readonly fraction: number;
}

interface Leg {
  readonly length: number;
  readonly forward: Corner;
  /** Towards the side on which `across` is 0. */
  readonly side: Corner;
}

const step = (from: Corner, direction: Corner, distance: number): Corner => [
  from[0] + direction[0] * distance,
  from[1] + direction[1] * distance,
];

const dot = (a: Corner, b: Corner): number => a[0] * b[0] + a[1] * b[1];

/** Some bundlers would take the whole of gl-matrix's `vec2` along for this. */
function turned(point: Corner, pivot: Corner, angle: number): Corner {
  const [x, y] = step(point, pivot, -1);
  return step(step(pivot, [x, y], Math.cos(angle)), [-y, x], Math.sin(angle));
}

function legBetween(from: Corner, to: Corner): Leg {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [x, y] = step(to, from, -1).map((lane) => lane / length || 0);
  return { length, forward: [x, y], side: [y, -x] };
}

export class Stroke {
  readonly vertices: StrokeVertex[] = [];
  readonly indices: number[] = [];
  readonly length: number;
  readonly #pen: Pen;
  /** The latest vertex on each side, or nothing before the first cross-section. */
  #edge: number[] = [];
  #along = 0;
  #fraction = 0;

  constructor(points: readonly Corner[], pen: Pen) {
    const isClosed = pen.isClosed && points.length > 2;
    const path = isClosed ? [...points, points[0]] : points;
    const legs = path.slice(1).map((point, i) => legBetween(path[i], point));
    const last = legs[legs.length - 1];
    const caps = isClosed ? 0 : (pen.beginCap && pen.radiusAt(0)) + (pen.endCap && pen.radiusAt(1));
    this.#pen = pen;
    this.length = legs.reduce((sum, leg) => sum + leg.length, caps);
    if (legs.length === 0 || !(this.length > 0)) return;
    if (isClosed) this.#joint(path[0], last, legs[0]);
    else this.#begin(path[0], legs[0]);
    for (const [i, leg] of legs.entries()) {
      this.#along += leg.length;
      this.#fraction = this.#along / this.length;
      if (leg !== last) this.#joint(path[i + 1], leg, legs[i + 1]);
      else if (isClosed) this.#joint(path[0], leg, legs[0], true);
      else this.#end(path[i + 1], leg);
    }
  }

  #begin(point: Corner, { forward, side }: Leg): void {
    const { beginCap } = this.#pen;
    const radius = this.#pen.radiusAt(0);
    if (beginCap === CAP_ROUND) {
      // Godot gives this cap twice its share of a stretched texture.
      this.#along = this.#pen.isStretched ? 2 * radius : radius;
      this.#roundCap(point, side, -radius, -this.#along);
    }
    this.#section(step(point, forward, beginCap === CAP_BOX ? -radius : 0), side, radius);
    this.#along = beginCap ? radius : 0;
  }

  #end(point: Corner, { forward, side }: Leg): void {
    const { endCap } = this.#pen;
    const radius = this.#pen.radiusAt(1);
    this.#fraction = 1;
    if (endCap === CAP_BOX) this.#along += radius;
    this.#section(step(point, forward, endCap === CAP_BOX ? radius : 0), side, radius);
    if (endCap === CAP_ROUND) this.#roundCap(point, side, radius, radius);
  }

  /** With `isLast`, it only meets the joint that a closed line began with. */
  #joint(point: Corner, before: Leg, after: Leg, isLast = false): void {
    const { joint, sharpLimit } = this.#pen;
    const radius = this.#pen.radiusAt(this.#fraction);
    const bend = dot(before.side, after.forward);
    const angle = Math.atan2(Math.abs(bend), dot(before.forward, after.forward));
    // The inner edges meet this far back from the joint, if both legs are that long.
    const setback = radius * Math.tan(angle / 2);
    const meets = setback <= Math.min(before.length, after.length);
    const inward = bend > 0 ? 1 : -1;
    const mitre = step(before.side, before.forward, (-inward * setback) / (radius || 1));
    if (meets && joint === JOINT_SHARP && Math.hypot(...mitre) <= sharpLimit) {
      this.#section(point, mitre, radius);
      return;
    }
    const outer = bend > 0 ? 1 : 0;
    const corner = step(point, meets ? mitre : before.side, inward * radius);
    const shoulder = step(point, before.side, -inward * radius);
    this.#extend(outer ? [corner, shoulder] : [shoulder, corner]);
    if (isLast) return;
    const turns = joint === JOINT_ROUND ? this.#arc(angle) : [angle];
    for (const turn of turns) {
      const vertex = this.#vertex(turned(shoulder, point, -inward * turn), outer);
      this.indices.push(...this.#edge, vertex);
      this.#edge[outer] = vertex;
    }
    if (meets) return;
    this.#edge = [];
    this.#section(point, after.side, radius);
  }

  /** A half disc ahead of the point, or behind it if `radius` is negative. It takes `reach` of the texture's length. */
  #roundCap(point: Corner, side: Corner, radius: number, reach: number): void {
    const center = this.#vertex(point, 0.5);
    const start = step(point, side, Math.abs(radius));
    for (const turn of [0, ...this.#arc(Math.PI)]) {
      const rim = turned(start, point, Math.sign(radius) * turn);
      const vertex = this.#vertex(rim, (1 - Math.cos(turn)) / 2, reach * Math.sin(turn));
      if (turn > 0) this.indices.push(center, vertex - 1, vertex);
    }
  }

  /** The angles at which an arc has vertices, after its first. */
  #arc(angle: number): number[] {
    const stride = Math.PI / Math.min(Math.max(this.#pen.roundPrecision, 1), MAX_PRECISION);
    return Array.from({ length: Math.ceil(angle / stride) }, (_, i) => Math.min((i + 1) * stride, angle));
  }

  #section(center: Corner, side: Corner, radius: number): void {
    this.#extend([step(center, side, radius), step(center, side, -radius)]);
  }

  #extend(ends: Corner[]): void {
    const [from, to] = [this.#edge, ends.map((point, across) => this.#vertex(point, across))];
    if (from.length > 0) this.indices.push(from[0], to[1], from[1], from[0], to[0], to[1]);
    this.#edge = to;
  }

  #vertex(point: Corner, across: number, ahead = 0): number {
    return this.vertices.push({ point, across, along: this.#along + ahead, fraction: this.#fraction }) - 1;
  }
}
