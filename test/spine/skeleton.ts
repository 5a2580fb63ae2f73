/** A skeleton with every kind of timeline. Each version of Spine reads its own spelling of the constraints. */

const constraints = {
  ik: { name: 'reach', bones: ['arm'], target: 'goal', mix: 0 },
  transform: {
    name: 'copy',
    bones: ['prop'],
    target: 'goal',
    source: 'goal',
    properties: { rotate: { to: { rotate: {} } } },
    mixRotate: 0.5,
  },
  path: { name: 'ride', bones: ['cart'], target: 'rail', slot: 'rail', position: 0.25 },
  physics: { name: 'sway', bone: 'tail', rotate: 1, mass: 2, inertia: 0.5, windGlobal: true },
};

const square = { width: 10, height: 10 };
const cloth = { type: 'mesh', uvs: [0, 0, 1, 0, 0, 1], triangles: [0, 1, 2], vertices: [0, 0, 10, 0, 0, 10], hull: 3 };

const hold = (value: number) => [{ value }];
const ramp = (value: number) => [{ value: 0 }, { time: 1, value }];
const legs = (value: number) => ({ leg: { rotate: ramp(value) } });

const everything = (n: number) => ({
  bones: {
    arm: {
      rotate: [
        { value: 10 * n, curve: [0.3, 50, 0.6, -20] },
        { time: 1, value: 30 * n },
      ],
      translate: [
        { x: n, y: -n, curve: 'stepped' },
        { time: 0.5, x: 3 * n },
      ],
      scale: [{ x: 1 + n, y: 1 / n }],
      shear: [{ time: 0.25, x: 4 * n, y: 2 * n }],
      inherit: [{ inherit: n === 1 ? 'noScale' : 'onlyTranslation' }],
    },
    leg: { translatex: ramp(n), translatey: ramp(2 * n), scalex: hold(2 * n), sheary: ramp(n) },
  },
  slots: {
    hand: { rgba: [{ color: n === 1 ? 'ff000080' : '0000ffff' }], attachment: [{ name: n === 1 ? 'fist' : 'sword' }] },
    cape: { rgba2: [{ light: '336699ff', dark: n === 1 ? '000000' : 'ffffff' }] },
    boot: { rgb: [{ color: n === 1 ? '00ff00' : '000000' }], alpha: ramp(1 / n) },
  },
  ik: { reach: [{ mix: 1 / n, softness: 4 * n, bendPositive: n === 2 }] },
  transform: { copy: [{ mixRotate: 0.1 * n, mixX: 0.2 * n }] },
  path: { ride: { position: ramp(0.5 * n), spacing: hold(n), mix: [{ mixRotate: 0.3 * n, mixX: 0.1 * n }] } },
  physics: {
    sway: {
      inertia: hold(0.1 * n),
      strength: hold(n),
      damping: hold(0.4 * n),
      mass: hold(4 * n),
      gravity: hold(n),
      mix: hold(0.25 * n),
    },
    '': { wind: hold(8 * n) },
  },
  slider: { pose: { time: hold(0.25 * n), mix: hold(0.5 * n) } },
  attachments: {
    default: {
      cape: { cloth: { deform: [{ vertices: [4 * n, 0, 0, 8 * n] }, { time: 1, vertices: [n] }] } },
      flame: { fire: { sequence: [{ mode: 'hold', index: n }] } },
    },
  },
  drawOrder: [{ offsets: [{ slot: 'hand', offset: n }] }],
  drawOrderFolder: [{ slots: ['flame', 'rail'], keys: [{ offsets: n === 1 ? [{ slot: 'flame', offset: 1 }] : [] }] }],
});

export const skeletonJson = {
  bones: [
    { name: 'root' },
    { name: 'hip', parent: 'root', y: 50 },
    { name: 'leg', parent: 'hip', rotation: -90 },
    { name: 'torso', parent: 'hip', rotation: 90 },
    { name: 'arm', parent: 'torso', x: 20, rotation: 10, scaleX: 2, length: 10 },
    ...['goal', 'prop', 'cart', 'tail'].map((name) => ({ name, parent: 'root', length: 5 })),
    { name: 'rig:wing', parent: 'torso', skin: true },
  ],
  slots: [
    { name: 'hand', bone: 'arm', attachment: 'open', color: '808080ff' },
    { name: 'cape', bone: 'torso', attachment: 'cloth', dark: '202020' },
    { name: 'boot', bone: 'leg', attachment: 'boot' },
    { name: 'flame', bone: 'root', attachment: 'fire' },
    { name: 'rail', bone: 'root' },
  ],
  ...Object.fromEntries(
    Object.entries(constraints).map(([type, constraint], order) => [type, [{ order, ...constraint }]]),
  ),
  constraints: [
    ...Object.entries(constraints).map(([type, constraint]) => ({ type, ...constraint })),
    { type: 'slider', name: 'pose', animation: 'still', mix: 0 },
  ],
  skins: [
    {
      name: 'default',
      attachments: {
        hand: { open: square, fist: square, sword: square },
        cape: { cloth },
        boot: { boot: square },
        flame: { fire: { ...square, sequence: { count: 3 } } },
      },
    },
    { name: 'angel', bones: ['rig:wing'] },
  ],
  events: {
    step: { int: 1 },
    hello: { string: 'hi', float: 0.5 },
    clink: { audio: 'clink.ogg' },
  },
  animations: {
    still: {},
    walk: {
      bones: { ...legs(40), arm: { rotate: ramp(-20) }, hip: { translate: [{}, { time: 1, x: 8, y: 4 }] } },
      events: [{ time: 0.5, name: 'step' }],
    },
    run: {
      bones: { ...legs(80), torso: { rotate: hold(-12) }, hip: { translate: [{}, { time: 1, x: 24, y: -8 }] } },
      slots: { hand: { attachment: [{ name: 'fist' }] } },
    },
    wave: {
      bones: { ...legs(-60), arm: { rotate: hold(120) } },
      slots: { hand: { attachment: [{ name: 'sword' }] }, boot: { alpha: hold(0) } },
      drawOrder: [{ offsets: [{ slot: 'hand', offset: 1 }] }],
      events: [{ name: 'hello' }, { name: 'clink', volume: 0.5, balance: 1 }, { time: 0.75, name: 'step', int: 7 }],
    },
    breathe: {
      bones: { arm: { rotate: ramp(6), scale: [{}, { time: 1, x: 1.5 }] }, hip: { translatey: ramp(2) } },
    },
    left: { bones: { arm: { rotate: hold(170) } } },
    right: { bones: { arm: { rotate: hold(-170) } } },
    spin: { bones: { arm: { rotate: ramp(720) } } },
    flap: { bones: { 'rig:wing': { rotate: hold(30) } } },
    teleport: { bones: legs(1), physics: { sway: { reset: [{ time: 0.5 }] }, '': { reset: [{ time: 0.75 }] } } },
    one: everything(1),
    two: everything(2),
  },
};

const REGIONS = ['open', 'fist', 'sword', 'cloth', 'boot', 'fire1', 'fire2', 'fire3'];

/** Reads the skeleton with the classes of either core. */
export function readSkeleton(spine, texture = new spine.FakeTexture({ width: 1, height: 1 })) {
  const atlas = new spine.TextureAtlas(
    `page.png\nsize:1,1\n${REGIONS.map((name) => `${name}\nbounds:0,0,1,1\n`).join('')}`,
  );
  atlas.pages[0].setTexture(texture);
  return new spine.SkeletonJson(new spine.AtlasAttachmentLoader(atlas)).readSkeletonData(skeletonJson);
}

/** The pose of a bone, a slot or a constraint, in either core. */
export function poseOf(part) {
  return part.pose ?? part;
}
