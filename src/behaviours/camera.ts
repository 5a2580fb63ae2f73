/**
 * A Camera2D goes from its node's position to what is shown in four stages, each axis by itself:
 *
 * 1. The target stays within the drag margins of the node, or else rests at the drag offset from it.
 * 2. The position eases towards the target, by `speed × delta` of the way.
 * 3. The limits hold the target if they are smoothed, and otherwise what is shown. Where they are narrower than the view,
 *    it is centred between them.
 * 4. The offset is added, and may cross the limits.
 *
 * That happens in the camera's own step, when one of its settings changes, and when it has moved and is not smoothed.
 * Godot eases a little further each time, and so does this.
 */
import { compareInTree } from '../nodes/hierarchy.ts';
import type { Extra, NodeClass } from '../nodes/node-class.ts';
import { clamp, isZero, modulo } from '../values/approx.ts';
import { compose, createPlacement, invert, ROTATION, SCALE_X, SCALE_Y } from '../values/matrix.ts';
import { currentTransforms } from './canvas-item.ts';
import { reacting } from './reacting.ts';
import { Settings } from './settings.ts';
import type { FollowsViewport, Viewport } from './viewport.ts';
import { membership, ViewportMember } from './viewport-member.ts';

const PROCESS_PHYSICS = 0;
const ANCHOR_TOP_LEFT = 0;

const FALLBACKS = {
  anchor_mode: [1],
  drag_bottom_margin: [0],
  drag_horizontal_enabled: [0],
  drag_horizontal_offset: [0],
  drag_left_margin: [0],
  drag_right_margin: [0],
  drag_top_margin: [0],
  drag_vertical_enabled: [0],
  drag_vertical_offset: [0],
  ignore_rotation: [1],
  limit_bottom: [0],
  limit_enabled: [1],
  limit_left: [0],
  limit_right: [0],
  limit_smoothed: [0],
  limit_top: [0],
  offset: [0, 0],
  position_smoothing_enabled: [0],
  position_smoothing_speed: [0],
  process_callback: [1],
  rotation_smoothing_enabled: [0],
  rotation_smoothing_speed: [0],
  zoom: [1, 1],
};

type CameraSettings = ReturnType<Settings<keyof typeof FALLBACKS>['read']>;

const AXES = [
  {
    drags: 'drag_horizontal_enabled',
    dragOffset: 'drag_horizontal_offset',
    margins: ['drag_left_margin', 'drag_right_margin'],
    limits: ['limit_left', 'limit_right'],
  },
  {
    drags: 'drag_vertical_enabled',
    dragOffset: 'drag_vertical_offset',
    margins: ['drag_top_margin', 'drag_bottom_margin'],
    limits: ['limit_top', 'limit_bottom'],
  },
] as const;

/** The settings that each axis has its own of. */
function axisOf(settings: CameraSettings, { drags, dragOffset, margins, limits }: (typeof AXES)[number]) {
  return {
    drags: settings[drags],
    dragOffset: settings[dragOffset],
    margins: margins.map((name) => settings[name]),
    limits: limits.map((name) => settings[name]),
  };
}

// The lanes of a camera's state. Each of the first three has a second one for y.
const TARGET = 0;
const EASED = 2;
/** 1 while a new drag offset has yet to be taken up. */
const RESTS = 4;
const ANGLE = 6;
const DELTA = 7;
/** 1 until it has been aimed once, which it does without dragging or easing. */
const IS_NEW = 8;
/** Is only kept up to date for a snapshot. */
const WAS_CURRENT = 9;
const LANES = ['targetX', 'targetY', 'x', 'y', 'restsX', 'restsY', 'angle', 'delta', 'isNew', 'isCurrent'];

const global = /* @__PURE__ */ createPlacement();
/** Where the viewport lies in the scene. */
const lens = /* @__PURE__ */ createPlacement();
const zoom = /* @__PURE__ */ new Float64Array(2);
/** The corner of what is shown, and how far that extends, for `#limit`. */
const corner = /* @__PURE__ */ new Float64Array(2);
const extent = /* @__PURE__ */ new Float64Array(2);
/** From the corner of what is shown to the camera. */
const reach = /* @__PURE__ */ new Float64Array(2);

class Camera extends ViewportMember implements FollowsViewport {
  readonly state = new Float64Array(LANES.length);
  /** The point of the scene that it last had in the middle of the viewport. */
  readonly centre = new Float64Array(2);
  readonly settings = new Settings(this.node, FALLBACKS);
  /** They are as they were at the last `#measure`. */
  readonly #now = this.settings.read();
  readonly #axes = AXES.map((names) => axisOf(this.#now, names));
  /** What the clock of the transforms showed when it last looked whether it had moved. */
  #seenAt = 0;

  get isCurrent(): boolean {
    return this.viewport?.camera === this;
  }

  makeCurrent(): void {
    if (!this.viewport || !this.number('enabled', 1)) return;
    this.viewport.camera = this;
    this.update();
  }

  /** The first enabled camera to come is the current one. When it goes, the first in tree order takes over. */
  review(viewport = this.viewport): void {
    if (!viewport?.camera) this.makeCurrent();
    if (viewport?.camera !== this || (viewport === this.viewport && this.number('enabled', 1))) return;
    const others = viewport.members.filter((other) => other instanceof Camera && other.number('enabled', 1));
    [viewport.camera] = others.sort((a, b) => compareInTree(a.node, b.node));
    if (!viewport.camera) viewport.canvasTransform.set([1, 0, 0, 1, 0, 0]);
  }

  update(): void {
    const { viewport, state } = this;
    if (viewport?.camera !== this) return;
    currentTransforms(this.node).getGlobal(global, this.node.data);
    const { size } = viewport;
    const isCentred = this.#measure(size);
    for (let axis = 0; axis < 2; axis++) {
      if (state[IS_NEW]) state[TARGET + axis] = state[EASED + axis] = global[axis];
      else this.#follow(axis, size, isCentred);
    }
    state[IS_NEW] = 0;
    this.#turn();
    this.#show(viewport);
  }

  /** Shows a change of a setting at once, but does not count that towards the easing. */
  preview(): void {
    const { state } = this;
    const x = state[EASED];
    const y = state[EASED + 1];
    this.update();
    state[EASED] = x;
    state[EASED + 1] = y;
  }

  settle(): boolean {
    if (!this.isCurrent) return false;
    const transforms = currentTransforms(this.node);
    const hasMoved = transforms.movedGlobally(this.node.data.index, this.#seenAt);
    this.#seenAt = transforms.clock;
    if (!hasMoved || this.settings.read().position_smoothing_enabled[0]) return false;
    this.update();
    return true;
  }

  align(): void {
    currentTransforms(this.node).getGlobal(global, this.node.data);
    this.settings.read();
    // Here Godot has the vertical margins the other way round.
    for (let axis = 0; axis < 2 && this.viewport; axis++) this.#rest(axis, this.viewport.size, axis === 1);
    this.update();
  }

  /** Shows what a snapshot has put in its state. */
  restore(): void {
    const { state } = this;
    if (this.node.isFreed === !!this.viewport) {
      const restored = state.slice();
      membership.restored?.(this);
      state.set(restored);
    }
    if (!state[WAS_CURRENT] || !this.viewport) return;
    this.viewport.camera = this;
    this.#measure(this.viewport.size);
    this.#show(this.viewport);
  }

  viewportResized(): void {
    const delta = this.state[DELTA];
    this.state[DELTA] = 0;
    this.update();
    this.state[DELTA] = delta;
  }

  protected moved(from: Viewport | undefined): void {
    if (from) this.review(from);
    this.state[IS_NEW] = 1;
    this.review();
  }

  /** Reads the settings, and fills `zoom` and `reach`. Returns whether it is in the middle of what it shows. */
  #measure(size: Float64Array): boolean {
    const now = this.settings.read();
    const isCentred = now.anchor_mode[0] !== ANCHOR_TOP_LEFT;
    // Godot refuses a zoom of nothing, in a file too.
    const isRefused = isZero(now.zoom[0]) || isZero(now.zoom[1]);
    for (let axis = 0; axis < 2; axis++) {
      zoom[axis] = isRefused ? 1 : now.zoom[axis];
      reach[axis] = isCentred ? size[axis] / zoom[axis] / 2 : 0;
    }
    return isCentred;
  }

  #rest(axis: number, size: Float64Array, swapsMargins: boolean): void {
    const { dragOffset, margins } = this.#axes[axis];
    const margin = margins[dragOffset[0] < 0 !== swapsMargins ? 1 : 0][0];
    this.state[TARGET + axis] = global[axis] + (size[axis] / 2) * margin * dragOffset[0];
  }

  #follow(axis: number, size: Float64Array, isCentred: boolean): void {
    const { state } = this;
    const now = this.#now;
    const { drags, margins } = this.#axes[axis];
    const target = TARGET + axis;
    if (isCentred && (state[RESTS + axis] || !drags[0])) this.#rest(axis, size, false);
    else {
      const low = global[axis] - reach[axis] * margins[1][0];
      state[target] = clamp(state[target], low, global[axis] + reach[axis] * margins[0][0]);
    }
    state[RESTS + axis] = 0;
    if (now.limit_smoothed[0]) {
      corner[axis] = state[target] - reach[axis];
      extent[axis] = size[axis] / zoom[axis];
      this.#limit(axis);
      state[target] = corner[axis] + reach[axis];
    }
    const share = now.position_smoothing_enabled[0] ? Math.max(now.position_smoothing_speed[0], 0) * state[DELTA] : 1;
    state[EASED + axis] += (state[target] - state[EASED + axis]) * share;
  }

  /** Moves `corner` so that all of `extent` is within the limits. */
  #limit(axis: number): void {
    if (!this.#now.limit_enabled[0]) return;
    const { limits } = this.#axes[axis];
    const low = Math.trunc(limits[0][0]);
    const high = Math.trunc(limits[1][0]) - extent[axis];
    corner[axis] = low > high ? (low + high) / 2 : clamp(corner[axis], low, high);
  }

  #turn(): void {
    const { state } = this;
    const now = this.#now;
    if (now.ignore_rotation[0]) state[ANGLE] = 0;
    else if (!now.rotation_smoothing_enabled[0]) state[ANGLE] = global[ROTATION];
    else {
      const shortest = modulo(global[ROTATION] - state[ANGLE] + Math.PI, 2 * Math.PI) - Math.PI;
      state[ANGLE] += shortest * Math.max(now.rotation_smoothing_speed[0], 0) * state[DELTA];
    }
  }

  #show(viewport: Viewport): void {
    const { state, centre } = this;
    const now = this.#now;
    const { canvasTransform: matrix, size, members } = viewport;
    const cos = Math.cos(state[ANGLE]);
    const sin = Math.sin(state[ANGLE]);
    const isHeld = !(now.position_smoothing_enabled[0] && now.limit_smoothed[0]);
    for (let axis = 0; axis < 2; axis++) {
      const turned = axis === 0 ? cos * reach[0] - sin * reach[1] : sin * reach[0] + cos * reach[1];
      corner[axis] = state[EASED + axis] - turned;
      extent[axis] = 2 * turned;
      if (isHeld) this.#limit(axis);
      lens[axis] = corner[axis] + now.offset[axis];
    }
    lens[ROTATION] = state[ANGLE];
    lens[SCALE_X] = 1 / zoom[0];
    lens[SCALE_Y] = 1 / zoom[1];
    compose(matrix, 0, lens, 0);
    for (let axis = 0; axis < 2; axis++)
      centre[axis] = lens[axis] + (matrix[axis] * size[0] + matrix[axis + 2] * size[1]) / 2;
    invert(matrix, 0, matrix, 0);
    viewport.centre = centre;
    for (let i = 0; i < members.length; i++) members[i].scrolled?.(viewport);
  }
}

function dragOffset(axis: number): NodeClass<Camera>['properties'] {
  return reacting<Camera>([AXES[axis].dragOffset], (camera) => {
    camera.state[RESTS + axis] = 1;
    camera.preview();
  });
}

const camera2d: NodeClass<Camera> = {
  ...membership,
  name: 'Camera2D',
  create(node) {
    const camera = new Camera(node);
    // A drag offset from the file is as new as one that is set later.
    for (const [axis, names] of AXES.entries()) camera.state[RESTS + axis] = Number(!!node.get(names.dragOffset));
    return camera;
  },
  properties: {
    ...reacting<Camera>(['offset', 'ignore_rotation', ...AXES.flatMap(({ limits }) => limits)], (self) =>
      self.preview(),
    ),
    ...reacting<Camera>(['anchor_mode', 'limit_enabled', 'limit_smoothed'], (camera) => camera.update()),
    ...reacting<Camera>(['enabled'], (camera) => camera.review()),
    ...dragOffset(0),
    ...dragOffset(1),
    zoom: {
      set(camera, factors: number[]) {
        if (factors.some(isZero)) return;
        camera.node.setStored('zoom', factors);
        camera.preview();
      },
    },
  },
  methods: {
    make_current: (camera) => camera.makeCurrent(),
    is_current: (camera) => camera.isCurrent,
    align: (camera) => camera.align(),
    force_update_scroll: (camera) => camera.update(),
    reset_smoothing(camera) {
      camera.update();
      camera.state.copyWithin(EASED, TARGET, TARGET + 2);
    },
    get_target_position: ({ state }) => [state[TARGET], state[TARGET + 1]],
    get_screen_center_position: ({ centre }) => [...centre],
    get_screen_rotation: ({ state }) => state[ANGLE],
  },
  phase: (camera) => (camera.settings.read().process_callback[0] === PROCESS_PHYSICS ? 'physics' : 'idle'),
  process(camera, delta) {
    camera.state[DELTA] = delta;
    camera.update();
  },
  settle: (camera) => camera.settle(),
  serialize(camera, archive) {
    camera.state[WAS_CURRENT] = Number(camera.isCurrent);
    archive.numbers(LANES, camera.state);
  },
  restored: (camera) => camera.restore(),
};

/** Has each viewport look through its current Camera2D. */
export const cameras: Extra = { name: 'cameras', classes: [camera2d] };
