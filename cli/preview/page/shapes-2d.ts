/** What a 2D scene has but does not paint: its bones and collision shapes. */
import { vec2 } from 'gl-matrix';
import { Resource, type Scene, type SceneNode } from '../../../src/index.ts';
import { transformsOf } from '../../../src/nodes/transforms.ts';
import { drawBone } from './bone.ts';

type ShapePoint = [number, number];

export interface Shape {
  kind: 'bone' | 'solid' | 'disabled';
  /** In the scene's space. A bone has its two ends. */
  points: ShapePoint[];
}

const SIDES = 32;

function collisionOutline(node: SceneNode): ShapePoint[] {
  if (node.isClass('CollisionPolygon2D')) return node.get<ShapePoint[] | null>('polygon') ?? [];
  const shape = node.get('shape');
  if (!(shape instanceof Resource)) return [];
  if (node.has('shape:size')) {
    const [x, y] = node.get<number[]>('shape:size').map((side) => side / 2);
    return [
      [-x, -y],
      [x, -y],
      [x, y],
      [-x, y],
    ];
  }
  if (!node.has('shape:radius')) return [];
  const radius = node.get<number>('shape:radius');
  const reach = node.has('shape:height') ? Math.max(node.get<number>('shape:height') / 2 - radius, 0) : 0;
  return Array.from({ length: SIDES }, (_, i) => {
    const angle = ((i + 0.5) / SIDES) * 2 * Math.PI;
    return [Math.cos(angle) * radius, Math.sin(angle) * radius + Math.sign(Math.sin(angle)) * reach];
  });
}

function boneOutlines(node: SceneNode): ShapePoint[][] {
  const ends = node
    .getChildren()
    .filter((child) => child.isClass('Bone2D'))
    .map((child) => child.get<ShapePoint>('position'));
  const stored = (name: string, otherwise: number): number => Number(node.data.get(name) ?? otherwise);
  const [length, angle] = [stored('length', 16), (stored('bone_angle', 0) * Math.PI) / 180];
  return (ends.length > 0 ? ends : [[Math.cos(angle) * length, Math.sin(angle) * length] as ShapePoint]).map((end) => [
    [0, 0],
    end,
  ]);
}

export function shapesOf(scene: Scene): Shape[] {
  const transforms = transformsOf(scene.instance);
  transforms.refresh();
  return scene.asset.template.nodes.flatMap(({ path, type, index }): Shape[] => {
    if (!/^(Bone2D|CollisionShape2D|CollisionPolygon2D)$/.test(type)) return [];
    const node = scene.node(path);
    const matrix = transforms.numbers.subarray(transforms.global(index));
    const kind = type === 'Bone2D' ? 'bone' : node.get('disabled') ? 'disabled' : 'solid';
    return (kind === 'bone' ? boneOutlines(node) : [collisionOutline(node)]).map((points) => ({
      kind,
      points: points.map((point) => vec2.transformMat2d([0, 0], point, matrix) as ShapePoint),
    }));
  });
}

export function drawShapes(
  context: CanvasRenderingContext2D,
  shapes: Shape[],
  toScreen: (point: ShapePoint) => ShapePoint,
): void {
  for (const { kind, points } of shapes) {
    const corners = points.map(toScreen);
    if (kind === 'bone') {
      drawBone(context, corners[0], corners[1], 6);
      continue;
    }
    context.beginPath();
    for (const corner of corners) context.lineTo(...corner);
    context.closePath();
    context.setLineDash(kind === 'solid' ? [] : [4, 4]);
    context.strokeStyle = kind === 'solid' ? '#6cc4ff' : '#7d89a3';
    context.fillStyle = kind === 'solid' ? '#6cc4ff22' : 'transparent';
    context.fill();
    context.stroke();
    context.setLineDash([]);
  }
}
