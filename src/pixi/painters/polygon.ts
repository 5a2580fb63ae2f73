import type { NodeData } from '../../nodes/node-data.ts';
import type { Resource, Value } from '../../values/value.ts';
import { innerTexture } from '../picture.ts';
import type { Sampling } from '../render/sampling.ts';
import { Painter, picture } from './painter.ts';
import { PolygonShape, SHAPE_PROPERTIES } from './polygon-shape.ts';
import { Skin } from './skin.ts';

/** The latest that any copy of a node has made. */
const shapes = new WeakMap<NodeData, PolygonShape>();
const skins = new WeakMap<NodeData, { weights: Value; path: string; points: Float32Array; skin: Skin | undefined }>();

const shift = new Float64Array(2);
const scale = new Float64Array(2);

export class PolygonPainter extends Painter {
  readonly #offset = new Float64Array(2);
  #shape: PolygonShape | undefined;

  paint(sampling: Sampling): void {
    const { triangles } = this;
    const shape = this.#findShape();
    const { points, indices, colors } = shape;
    this.#shape = shape;
    this.vector(this.#offset, 'offset');
    triangles.resize(points.length / 2);
    triangles.indices = indices;
    triangles.colors = colors;
    if (colors) triangles.color.fill(1);
    else this.vector(triangles.color, 'color', 1);
    for (let i = 0; i < points.length; i++) triangles.positions[i] = points[i] + this.#offset[i % 2];
    this.#mapTexture(shape, sampling);
    this.studio.skinning.set(this.drawing, this.node, this.#findSkin(points), this.#offset);
  }

  #findShape(): PolygonShape {
    const own = this.#shape;
    if (own && this.#fits(own)) return own;
    const shared = shapes.get(this.node);
    if (shared && this.#fits(shared)) return shared;
    const shape = new PolygonShape(this.#shapeInputs());
    shapes.set(this.node, shape);
    return shape;
  }

  #shapeInputs(): (Value | undefined)[] {
    return SHAPE_PROPERTIES.map((name) => this.studio.properties.value(this.node, name));
  }

  #fits({ inputs }: PolygonShape): boolean {
    for (let i = 0; i < inputs.length; i++) {
      if (this.studio.properties.value(this.node, SHAPE_PROPERTIES[i]) !== inputs[i]) return false;
    }
    return true;
  }

  #findSkin(points: Float32Array): Skin | undefined {
    const { node } = this;
    const weights = this.studio.properties.value(node, 'bones');
    const path = this.studio.properties.text(node, 'skeleton');
    if (!Array.isArray(weights) || weights.length === 0 || this.flag('invert_enabled')) return undefined;
    const known = skins.get(node);
    if (known?.weights === weights && known.path === path && known.points === points) return known.skin;
    const skeleton = node.find(path);
    const skin = skeleton?.isClass('Skeleton2D') ? new Skin(skeleton, weights, points) : undefined;
    skins.set(node, { weights, path, points, skin });
    return skin;
  }

  #mapTexture(shape: PolygonShape, sampling: Sampling): void {
    const { positions, uvs, vertexCount } = this.triangles;
    const texture = this.resource('texture');
    if (!this.use(texture, sampling)) return;
    const { width, height } = picture;
    // Godot takes an AtlasTexture's size here, but shows the whole of its atlas.
    this.use(texture?.type === 'AtlasTexture' ? this.#atlasOf(texture) : texture, sampling);
    const rotation = this.number('texture_rotation');
    const cos = Math.cos(rotation);
    const sin = Math.sin(rotation);
    const from = shape.uvs ?? positions;
    this.vector(shift, 'texture_offset');
    this.vector(scale, 'texture_scale', 1);
    for (let i = 0; i < vertexCount * 2; i += 2) {
      uvs[i] = ((cos * from[i] - sin * from[i + 1] + shift[0]) * scale[0] * picture.width) / width;
      uvs[i + 1] = ((sin * from[i] + cos * from[i + 1] + shift[1]) * scale[1] * picture.height) / height;
    }
    picture.mapUvs(uvs, vertexCount);
  }

  #atlasOf(texture: Resource): Resource {
    const inner = innerTexture(texture, this.studio.properties);
    return inner ? this.#atlasOf(inner) : texture;
  }
}
