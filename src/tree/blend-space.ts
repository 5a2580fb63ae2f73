import { checkFinite, fail } from '../base/errors.ts';
import { definedOf, type Settings } from '../base/settings.ts';
import { type BlendGeometry, Line, Plane } from '../values/blend-geometry.ts';
import { ascending, type Point, type Triangle, triangulate } from '../values/triangulation.ts';
import { toValue } from '../values/value.ts';
import { AnimationNode, checkName } from './animation-node.ts';
import type { GraphNode, Processor } from './graph-node.ts';
import { SpaceBlender } from './space-blender.ts';

interface BlendPoint<Place> {
  readonly node: AnimationNode;
  readonly position: Place;
  readonly name: string;
}

/** What the two blend spaces share: nodes at points, weighed by how near `blend_position` is to each. */
export abstract class AnimationNodeBlendSpace<Place extends number | Point> extends AnimationNode {
  blendMode = 0;
  syncMode = 0;
  /** The seconds of a cycle in `SYNC_MODE_CYCLIC_CONSTANT`. */
  cyclicLength = 0;
  /** In the discrete modes, how much nearer another point must be before it takes over. Godot has none. */
  hysteresis = 0;
  /** @internal */
  readonly points: BlendPoint<Place>[] = [];

  /** Whether points without weight go on keeping time. */
  get sync(): boolean {
    return this.syncMode > 0;
  }

  set sync(sync: boolean) {
    this.syncMode = Number(sync);
  }

  /** A name takes the place of the index in parameter paths. */
  addBlendPoint(node: AnimationNode, position: Place, atIndex = -1, name = ''): void {
    if (name) checkName(name, this.findBlendPointByName(name) >= 0);
    this.#splice(atIndex < 0 ? this.points.length : atIndex, 0, { node, position, name });
  }

  removeBlendPoint(point: number): void {
    this.#point(point);
    this.#splice(point, 1);
  }

  getBlendPointCount(): number {
    return this.points.length;
  }

  findBlendPointByName(name: string): number {
    return this.points.findIndex((point) => point.name === name);
  }

  getBlendPointNode(point: number): AnimationNode {
    return this.#point(point).node;
  }

  setBlendPointNode(point: number, node: AnimationNode): void {
    this.#splice(point, 1, { ...this.#point(point), node });
  }

  getBlendPointPosition(point: number): Place {
    return this.#point(point).position;
  }

  setBlendPointPosition(point: number, position: Place): void {
    this.#splice(point, 1, { ...this.#point(point), position });
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    const points = this.points.map((point, i) => node.graph.add(`${node.path}/${point.name || i}`, point.node));
    return new SpaceBlender(this, node, points, this.geometry());
  }

  /** @internal */
  protected abstract geometry(): BlendGeometry;

  /** @internal A point has been inserted, or for -1 removed. */
  protected shifted(_point: number, _by: number): void {}

  #point(index: number): BlendPoint<Place> {
    return this.points[index] ?? fail(`The blend space has no point ${index}.`);
  }

  #splice(index: number, remove: number, ...added: BlendPoint<Place>[]): void {
    const copies = added.map((point) => ({ ...point, position: toValue(point.position) as Place }));
    for (const lane of copies.flatMap((point) => point.position)) checkFinite("A point's position", Math.fround(lane));
    this.points.splice(index, remove, ...copies);
    this.shifted(index, added.length - remove);
    this.changed();
  }
}

export class AnimationNodeBlendSpace1D extends AnimationNodeBlendSpace<number> {
  /** What an editor shows. Positions outside it play as well. */
  minSpace = -1;
  maxSpace = 1;

  constructor(settings: Settings<AnimationNodeBlendSpace1D> = {}) {
    super();
    Object.assign(this, definedOf(settings));
  }

  /** @internal */
  protected geometry(): BlendGeometry {
    return new Line(this.points.map((point) => point.position));
  }
}

export class AnimationNodeBlendSpace2D extends AnimationNodeBlendSpace<Point> {
  minSpace: Point = [-1, -1];
  maxSpace: Point = [1, 1];
  /** Absent while they are automatic. */
  #triangles: readonly Triangle[] | undefined;

  constructor(settings: Settings<AnimationNodeBlendSpace2D> = {}) {
    super();
    Object.assign(this, definedOf(settings));
  }

  get autoTriangles(): boolean {
    return !this.#triangles;
  }

  set autoTriangles(auto: boolean) {
    this.#triangles = auto ? undefined : this.triangles;
    this.changed();
  }

  /** Each is three points' indices. Setting them turns `autoTriangles` off. */
  get triangles(): readonly Triangle[] {
    const places = this.points.map(({ position }): Point => [Math.fround(position[0]), Math.fround(position[1])]);
    return this.#triangles ?? triangulate(places);
  }

  set triangles(triangles: readonly Triangle[]) {
    for (const point of triangles.flat()) this.getBlendPointNode(point);
    this.#triangles = triangles;
    this.changed();
  }

  addTriangle(x: number, y: number, z: number): void {
    this.triangles = [...this.triangles, [x, y, z]];
  }

  removeTriangle(triangle: number): void {
    this.getTrianglePoint(triangle, 0);
    this.triangles = this.triangles.filter((_, i) => i !== triangle);
  }

  getTriangleCount(): number {
    return this.triangles.length;
  }

  getTrianglePoint(triangle: number, point: number): number {
    return [...(this.triangles[triangle] ?? [])].sort(ascending)[point] ?? fail(`There is no triangle ${triangle}.`);
  }

  /** @internal */
  protected geometry(): BlendGeometry {
    return new Plane(
      this.points.map((point) => point.position),
      this.triangles,
    );
  }

  /** @internal */
  protected override shifted(point: number, by: number): void {
    const moved = (corner: number): number => (corner < point ? corner : corner + by);
    this.#triangles = this.#triangles
      ?.filter((corners) => by >= 0 || !corners.includes(point))
      .map(([a, b, c]) => [moved(a), moved(b), moved(c)]);
  }
}
