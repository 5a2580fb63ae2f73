import { type BlendGeometry, UNUSED } from '../values/blend-geometry.ts';
import type { Point } from '../values/triangulation.ts';
import { ClipPlayer } from './clip-player.ts';
import type { GraphNode, Processor } from './graph-node.ts';
import { NO_TIME, type Timing } from './timing.ts';

const INTERPOLATED = 0;
const CARRY = 2;
const INDEPENDENT = 1;
const CYCLIC_CONSTANT = 3;

interface SpaceSettings {
  readonly blendMode: number;
  readonly syncMode: number;
  readonly cyclicLength: number;
  readonly hysteresis: number;
  readonly points: readonly { readonly position: number | Point }[];
}

/** Less than half of the way to the next point, by far more than any rounding. */
const SAFE_SHARE = 0.49;

/** For each point, its x and y, and the square of a distance within which no other can be as near. */
function reachesOf({ points }: SpaceSettings): Float32Array {
  const places = points.map(({ position }) => [position, 0].flat().map(Math.fround));
  return Float32Array.from(
    places.flatMap(([x, y], i) => {
      const squares = places.map((other, j) => (j === i ? Infinity : (other[0] - x) ** 2 + (other[1] - y) ** 2));
      return [x, y, Math.min(...squares) * SAFE_SHARE ** 2];
    }),
  );
}

/** Plays a blend space of one or two dimensions. */
export class SpaceBlender implements Processor {
  readonly #settings: SpaceSettings;
  readonly #node: GraphNode;
  readonly #points: readonly GraphNode[];
  /** For each point that is a plain clip. */
  readonly #clips: readonly (ClipPlayer | undefined)[];
  readonly #geometry: BlendGeometry;
  readonly #reaches: Float32Array;
  readonly #position: number;
  readonly #closest: number;
  /** In the cyclic sync modes, the seconds in which every point goes round once. Otherwise -1. */
  #cycle = 0.5;

  constructor(settings: SpaceSettings, node: GraphNode, points: readonly GraphNode[], geometry: BlendGeometry) {
    this.#settings = settings;
    this.#node = node;
    this.#points = points;
    this.#clips = points.map(({ processor }) => (processor instanceof ClipPlayer ? processor : undefined));
    this.#geometry = geometry;
    this.#reaches = reachesOf(settings);
    this.#position = node.declare('blend_position', geometry.position.length > 1 ? [0, 0] : 0);
    this.#closest = node.declare('closest', -1, 'whole');
  }

  process(): Timing {
    const node = this.#node;
    const points = this.#points;
    const { position } = this.#geometry;
    if (points.length === 0) return NO_TIME;
    if (points.length === 1 && position.length === 1) return node.pass(points[0]);
    for (let i = 0; i < position.length; i++) position[i] = node.evaluation.state[this.#position + i];
    return this.#settings.blendMode === INTERPOLATED ? this.#interpolate() : this.#pick();
  }

  #interpolate(): Timing {
    const { weights } = this.#geometry;
    this.#geometry.interpolate();
    let heaviest = -1;
    for (let i = 0; i < weights.length; i++) {
      if (weights[i] !== UNUSED && (heaviest < 0 || weights[i] > weights[heaviest])) heaviest = i;
    }
    if (heaviest < 0) {
      this.#node.graph.warn(`"${this.#node.path}" plays nothing: its points make no triangle.`);
      return NO_TIME;
    }
    this.#measureCycle();
    let timing = NO_TIME;
    for (let i = 0; i < weights.length; i++) {
      if (weights[i] === UNUSED && !this.#settings.syncMode) continue;
      const point = this.#ask(i);
      point.weight = weights[i] === UNUSED ? 0 : weights[i];
      if (i === heaviest) timing = point.run();
      else point.run();
    }
    return timing;
  }

  #pick(): Timing {
    const { evaluation } = this.#node;
    const geometry = this.#geometry;
    const { blendMode, syncMode, hysteresis } = this.#settings;
    const last = evaluation.state[this.#closest] | 0;
    let closest = this.#isWithinReach(last) ? last : geometry.nearest();
    if (closest === last && syncMode === 0) return this.#node.pass(this.#points[closest]);
    const { weights } = geometry;
    const wasPlaying = last >= 0 && last < weights.length;
    if (closest !== last && wasPlaying && hysteresis > 0) {
      if (this.#distance(last) - this.#distance(closest) < hysteresis) closest = last;
    }
    if (syncMode > INDEPENDENT) weights.fill(UNUSED)[closest] = 1;
    this.#measureCycle();
    const point = this.#ask(closest);
    if (closest !== last) {
      if (wasPlaying && blendMode === CARRY) this.#carry(last, closest);
      point.seeked = true;
    }
    const timing = point.run();
    for (let i = 0; syncMode && i < weights.length; i++) {
      if (i === closest) continue;
      this.#ask(i).weight = 0;
      this.#points[i].run();
    }
    evaluation.out[this.#closest] = closest;
    return timing;
  }

  /** Spares the search while the position stays by the point that was nearest. */
  #isWithinReach(point: number): boolean {
    const reaches = this.#reaches;
    if (point < 0 || point * 3 >= reaches.length) return false;
    const { position } = this.#geometry;
    const x = reaches[point * 3] - position[0];
    const y = position.length > 1 ? reaches[point * 3 + 1] - position[1] : 0;
    return x * x + y * y < reaches[point * 3 + 2];
  }

  #distance(point: number): number {
    const { position } = this.#geometry;
    const place = this.#settings.points[point].position;
    if (typeof place === 'number') return Math.abs(place - position[0]);
    return Math.sqrt((place[0] - position[0]) ** 2 + (place[1] - position[1]) ** 2);
  }

  /** The new point goes on from where the old one would have been, and in its direction. */
  #carry(from: number, to: number): void {
    const { state, out } = this.#node.evaluation;
    const [oldClip, newClip] = [this.#clips[from], this.#clips[to]];
    if (oldClip && newClip) out[newClip.backward] = state[oldClip.backward];
    const old = this.#ask(from);
    old.seeked = false;
    old.looksAhead = true;
    old.weight = 0;
    this.#points[to].time = old.run().position;
  }

  #measureCycle(): void {
    const { syncMode, cyclicLength } = this.#settings;
    const { weights } = this.#geometry;
    this.#cycle = -1;
    if (syncMode <= INDEPENDENT) return;
    let length = 0;
    for (let i = 0; i < weights.length; i++) {
      const clip = this.#clips[i];
      if (!clip) {
        this.#node.graph.warn(`"${this.#node.path}" cannot sync its cycles: not every point is a plain clip.`);
        return;
      }
      if (weights[i] > 0) length += weights[i] * clip.length;
    }
    this.#cycle = syncMode === CYCLIC_CONSTANT ? cyclicLength : length;
  }

  #ask(index: number): GraphNode {
    const point = this.#node.ask(this.#points[index]);
    if (this.#cycle >= 0) point.delta *= this.#cycle && (this.#clips[index] as ClipPlayer).length / this.#cycle;
    return point;
  }
}
