/** Looks at a 3D scene from an angle that the user turns, and draws its bones on a floor. */
import { mat4, vec3 } from 'gl-matrix';
import { boneMatrices, type Scene, type SceneNode } from '../../../src/index.ts';
import { drawBone } from './bone.ts';
import { type Box, boxAround } from './camera.ts';

type ScreenPoint = [number, number];
type LineSegment = [vec3, vec3];

const FLOOR_LINES = 6;
const AXIS = 0.25;

function localMatrix(node: SceneNode): mat4 {
  const skeleton = node.isClass('BoneAttachment3D') ? node.getParent() : null;
  const bone = skeleton?.findBone(node.get('bone_name')) ?? -1;
  if (skeleton && bone >= 0) return mat4.clone(boneMatrices(skeleton).subarray(bone * 16));
  const [turn, position, scale] = ['quaternion', 'position', 'scale'].map((name) => node.get<number[]>(name));
  return mat4.fromRotationTranslationScale(mat4.create(), turn, position, scale);
}

export function worldMatrix(node: SceneNode | null): mat4 {
  if (!node?.isClass('Node3D')) return mat4.create();
  return mat4.multiply(mat4.create(), worldMatrix(node.getParent()), localMatrix(node));
}

/** A bone reaches to each of its children, and one without any a little way along its own y axis. */
function boneSegments(skeleton: SceneNode): LineSegment[] {
  const { bones } = skeleton.data;
  const [world, matrices] = [worldMatrix(skeleton), boneMatrices(skeleton)];
  const at = (bone: number, y = 0): vec3 => {
    const point = vec3.transformMat4(vec3.create(), [0, y, 0], matrices.subarray(bone * 16));
    return vec3.transformMat4(point, point, world);
  };
  const lengths = bones.map(({ rest }) => vec3.length(rest.position));
  const usual = lengths.toSorted((a, b) => a - b)[lengths.length >> 1];
  // What hangs from a root that stands at the origin, such as the hips and IK targets, is not joined to it.
  const isAtOrigin = (bone: number): boolean => bone < 0 || (bones[bone].parent < 0 && lengths[bone] < usual * 0.2);
  return bones.flatMap(({ parent }, bone): LineSegment[] => {
    const joined: LineSegment[] = isAtOrigin(parent) ? [] : [[at(parent), at(bone)]];
    if (bones.some((other) => other.parent === bone)) return joined;
    return [
      ...joined,
      [at(bone), at(bone, isAtOrigin(parent) ? usual * 0.3 : Math.min(lengths[bone] * 0.8, usual * 3))],
    ];
  });
}

function axisSegments(node: SceneNode): LineSegment[] {
  const world = worldMatrix(node);
  const at = (...point: number[]): vec3 => vec3.transformMat4(vec3.create(), point, world);
  return [at(AXIS, 0, 0), at(0, AXIS, 0), at(0, 0, AXIS)].map((end) => [at(0, 0, 0), end]);
}

export class OrbitView {
  yaw = 0.6;
  pitch = 0.25;

  turn(dx: number, dy: number): void {
    this.yaw -= dx * 0.01;
    this.pitch = Math.min(Math.max(this.pitch + dy * 0.01, -1.5), 1.5);
  }

  /** Of the bones, and of any other points of the scene's space. */
  bounds(scene: Scene, others: readonly vec3[]): Box {
    return boxAround([...this.#segments(scene).flat(), ...others].map((point) => this.#project(point)));
  }

  /** `span` is how many of the scene's units the view is high. */
  drawFloor(context: CanvasRenderingContext2D, toScreen: (point: ScreenPoint) => ScreenPoint, span: number): void {
    const place = (point: vec3): ScreenPoint => toScreen(this.#project(point).slice(0, 2) as ScreenPoint);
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

  drawBones(context: CanvasRenderingContext2D, scene: Scene, toScreen: (point: ScreenPoint) => ScreenPoint): void {
    const place = (point: vec3): ScreenPoint => toScreen(this.#project(point).slice(0, 2) as ScreenPoint);
    const depthOf = (segment: vec3[]): number => this.#project(segment[0])[2] + this.#project(segment[1])[2];
    const segments = this.#segments(scene)
      .map((segment) => ({ segment, depth: depthOf(segment) }))
      .sort((a, b) => a.depth - b.depth);
    const [far, near] = [segments.at(0)?.depth ?? 0, segments.at(-1)?.depth ?? 0];
    for (const { segment, depth } of segments)
      drawBone(context, place(segment[0]), place(segment[1]), 9, (depth - far) / (near - far || 1));
  }

  /** The skeletons' bones. Without any, the axes of the nodes that tracks move. */
  #segments(scene: Scene): LineSegment[] {
    const { nodes } = scene.asset.template;
    const skeletons = nodes.filter(({ bones }) => bones.length > 0);
    if (skeletons.length > 0) return skeletons.flatMap(({ path }) => boneSegments(scene.node(path)));
    const targets = new Set(scene.mixers.flatMap(({ program }) => program.targets.all.map(({ node }) => node)));
    return [...targets].filter((node) => node.isClass('Node3D')).flatMap(({ path }) => axisSegments(scene.node(path)));
  }

  /** Right, down, and towards the viewer. */
  #project(point: vec3): number[] {
    const [x, y, z] = vec3.rotateX(
      vec3.create(),
      vec3.rotateY(vec3.create(), point, [0, 0, 0], -this.yaw),
      [0, 0, 0],
      this.pitch,
    );
    return [x, -y, z];
  }
}
