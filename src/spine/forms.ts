/**
 * Reads and writes the numbers of each kind of pose. They are spelt out, and pass through `cell`, because V8 allocates
 * to read a fraction by a computed name, and to pass one to a function.
 */
import type { PartPose } from './runtime.ts';

export const cell = /* @__PURE__ */ new Float64Array(1);

export interface Form {
  read(pose: PartPose, name: string): void;
  write(pose: PartPose, name: string): void;
}

export const BONE: Form = {
  read(pose, name) {
    if (name === 'rotation') cell[0] = pose.rotation;
    else if (name === 'x') cell[0] = pose.x;
    else if (name === 'y') cell[0] = pose.y;
    else if (name === 'scaleX') cell[0] = pose.scaleX;
    else if (name === 'scaleY') cell[0] = pose.scaleY;
    else if (name === 'shearX') cell[0] = pose.shearX;
    else cell[0] = pose.shearY;
  },
  write(pose, name) {
    if (name === 'rotation') pose.rotation = cell[0];
    else if (name === 'x') pose.x = cell[0];
    else if (name === 'y') pose.y = cell[0];
    else if (name === 'scaleX') pose.scaleX = cell[0];
    else if (name === 'scaleY') pose.scaleY = cell[0];
    else if (name === 'shearX') pose.shearX = cell[0];
    else pose.shearY = cell[0];
  },
};

function colorForm(isDark: boolean): Form {
  return {
    read(pose, name) {
      const color = isDark ? pose.darkColor : pose.color;
      cell[0] = name === 'r' ? color.r : name === 'g' ? color.g : name === 'b' ? color.b : color.a;
    },
    write(pose, name) {
      const color = isDark ? pose.darkColor : pose.color;
      const value = Math.min(Math.max(cell[0], 0), 1);
      if (name === 'r') color.r = value;
      else if (name === 'g') color.g = value;
      else if (name === 'b') color.b = value;
      else color.a = value;
    },
  };
}

export const COLOR = /* @__PURE__ */ colorForm(false);
export const DARK_COLOR = /* @__PURE__ */ colorForm(true);

/** How much a constraint of any kind acts. */
export const MIXES: Form = {
  read(pose, name) {
    if (name === 'mix') cell[0] = pose.mix;
    else if (name === 'mixRotate') cell[0] = pose.mixRotate;
    else if (name === 'mixX') cell[0] = pose.mixX;
    else if (name === 'mixY') cell[0] = pose.mixY;
    else if (name === 'mixScaleX') cell[0] = pose.mixScaleX;
    else if (name === 'mixScaleY') cell[0] = pose.mixScaleY;
    else cell[0] = pose.mixShearY;
  },
  write(pose, name) {
    if (name === 'mix') pose.mix = cell[0];
    else if (name === 'mixRotate') pose.mixRotate = cell[0];
    else if (name === 'mixX') pose.mixX = cell[0];
    else if (name === 'mixY') pose.mixY = cell[0];
    else if (name === 'mixScaleX') pose.mixScaleX = cell[0];
    else if (name === 'mixScaleY') pose.mixScaleY = cell[0];
    else pose.mixShearY = cell[0];
  },
};

/** Of IK, paths and sliders. */
export const SETTINGS: Form = {
  read(pose, name) {
    if (name === 'softness') cell[0] = pose.softness;
    else if (name === 'position') cell[0] = pose.position;
    else if (name === 'spacing') cell[0] = pose.spacing;
    else cell[0] = pose.time;
  },
  write(pose, name) {
    if (name === 'softness') pose.softness = cell[0];
    else if (name === 'position') pose.position = cell[0];
    else if (name === 'spacing') pose.spacing = cell[0];
    else pose.time = cell[0];
  },
};

/** Spine keys and mixes the mass, but stores its inverse. */
export const PHYSICS: Form = {
  read(pose, name) {
    if (name === 'inertia') cell[0] = pose.inertia;
    else if (name === 'strength') cell[0] = pose.strength;
    else if (name === 'damping') cell[0] = pose.damping;
    else if (name === 'mass') cell[0] = 1 / pose.massInverse;
    else if (name === 'wind') cell[0] = pose.wind;
    else cell[0] = pose.gravity;
  },
  write(pose, name) {
    if (name === 'inertia') pose.inertia = cell[0];
    else if (name === 'strength') pose.strength = cell[0];
    else if (name === 'damping') pose.damping = cell[0];
    else if (name === 'mass') pose.massInverse = 1 / cell[0];
    else if (name === 'wind') pose.wind = cell[0];
    else pose.gravity = cell[0];
  },
};
