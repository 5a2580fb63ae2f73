/** A 3D scene as bones on a floor. An asset has no meshes to draw. */
import { mat4, quat, vec3 } from 'gl-matrix';
import { boneMatrices, type Scene, type SceneNode } from '../../../src/index.ts';
import { drawBone } from './bone.ts';
import { type Box, boxAround } from './camera.ts';

type FigurePoint = [number, number];
type Limb = [vec3, vec3];

const FLOOR_LINES = 6;
const AXIS = 0.25;

function worldMatrix(node: SceneNode | null): mat4 {
  if (!node?.isClass('Node3D')) return mat4.create();
  const vector = (name: string): number[] => node.get<number[]>(name);
  const [x, y, z] = vector('rotation').map((angle) => (angle * 180) / Math.PI);
  const isEuler = node.isWritten('rotation') && !node.isWritten('quaternion');
  const turn = isEuler ? quat.fromEuler(quat.create(), x, y, z, 'yxz') : vector('quaternion');
  const local = mat4.fromRotationTranslationScale(mat4.create(), turn, vector('position'), vector('scale'));
  return mat4.multiply(local, worldMatrix(node.getParent()), local);
}

/** A bone reaches to each of its children, and one without any a little way along its own y axis. */
function boneLimbs(skeleton: SceneNode): Limb[] {
  const { bones } = skeleton.data;
  const [world, matrices] = [worldMatrix(skeleton), boneMatrices(skeleton)];
  const at = (bone: number, y = 0): vec3 => {
    const point = vec3.transformMat4(vec3.create(), [0, y, 0], matrices.subarray(bone * 16));
    return vec3.transformMat4(point, point, world);
  };
  const lengths = bones.map(({ rest }) => vec3.length(rest.position));
  const usual = lengths.toSorted((a, b) => a - b)[lengths.length >> 1];
  // What hangs from a root that stands at the origin, such as the hips and IK targets, is not joined to it.
  const isTether = (bone: number): boolean => bone < 0 || (bones[bone].parent < 0 && lengths[bone] < usual * 0.2);
  return bones.flatMap(({ parent }, bone): Limb[] => {
    const joined: Limb[] = isTether(parent) ? [] : [[at(parent), at(bone)]];
    if (bones.some((other) => other.parent === bone)) return joined;
    return [...joined, [at(bone), at(bone, isTether(parent) ? usual * 0.3 : Math.min(lengths[bone] * 0.8, usual * 3))]];
  });
}

function axisLimbs(node: SceneNode): Limb[] {
  const world = worldMatrix(node);
  const at = (...point: number[]): vec3 => vec3.transformMat4(vec3.create(), point, world);
  return [at(AXIS, 0, 0), at(0, AXIS, 0), at(0, 0, AXIS)].map((end) => [at(0, 0, 0), end]);
}

export class Figure3D {
  #yaw = 0.6;
  #pitch = 0.25;

  /** Whether the scene is better shown this way than by its 2D nodes. */
  static suits(scene: Scene): boolean {
    const { nodes } = scene.asset.template;
    const count = (type: string): number => nodes.filter((node) => node.isClass(type)).length;
    return nodes[0].isClass('Node3D') || (!nodes[0].isClass('CanvasItem') && count('Node3D') > count('CanvasItem'));
  }

  turn(dx: number, dy: number): void {
    this.#yaw -= dx * 0.01;
    this.#pitch = Math.min(Math.max(this.#pitch + dy * 0.01, -1.5), 1.5);
  }

  bounds(scene: Scene): Box {
    return boxAround(
      this.#limbs(scene)
        .flat()
        .map((point) => this.#project(point)),
    );
  }

  /** `span` is how many of the scene's units the view is high. */
  draw(
    context: CanvasRenderingContext2D,
    scene: Scene,
    toScreen: (point: FigurePoint) => FigurePoint,
    span: number,
  ): void {
    const place = (point: vec3): FigurePoint => toScreen(this.#project(point).slice(0, 2) as FigurePoint);
    this.#drawFloor(context, place, span);
    const depthOf = (limb: vec3[]): number => this.#project(limb[0])[2] + this.#project(limb[1])[2];
    const limbs = this.#limbs(scene)
      .map((limb) => ({ limb, depth: depthOf(limb) }))
      .sort((a, b) => a.depth - b.depth);
    const [far, near] = [limbs.at(0)?.depth ?? 0, limbs.at(-1)?.depth ?? 0];
    for (const { limb, depth } of limbs)
      drawBone(context, place(limb[0]), place(limb[1]), 9, (depth - far) / (near - far || 1));
  }

  /** The skeletons' bones. Without any, the axes of the nodes that tracks move. */
  #limbs(scene: Scene): Limb[] {
    const { nodes } = scene.asset.template;
    const skeletons = nodes.filter(({ bones }) => bones.length > 0);
    if (skeletons.length > 0) return skeletons.flatMap(({ path }) => boneLimbs(scene.node(path)));
    const targets = new Set(scene.mixers.flatMap(({ program }) => program.targets.all.map(({ node }) => node)));
    return [...targets].filter((node) => node.isClass('Node3D')).flatMap(({ path }) => axisLimbs(scene.node(path)));
  }

  /** Right, down, and towards the viewer. */
  #project(point: vec3): number[] {
    const [x, y, z] = vec3.rotateX(
      vec3.create(),
      vec3.rotateY(vec3.create(), point, [0, 0, 0], -this.#yaw),
      [0, 0, 0],
      this.#pitch,
    );
    return [x, -y, z];
  }

  #drawFloor(context: CanvasRenderingContext2D, place: (point: vec3) => FigurePoint, span: number): void {
    const cell = 2 ** Math.round(Math.log2(span / 10));
    const reach = cell * FLOOR_LINES;
    for (let i = -FLOOR_LINES; i <= FLOOR_LINES; i++) {
      for (const isAlongX of [true, false]) {
        context.beginPath();
        for (const end of [-reach, reach]) context.lineTo(...place(isAlongX ? [end, 0, i * cell] : [i * cell, 0, end]));
        context.strokeStyle = i !== 0 ? '#ffffff12' : isAlongX ? '#ff8f8f55' : '#6cc4ff55';
        context.stroke();
      }
    }
  }
}
