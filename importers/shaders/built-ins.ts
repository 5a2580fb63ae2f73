/** What a `canvas_item` shader can use without defining it. */
import type { Scalar } from '../../src/shaders/shapes.ts';

export type Stage = 'vertex' | 'fragment' | 'light';

const words = (text: string): string[] => text.trim().split(/\s+/);

export const MATH_CONSTANTS = new Map([
  ['PI', Math.PI],
  ['TAU', Math.PI * 2],
  ['E', Math.E],
]);

export const RENDER_MODES = words(`blend_mix blend_add blend_sub blend_mul blend_premul_alpha blend_disabled
  unshaded light_only skip_vertex_transform world_vertex_coords`);

const EVERY_STAGE = 'UV COLOR TEXTURE_PIXEL_SIZE MODULATE';
const PER_PIXEL = 'FRAGCOORD NORMAL TEXTURE SPECULAR_SHININESS SCREEN_UV POINT_COORD LIGHT_VERTEX';

/** `TIME` is the only variable that other functions see too. `MODULATE` is Godot 3's. */
export const STAGE_VARIABLES: Record<Stage, string[]> = {
  vertex: words(`${EVERY_STAGE} VERTEX POINT_SIZE MODEL_MATRIX CANVAS_MATRIX SCREEN_MATRIX INSTANCE_CUSTOM
    INSTANCE_ID VERTEX_ID AT_LIGHT_PASS CUSTOM0 CUSTOM1`),
  fragment: words(`${EVERY_STAGE} ${PER_PIXEL} VERTEX SHADOW_VERTEX NORMAL_MAP NORMAL_MAP_DEPTH NORMAL_TEXTURE
    SPECULAR_SHININESS_TEXTURE REGION_RECT SCREEN_PIXEL_SIZE AT_LIGHT_PASS`),
  light: words(`${EVERY_STAGE} ${PER_PIXEL} LIGHT_COLOR LIGHT_POSITION LIGHT_DIRECTION LIGHT_ENERGY
    LIGHT_IS_DIRECTIONAL LIGHT SHADOW_MODULATE`),
};

/** The others are made of floats. */
export const VARIABLE_SCALARS = new Map<string, Scalar>([
  ['INSTANCE_ID', 'int'],
  ['VERTEX_ID', 'int'],
  ['AT_LIGHT_PASS', 'bool'],
  ['LIGHT_IS_DIRECTIONAL', 'bool'],
]);

export interface BuiltInFunction {
  /** What its numeric arguments are made of. With `alike`, that is whatever the first that is not a literal is. */
  takes: Scalar | 'alike';
  gives: Scalar | 'alike';
}

const FUNCTION_GROUPS: [takes: BuiltInFunction['takes'], gives: BuiltInFunction['gives'], names: string][] = [
  [
    'float',
    'float',
    `radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt inversesqrt
    floor trunc round roundEven ceil fract mod modf mix step smoothstep length distance dot cross normalize reflect
    refract faceforward matrixCompMult outerProduct transpose determinant inverse fma
    dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine fwidth fwidthCoarse fwidthFine
    texture textureProj textureLod textureProjLod textureGrad textureProjGrad`,
  ],
  ['alike', 'alike', 'abs sign min max clamp'],
  ['alike', 'bool', 'lessThan greaterThan lessThanEqual greaterThanEqual equal notEqual any all not'],
  ['float', 'bool', 'isnan isinf'],
  ['float', 'int', 'floatBitsToInt'],
  ['float', 'uint', 'floatBitsToUint packHalf2x16 packUnorm2x16 packSnorm2x16 packUnorm4x8 packSnorm4x8'],
  ['int', 'float', 'intBitsToFloat texelFetch'],
  ['int', 'int', 'textureSize'],
  ['uint', 'float', 'uintBitsToFloat unpackHalf2x16 unpackUnorm2x16 unpackSnorm2x16 unpackUnorm4x8 unpackSnorm4x8'],
];

export const BUILT_IN_FUNCTIONS = new Map<string, BuiltInFunction>(
  FUNCTION_GROUPS.flatMap(([takes, gives, names]) => words(names).map((name) => [name, { takes, gives }])),
);

/** Functions that Godot has and we do not. */
export const UNSUPPORTED_FUNCTIONS = words(`texture_sdf texture_sdf_normal sdf_to_screen_uv screen_uv_to_sdf
  textureGather textureQueryLod textureQueryLevels bitfieldExtract bitfieldInsert bitfieldReverse bitCount findLSB
  findMSB umulExtended imulExtended uaddCarry usubBorrow ldexp frexp`);

const PACK_BYTES = '(b.x | b.y << 8 | b.z << 16 | b.w << 24)';

/** Functions that GLSL ES 3.00 lacks. */
export const POLYFILLS = new Map([
  ['fma', '#define fma(a, b, c) ((a) * (b) + (c))'],
  [
    'packUnorm4x8',
    `uint packUnorm4x8(vec4 v) { uvec4 b = uvec4(round(clamp(v, 0., 1.) * 255.)); return ${PACK_BYTES}; }`,
  ],
  [
    'packSnorm4x8',
    `uint packSnorm4x8(vec4 v) { uvec4 b = uvec4(ivec4(round(clamp(v, -1., 1.) * 127.)) & 255); return ${PACK_BYTES}; }`,
  ],
  ['unpackUnorm4x8', 'vec4 unpackUnorm4x8(uint p) { return vec4(uvec4(p) >> uvec4(0, 8, 16, 24) & 255u) / 255.; }'],
  [
    'unpackSnorm4x8',
    'vec4 unpackSnorm4x8(uint p) { return max(vec4(ivec4(p) << ivec4(24, 16, 8, 0) >> 24) / 127., -1.); }',
  ],
]);
