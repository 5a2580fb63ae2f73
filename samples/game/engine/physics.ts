/** As much of Godot's 2D physics as the game uses. The shapes come from the scenes, and check2d finds their overlaps. */
import { type SceneNode, Script } from 'animtree';
import { type Collider, getColliders } from 'animtree/tiles';
import { type Polygon, System, type Vector } from 'check2d';

/** A body moves no further at once, in pixels, so that it lands on a ledge's corner and is not pushed off its side. */
const MAX_MOVE = 4;
/** The cosine of the steepest slope that is still a floor. */
const FLOOR = Math.SQRT1_2;

interface Overlap {
  node: SceneNode;
  collider: Collider;
  /** The direction into the other shape, and how far it goes. */
  normal: Vector;
  depth: number;
}

const world = new System();
const owners = new WeakMap<object, Pick<Overlap, 'node' | 'collider'>>();

/** Puts colliders into the world, with the node's position for their origin, until the node leaves the tree. */
function addShapes(node: SceneNode, colliders: Collider[]): Polygon[] {
  const [x, y] = node.get<number[]>('global_position');
  const shapes = colliders.flatMap((collider) =>
    collider.polygons.map((points) => {
      const corners = points.map((point) => ({ x: point[0] - x, y: point[1] - y }));
      const shape = world.createPolygon({ x, y }, corners);
      owners.set(shape, { node, collider });
      return shape;
    }),
  );
  node.once('tree_exiting', () => {
    for (const shape of shapes) world.remove(shape);
  });
  return shapes;
}

/** Makes a TileMapLayer or a StaticBody2D stop what moves. */
export function addSolid(node: SceneNode): void {
  addShapes(node, getColliders(node));
}

class CollisionObject extends Script {
  readonly #shapes = addShapes(
    this.node,
    getColliders(this.node).filter(({ body }) => body === '.'),
  );

  get position(): Vector {
    const [x, y] = this.node.get<number[]>('global_position');
    return { x, y };
  }

  set position(position: Vector) {
    this.node.set('global_position', position);
  }

  /** Moves its shapes there, and lists what they overlap on the layers of its mask, deepest first. */
  protected overlapsAt({ x, y }: Vector): Overlap[] {
    const mask = this.node.get<number>('collision_mask');
    const overlaps: Overlap[] = [];
    for (const shape of this.#shapes) {
      shape.setPosition(x, y);
      world.checkOne(shape, ({ b, overlap: depth, overlapN }) => {
        const other = owners.get(b);
        if (other && other.collider.collisionLayer & mask && depth > 1e-6)
          overlaps.push({ ...other, depth, normal: overlapN.clone() });
      });
    }
    return overlaps.sort((a, b) => b.depth - a.depth);
  }
}

/** Emits `body_entered`, which the scene's connections take to the scripts. */
export class Area2D extends CollisionObject {
  #inside = new Set<SceneNode>();

  override _physicsProcess(): void {
    const before = this.#inside;
    this.#inside = new Set(this.overlapsAt(this.position).map(({ node }) => node));
    for (const body of this.#inside) if (!before.has(body)) this.node.emitSignal('body_entered', body);
  }
}

export class CharacterBody2D extends CollisionObject {
  velocity: Vector = { x: 0, y: 0 };
  isOnFloor = false;
  isOnWall = false;

  moveAndSlide(delta: number): void {
    const { position, velocity } = this;
    const moves = Math.ceil((Math.hypot(velocity.x, velocity.y) * delta) / MAX_MOVE);
    this.isOnFloor = this.isOnWall = false;
    for (let i = 0; i < moves; i++) {
      const fall = (velocity.y * delta) / moves;
      position.x += (velocity.x * delta) / moves;
      position.y += fall;
      // The second push is for a corner, where a floor and a wall both stop it.
      if (this.#pushOut(position, fall)) this.#pushOut(position, fall);
    }
    this.position = position;
  }

  /** Leaving the deepest overlap first keeps a body from catching on the seam between two tiles. */
  #pushOut(position: Vector, fall: number): boolean {
    const hit = this.overlapsAt(position).find(
      ({ collider, normal, depth }) => !collider.oneWay || (normal.y > FLOOR && depth <= fall + 1e-6),
    );
    if (!hit) return false;
    const { normal, depth } = hit;
    const speed = Math.max(this.velocity.x * normal.x + this.velocity.y * normal.y, 0);
    for (const axis of ['x', 'y'] as const) {
      position[axis] -= normal[axis] * depth;
      this.velocity[axis] -= normal[axis] * speed;
    }
    this.isOnFloor ||= normal.y > FLOOR;
    this.isOnWall ||= Math.abs(normal.y) <= FLOOR;
    return true;
  }
}
