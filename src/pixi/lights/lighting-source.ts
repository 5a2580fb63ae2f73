/** The GLSL that lights a pixel. It goes into the fragment shader of `../shaders/program-source.ts`. */
import { RAYS } from '../../lights/shadow-map.ts';

/** The most lights that fall on one thing. Their uniforms have to leave room for those of its own shader. */
export const MOST_LIGHTS_ON_ITEM = 16;

/** A light is so many vectors of one uniform array. */
const LIGHT_FIELDS = [
  /** Its colour, with its energy in place of the alpha. */
  'color',
  /** Its position, or the direction in which it lies. Then its height, and whether it is directional. */
  'place',
  /** The transform from the screen to its shadow map's space, which for a point light is the node's. */
  'axes',
  /** That transform's origin, and then the `blend_mode`. */
  'origin',
  /** Where its picture lies in the node's space, and where in the atlas. */
  'rect',
  'region',
  'shadowColor',
  /** Its row of the shadow maps, how many rays are looked at on each side, and how far apart they are. */
  'shadow',
] as const;

export const LIGHT_SIZE: number = LIGHT_FIELDS.length * 4;
export const LIGHT_AT = Object.fromEntries(LIGHT_FIELDS.map((name, i) => [name, i * 4])) as Record<
  (typeof LIGHT_FIELDS)[number],
  number
>;

/** Stands in for the row of a light that casts no shadow on what is being drawn. */
export const NO_SHADOW = -1;

export const LIGHTING_SOURCE: string = `
uniform vec4 uLights[${MOST_LIGHTS_ON_ITEM * LIGHT_FIELDS.length}];
uniform int uLightCount;
uniform bool uHasNormalMap;
uniform sampler2D uLightAtlas, uShadowMaps;

struct Light { vec4 ${LIGHT_FIELDS.join(', ')}; };

Light lightAt(int index) {
  int at = index * ${LIGHT_FIELDS.length};
  return Light(${LIGHT_FIELDS.map((_, i) => `uLights[at + ${i}]`).join(', ')});
}

vec2 toLightSpace(Light light, vec2 pixel) { return mat2(light.axes) * pixel + light.origin.xy; }

// A point's place along the row of rays, from 0 to 1, and its depth.
vec2 alongRays(vec2 point) {
  if (LIGHT_IS_DIRECTIONAL) return point;
  float depth = max(max(abs(point.x), abs(point.y)), 1e-9);
  float slant = (point.y - point.x) / depth;
  return vec2((point.x + point.y >= 0.0 ? 2.0 + slant : 6.0 - slant) / 8.0, depth);
}

// The share of the rays around the pixel's own that end before they get to it.
float shadowShare(Light light) {
  if (light.shadow.x < 0.0) return 0.0;
  vec2 point = alongRays(toLightSpace(light, SHADOW_VERTEX));
  float blocked = 0.0;
  for (float tap = -light.shadow.y; tap <= light.shadow.y; tap++) {
    int ray = int(floor(point.x * ${RAYS}.0 + tap * light.shadow.z));
    ray = LIGHT_IS_DIRECTIONAL ? clamp(ray, 0, ${RAYS - 1}) : ray & ${RAYS - 1};
    if (texelFetch(uShadowMaps, ivec2(ray, light.shadow.x), 0).r <= point.y) blocked++;
  }
  return blocked / (2.0 * light.shadow.y + 1.0);
}

// Sets the built-ins of a shader's light(). Returns false where the pixel is outside a point light's picture.
bool takeLight(Light light) {
  LIGHT_IS_DIRECTIONAL = light.place.w > 0.0;
  LIGHT_ENERGY = light.color.a;
  LIGHT = vec4(0.0);
  SHADOW_MODULATE = vec4(1.0);
  if (LIGHT_IS_DIRECTIONAL) {
    LIGHT_COLOR = light.color;
    LIGHT_POSITION = vec3(0.0);
    LIGHT_DIRECTION = normalize(vec3(light.place.xy * (1.0 - light.place.z), light.place.z));
    return true;
  }
  vec2 uv = (toLightSpace(light, VERTEX) - light.rect.xy) / light.rect.zw;
  LIGHT_COLOR = unpremultiply(textureLod(uLightAtlas, light.region.xy + uv * light.region.zw, 0.0));
  LIGHT_COLOR.rgb *= light.color.rgb;
  LIGHT_POSITION = light.place.xyz;
  LIGHT_DIRECTION = normalize(LIGHT_POSITION - LIGHT_VERTEX);
  return floor(uv) == vec2(0.0);
}

#if defined(USES_NORMAL) || defined(USES_NORMAL_MAP)
#define HAS_RELIEF true
#else
#define HAS_RELIEF uHasNormalMap
#endif
#ifdef USES_SPECULAR_SHININESS
#define HAS_GLOSS true
#else
#define HAS_GLOSS (draw_specular.a < 0.999)
#endif

// How much of a light the surface sends to the eye: Lambert's term, and Blinn's highlight with Godot's constants.
vec3 reflectance(vec3 albedo) {
  if (!HAS_RELIEF) return albedo;
  float facing = max(dot(NORMAL, LIGHT_DIRECTION), 0.0);
  if (!HAS_GLOSS) return albedo * facing;
  float power = exp2(15.0 * SPECULAR_SHININESS.a - 1.0);
  float lobe = pow(max(dot(NORMAL, normalize(LIGHT_DIRECTION + vec3(0.0, 0.0, 1.0))), 0.0), power);
  float highlight = lobe * (power + 8.0) / (radians(1440.0) * max(4.0 * max(NORMAL.z, 0.0) * facing, 0.75));
  return albedo * facing + SPECULAR_SHININESS.rgb * highlight;
}

mat2 unscaled(vec4 axes) { return mat2(normalize(axes.xy), normalize(axes.zw)); }

// Lights see the normal as it lies on the screen.
vec3 screenNormal() {
  if (!HAS_RELIEF) return vec3(0.0, 0.0, 1.0);
  vec3 normal = NORMAL;
#ifdef USES_NORMAL_MAP
  normal = mix(vec3(0.0, 0.0, 1.0), vec3((NORMAL_MAP.xy - 0.5) * vec2(2.0, -2.0), NORMAL_MAP.z), NORMAL_MAP_DEPTH);
#endif
  return normalize(vec3(unscaled(draw_canvasAxes) * unscaled(draw_modelAxes) * normal.xy, normal.z));
}

// By blend mode, how much of a light is added, and how much of what was there it covers.
const vec2 LIGHT_BLENDS[4] = vec2[](vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(1.0, 1.0), vec2(0.0));

vec4 illuminate() {
  vec4 surface = COLOR;
  vec4 lit = surface * draw_ambient;
  float coverage = 0.0;
  NORMAL = screenNormal();
  for (int i = 0; i < uLightCount; i++) {
    Light light = lightAt(i);
    if (!takeLight(light)) continue;
#ifdef USES_LIGHT
    COLOR = surface;
    shadeLight();
#else
    LIGHT = LIGHT_COLOR * vec4(reflectance(surface.rgb) * (LIGHT_IS_DIRECTIONAL ? 1.0 : LIGHT_ENERGY), 1.0);
#endif
    vec4 given = mix(LIGHT, light.shadowColor * vec4(SHADOW_MODULATE.rgb, LIGHT.a), shadowShare(light));
    vec2 blend = LIGHT_BLENDS[int(light.origin.z) & 3] * given.a;
    lit.rgb = lit.rgb * (1.0 - blend.y) + given.rgb * blend.x;
    coverage += given.a;
  }
  if (draw_options.w > 0.0) lit.a *= coverage;
  return lit;
}`;
