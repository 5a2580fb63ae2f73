/** The GLSL around a translated shader: its built-ins, and the `main` of each half. */
import type { ShaderCode } from '../../shaders/shader-code.ts';

/** What changes from one draw to the next is one array of vectors, so that it takes one call to set. */
export const DRAW_FIELDS = [
  // Three transforms: each has its two axes, and then an origin.
  'modelAxes',
  'canvasAxes',
  'screenAxes',
  'modelAndCanvasOrigins',
  'screenOriginAndSize',
  /** The node's `modulate` and `self_modulate`, which a shader finds in `COLOR`. */
  'color',
  /** CanvasModulate's colour. */
  'ambient',
  /** The tint and alpha of the containers around the view, which no shader can override. */
  'tint',
  'specular',
  /** The texture's pixel size, the time, and 1 or -1 as the target's rows run down or up. */
  'frame',
  /** One of `AlphaUse`, whether to round to pixels, whether the vertices are quads, and whether it is `light_only`. */
  'options',
] as const;

export type DrawField = (typeof DRAW_FIELDS)[number];

/** What becomes of a pixel's alpha on the way to Pixi's blend modes, which all take premultiplied colour. */
export const AlphaUse = { multiply: 0, ignore: 1, isMultiplied: 2 } as const;

export const ATTRIBUTES = [
  ['aPosition', 2],
  ['aUv', 2],
  ['aColor', 4],
  ['aCustom', 4],
  ['aRegion', 4],
  ['aTextureAxes', 4],
  ['aInstanceAxes', 4],
  ['aInstanceOrigin', 2],
] as const;

const SHARED = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
uniform vec4 uDraw[${DRAW_FIELDS.length}];
${DRAW_FIELDS.map((name, i) => `#define draw_${name} uDraw[${i}]`).join('\n')}
#define TEXTURE_PIXEL_SIZE draw_frame.xy
#define TIME draw_frame.z
#define uDownward draw_frame.w
#define AT_LIGHT_PASS false
vec2 VERTEX, UV;
vec4 COLOR, MODULATE;
vec4 unpremultiply(vec4 texel) { return texel.a > 0.0 ? vec4(texel.rgb / texel.a, texel.a) : texel; }`;

const varyings = (direction: string): string => `
${direction} vec4 vPositionAndUv;
${direction} vec4 vColor;
flat ${direction} vec4 vRegion;
flat ${direction} vec4 vTextureAxes;`;

const UNSHADED: ShaderCode = {
  vertex: 'void shadeVertex() {}',
  fragment: 'void shadeFragment() {}',
  uses: [],
  files: [],
  uniforms: [],
};

export function vertexSource({ vertex, uses }: ShaderCode = UNSHADED): string {
  const toWorld = 'VERTEX = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;';
  const isInWorld = uses.includes('world_vertex_coords');
  return `${SHARED}${varyings('out')}
${ATTRIBUTES.map(([name, size], i) => `layout(location = ${i}) in vec${size} ${name};`).join('\n')}
#define INSTANCE_CUSTOM aCustom
#define INSTANCE_ID (gl_VertexID / 4)
// Godot counts a quad's corners the other way round.
#define VERTEX_ID (draw_options.z > 0.0 ? -gl_VertexID & 3 : gl_VertexID)
#define CUSTOM0 vec4(0.0)
#define CUSTOM1 vec4(0.0)
mat4 MODEL_MATRIX, CANVAS_MATRIX, SCREEN_MATRIX;
float POINT_SIZE = 1.0;
mat4 transformOf(vec4 axes, vec2 origin) { return mat4(axes.xy, 0, 0, axes.zw, 0, 0, 0, 0, 1, 0, origin, 0, 1); }
${vertex}
void main() {
  MODEL_MATRIX = transformOf(draw_modelAxes, draw_modelAndCanvasOrigins.xy) * transformOf(aInstanceAxes, aInstanceOrigin);
  CANVAS_MATRIX = transformOf(draw_canvasAxes, draw_modelAndCanvasOrigins.zw);
  SCREEN_MATRIX = transformOf(draw_screenAxes, draw_screenOriginAndSize.xy);
  VERTEX = aPosition;
  UV = aUv;
  COLOR = MODULATE = aColor * draw_color;
  ${isInWorld ? toWorld : ''}
  shadeVertex();
  ${isInWorld || uses.includes('skip_vertex_transform') ? '' : toWorld}
  vec4 pixel = CANVAS_MATRIX * vec4(VERTEX, 0.0, 1.0);
  if (draw_options.y > 0.0) pixel.xy = floor(pixel.xy + 0.5);
  vPositionAndUv = vec4(pixel.xy, UV);
  vColor = COLOR;
  vRegion = aRegion;
  vTextureAxes = aTextureAxes;
  gl_Position = SCREEN_MATRIX * pixel;
  // Triangles ignore this. It keeps every attribute in use, since older versions of Pixi warn of one that is not.
  gl_PointSize = ${ATTRIBUTES.map(([name]) => `${name}.x`).join(' + ')};
}`;
}

/** Without lights, what shows only in light is not seen. */
const NO_LIGHTING = 'vec4 illuminate() { return draw_options.w > 0.0 ? vec4(0.0) : COLOR * draw_ambient; }';

/**
 * `lighting` is GLSL that defines `vec4 illuminate()`. It finds the surface in the built-ins, and a `USES_` macro for
 * each thing that the shader has.
 */
export function fragmentSource({ fragment, uses }: ShaderCode = UNSHADED, lighting?: string): string {
  const when = (isNeeded: boolean, code: string): string => (isNeeded ? code : '');
  return `${SHARED}${varyings('in')}
${['light', 'NORMAL', 'NORMAL_MAP', 'SPECULAR_SHININESS'].map((name) => when(uses.includes(name), `#define USES_${name.toUpperCase()}\n`)).join('')}
uniform sampler2D TEXTURE, NORMAL_TEXTURE, SPECULAR_SHININESS_TEXTURE;
#define SCREEN_PIXEL_SIZE (1.0 / draw_screenOriginAndSize.zw)
#define FRAGCOORD vec4(floor(vPositionAndUv.xy) + 0.5, 0.5, 1.0)
#define SCREEN_UV (FRAGCOORD.xy * SCREEN_PIXEL_SIZE)
#define REGION_RECT vRegion
#define POINT_COORD vec2(0.0)
vec2 SHADOW_VERTEX;
vec3 NORMAL, NORMAL_MAP, LIGHT_VERTEX, LIGHT_POSITION, LIGHT_DIRECTION;
vec4 SPECULAR_SHININESS, LIGHT, LIGHT_COLOR, SHADOW_MODULATE;
float NORMAL_MAP_DEPTH, LIGHT_ENERGY;
bool LIGHT_IS_DIRECTIONAL;
out vec4 finalColor;
${fragment}
${lighting ?? NO_LIGHTING}
// A normal map's green points up the picture, and its slopes turn and flip with the quad.
vec3 mappedNormal() {
  vec2 slope = mat2(vTextureAxes) * ((texture(NORMAL_TEXTURE, UV).xy - 0.5) * vec2(2.0, -2.0));
  return vec3(slope, sqrt(1.0 - min(dot(slope, slope), 1.0)));
}
void main() {
  VERTEX = SHADOW_VERTEX = vPositionAndUv.xy;
  LIGHT_VERTEX = vec3(VERTEX, 0.0);
  UV = vPositionAndUv.zw;
  MODULATE = vColor;
  COLOR = vColor * unpremultiply(texture(TEXTURE, UV));
  NORMAL_MAP = vec3(0.0, 0.0, 1.0);
  NORMAL_MAP_DEPTH = 1.0;
  ${when(!!lighting || uses.includes('NORMAL'), 'NORMAL = mappedNormal();')}
  ${when(!!lighting || uses.includes('SPECULAR_SHININESS'), 'SPECULAR_SHININESS = draw_specular * unpremultiply(texture(SPECULAR_SHININESS_TEXTURE, UV));')}
  shadeFragment();
  vec4 color = clamp(illuminate(), 0.0, 1.0);
  int alphaUse = int(draw_options.x);
  if (alphaUse == ${AlphaUse.ignore}) color.a = 1.0;
  if (alphaUse == ${AlphaUse.multiply}) color.rgb *= color.a;
  finalColor = color * draw_tint;
}`;
}
