import { innerTexture } from '../../behaviours/texture-size.ts';
import type { NodeData } from '../../nodes/node-data.ts';
import type { Resource, Value } from '../../values/value.ts';
import { Painter } from '../painter.ts';
import type { Skeleton } from '../skinning/skeleton.ts';
import { Skin } from '../skinning/skin.ts';
import { PolygonShape, SHAPE_PROPERTIES } from './polygon-shape.ts';

/** The latest that any copy of a node has made. */
const shapes = new WeakMap<NodeData, PolygonShape>();
const skins = new WeakMap<NodeData, { weights: Value; path: string; points: Float32Array; skin: Skin | undefined }>();

const shift = new Float64Array(2);
const scale = new Float64Array(2);

export class PolygonPainter extends Painter {
  readonly #offset = new Float64Array(2);
  #shape: PolygonShape | undefined;
  #skeleton: Skeleton | undefined;

  paint(): void {
    const drawing = this.item.drawing();
    const { triangles } = drawing;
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
    this.#mapTexture(shape);
    const skin = this.#findSkin(points);
    const skeleton = skin && this.item.scene.skeleton(skin.skeleton);
    if (skeleton !== this.#skeleton) this.#skeleton?.remove(drawing);
    if (skin) skeleton?.add(drawing, skin, this.#offset);
    this.#skeleton = skeleton;
  }

  #findShape(): PolygonShape {
    const own = this.#shape;
    if (own && this.#fits(own)) return own;
    const shared = shapes.get(this.data);
    if (shared && this.#fits(shared)) return shared;
    const shape = new PolygonShape(this.#shapeInputs());
    shapes.set(this.data, shape);
    return shape;
  }

  #shapeInputs(): (Value | undefined)[] {
    return SHAPE_PROPERTIES.map((name) => this.properties.value(this.data, name));
  }

  #fits({ inputs }: PolygonShape): boolean {
    for (let i = 0; i < inputs.length; i++) {
      if (this.properties.value(this.data, SHAPE_PROPERTIES[i]) !== inputs[i]) return false;
    }
    return true;
  }

  #findSkin(points: Float32Array): Skin | undefined {
    const node = this.data;
    const weights = this.properties.value(node, 'bones');
    const path = this.properties.text(node, 'skeleton');
    if (!Array.isArray(weights) || weights.length === 0 || this.flag('invert_enabled')) return undefined;
    const known = skins.get(node);
    if (known?.weights === weights && known.path === path && known.points === points) return known.skin;
    const skeleton = node.find(path);
    const skin = skeleton?.isClass('Skeleton2D') ? new Skin(skeleton, weights, points) : undefined;
    skins.set(node, { weights, path, points, skin });
    return skin;
  }

  #mapTexture(shape: PolygonShape): void {
    const drawing = this.item.drawing();
    const { positions, uvs, vertexCount } = drawing.triangles;
    const texture = this.resource('texture');
    const picture = drawing.setTexture(texture);
    if (picture.isBlank) return;
    const { width, height } = picture;
    // Godot takes an AtlasTexture's size here, but shows the whole of its atlas.
    if (texture?.type === 'AtlasTexture') drawing.setTexture(this.#atlasOf(texture));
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
    const inner = innerTexture(texture, this.properties);
    return inner ? this.#atlasOf(inner) : texture;
  }
}
