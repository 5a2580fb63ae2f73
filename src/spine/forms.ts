/**
 * The numbers of each kind of pose, copied to and from an array. They are spelt out because V8 allocates to read a
 * fraction by a computed name.
 */

export interface Form {
  readonly names: readonly string[];
  read(pose: object, numbers: Float64Array): void;
  write(pose: object, numbers: Float64Array): void;
}

type Numbers<Name extends string> = Record<Name, number>;

function form<const Name extends string, Pose = Numbers<Name>>(
  names: readonly Name[],
  read: (pose: Pose, numbers: Float64Array) => void,
  write: (pose: Pose, numbers: Float64Array) => void,
): Form {
  return { names, read, write } as Form;
}

export const MOST_NUMBERS = 7;

export const BONE = /* @__PURE__ */ form(
  ['rotation', 'x', 'y', 'scaleX', 'scaleY', 'shearX', 'shearY'],
  (pose, numbers) => {
    numbers[0] = pose.rotation;
    numbers[1] = pose.x;
    numbers[2] = pose.y;
    numbers[3] = pose.scaleX;
    numbers[4] = pose.scaleY;
    numbers[5] = pose.shearX;
    numbers[6] = pose.shearY;
  },
  (pose, numbers) => {
    pose.rotation = numbers[0];
    pose.x = numbers[1];
    pose.y = numbers[2];
    pose.scaleX = numbers[3];
    pose.scaleY = numbers[4];
    pose.shearX = numbers[5];
    pose.shearY = numbers[6];
  },
);

type Color = Numbers<'r' | 'g' | 'b' | 'a'>;

function colorForm(colorOf: (pose: { color: Color; darkColor: Color }) => Color): Form {
  return form(
    ['r', 'g', 'b', 'a'],
    (pose: Parameters<typeof colorOf>[0], numbers) => {
      const color = colorOf(pose);
      numbers[0] = color.r;
      numbers[1] = color.g;
      numbers[2] = color.b;
      numbers[3] = color.a;
    },
    (pose, numbers) => {
      const color = colorOf(pose);
      for (let i = 0; i < 4; i++) numbers[i] = Math.min(Math.max(numbers[i], 0), 1);
      color.r = numbers[0];
      color.g = numbers[1];
      color.b = numbers[2];
      color.a = numbers[3];
    },
  );
}

export const COLOR = /* @__PURE__ */ colorForm((pose) => pose.color);
export const DARK_COLOR = /* @__PURE__ */ colorForm((pose) => pose.darkColor);

export const IK = /* @__PURE__ */ form(
  ['mix', 'softness'],
  (pose, numbers) => {
    numbers[0] = pose.mix;
    numbers[1] = pose.softness;
  },
  (pose, numbers) => {
    pose.mix = numbers[0];
    pose.softness = numbers[1];
  },
);

export const TRANSFORM = /* @__PURE__ */ form(
  ['mixRotate', 'mixX', 'mixY', 'mixScaleX', 'mixScaleY', 'mixShearY'],
  (pose, numbers) => {
    numbers[0] = pose.mixRotate;
    numbers[1] = pose.mixX;
    numbers[2] = pose.mixY;
    numbers[3] = pose.mixScaleX;
    numbers[4] = pose.mixScaleY;
    numbers[5] = pose.mixShearY;
  },
  (pose, numbers) => {
    pose.mixRotate = numbers[0];
    pose.mixX = numbers[1];
    pose.mixY = numbers[2];
    pose.mixScaleX = numbers[3];
    pose.mixScaleY = numbers[4];
    pose.mixShearY = numbers[5];
  },
);

export const PATH = /* @__PURE__ */ form(
  ['position', 'spacing', 'mixRotate', 'mixX', 'mixY'],
  (pose, numbers) => {
    numbers[0] = pose.position;
    numbers[1] = pose.spacing;
    numbers[2] = pose.mixRotate;
    numbers[3] = pose.mixX;
    numbers[4] = pose.mixY;
  },
  (pose, numbers) => {
    pose.position = numbers[0];
    pose.spacing = numbers[1];
    pose.mixRotate = numbers[2];
    pose.mixX = numbers[3];
    pose.mixY = numbers[4];
  },
);

/** Spine keys and mixes the mass, but stores its inverse. */
export const PHYSICS = /* @__PURE__ */ form(
  ['inertia', 'strength', 'damping', 'mass', 'wind', 'gravity', 'mix'],
  (pose: Numbers<'inertia' | 'strength' | 'damping' | 'massInverse' | 'wind' | 'gravity' | 'mix'>, numbers) => {
    numbers[0] = pose.inertia;
    numbers[1] = pose.strength;
    numbers[2] = pose.damping;
    numbers[3] = 1 / pose.massInverse;
    numbers[4] = pose.wind;
    numbers[5] = pose.gravity;
    numbers[6] = pose.mix;
  },
  (pose, numbers) => {
    pose.inertia = numbers[0];
    pose.strength = numbers[1];
    pose.damping = numbers[2];
    pose.massInverse = 1 / numbers[3];
    pose.wind = numbers[4];
    pose.gravity = numbers[5];
    pose.mix = numbers[6];
  },
);

export const SLIDER = /* @__PURE__ */ form(
  ['time', 'mix'],
  (pose, numbers) => {
    numbers[0] = pose.time;
    numbers[1] = pose.mix;
  },
  (pose, numbers) => {
    pose.time = numbers[0];
    pose.mix = numbers[1];
  },
);
