import type { Properties } from '../nodes/properties.ts';
import type { Resource } from '../values/value.ts';

/** Textures that show one another may form a circle. */
const MAX_NESTING = 8;

const region = /* @__PURE__ */ new Float64Array(4);
const margin = /* @__PURE__ */ new Float64Array(4);

/** The texture that this one shows, if it has no pixels of its own. */
export function innerTexture(resource: Resource, properties: Properties): Resource | undefined {
  switch (resource.type) {
    case 'AtlasTexture':
      return properties.resource(resource, 'atlas');
    case 'CanvasTexture':
      return properties.resource(resource, 'diffuse_texture');
    case 'AnimatedTexture':
      return properties.resource(resource, `frame_${properties.number(resource, 'current_frame')}/texture`);
    default:
      return undefined;
  }
}

/** Fills `out` with a texture's `get_size()`. No texture, and a picture whose size the asset lacks, give zero. */
export function textureSize(
  out: Float64Array,
  properties: Properties,
  texture: Resource | undefined,
  depth = 0,
): Float64Array {
  if (!texture || depth > MAX_NESTING) return out.fill(0);
  const inner = innerTexture(texture, properties);
  if (inner) textureSize(out, properties, inner, depth + 1);
  else if (texture.get('width') === undefined) properties.vector(out, texture, 'size');
  else {
    out[0] = properties.number(texture, 'width');
    out[1] = properties.number(texture, 'height', 1);
  }
  if (texture.type !== 'AtlasTexture') return out;
  properties.vector(region, texture, 'region');
  properties.vector(margin, texture, 'margin');
  for (let axis = 0; axis < 2; axis++) {
    if (region[axis + 2] >= 1) out[axis] = Math.trunc(Math.floor(region[axis + 2]) + margin[axis + 2]);
  }
  return out;
}
