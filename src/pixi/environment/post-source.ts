/** The GLSL of an Environment's passes. Each covers its whole target, and reads `uSource` at `vUv`. */

/** The glow is worked out in a picture that is this many times smaller than the screen. */
export const GLOW_SHRINK = 4;
/** The standard deviation of the blur, in that picture's pixels. It spreads as far as in the Compatibility renderer. */
const GLOW_SPREAD = 3.1;
const SIDE_TAPS = 8;

const HEADER = `#version 300 es
precision highp float;
uniform sampler2D uSource;
in vec2 vUv;
out vec4 finalColor;`;

/** What is bright enough glows. `uSettings` has the bloom, the threshold, the width of the ramp above it, and the cap. */
export const BRIGHT_PARTS: string = `${HEADER}
uniform vec4 uSettings;
vec2 corner(int index) { return (vec2(index & 1, index >> 1) * 2.0 - 1.0) / vec2(textureSize(uSource, 0)); }
void main() {
  finalColor = vec4(0.0);
  for (int i = 0; i < 4; i++) {
    // Each quarter is softened before it meets the threshold, so that thin lines glow as little as in Godot.
    vec3 color = vec3(0.0);
    for (int j = 0; j < 4; j++) color += texture(uSource, vUv + corner(i) + corner(j) * 0.75).rgb / 4.0;
    float ramp = smoothstep(0.0, 1.0, (max(color.r, max(color.g, color.b)) - uSettings.y) / max(uSettings.z, 1e-5));
    finalColor.rgb += min(color * max(ramp, uSettings.x), uSettings.w) / 4.0;
  }
}`;

/** One half of a Gaussian blur, along the axis in `uSettings`. */
export const BLUR: string = `${HEADER}
uniform vec4 uSettings;
void main() {
  vec4 sum = vec4(0.0);
  for (float tap = -${SIDE_TAPS}.0; tap <= ${SIDE_TAPS}.0; tap++) {
    vec3 color = texture(uSource, vUv + uSettings.xy * tap / vec2(textureSize(uSource, 0))).rgb;
    sum += vec4(color, 1.0) * exp(-tap * tap / ${2 * GLOW_SPREAD ** 2});
  }
  finalColor = sum / sum.a;
}`;

/** `uSettings` has the glow's intensity, and then the brightness, the contrast and the saturation. */
export const COMPOSITE: string = `${HEADER}
uniform vec4 uSettings;
uniform sampler2D uGlow;
void main() {
  vec4 scene = texture(uSource, vUv);
  vec3 color = mix(scene.rgb, vec3(1.0), clamp(texture(uGlow, vUv).rgb * uSettings.x, 0.0, 1.0));
  // The brightness is the sRGB value that white becomes, and all light is scaled alike.
  color = max((color + 0.055) * (uSettings.y + 0.055) / 1.055 - 0.055, 0.0);
  color = (color - 0.5 * scene.a) * uSettings.z + 0.5 * scene.a;
  color = clamp(mix(vec3(color.r + color.g + color.b) / 3.0, color, uSettings.w), 0.0, 1.0);
  // On a transparent canvas, the glow has to cover as much as it shines.
  finalColor = vec4(color, max(scene.a, max(color.r, max(color.g, color.b))));
}`;
