/** Reads Godot's properties, as they are now, into a description. The two kinds of emitter name most of them alike. */
import { vec3 } from 'gl-matrix';
import { memoize } from '../base/memoize.ts';
import { clamp } from '../values/approx.ts';
import { DEGREE } from '../values/matrix.ts';
import { isNumbers, type ObjectData, sameValue, type Value } from '../values/value.ts';
import { TAU } from '../values/wrap.ts';
import { FIRST_PARAMETER } from './chance.ts';
import {
  type Conventions,
  type EmissionAxes,
  type EmissionShape,
  type EmissionTiming,
  type EmitterDescription,
  type Launch,
  type Look,
  MAX_PARTICLES,
  type ParticleMotion,
  type ParticleParameter,
  type Turbulence,
} from './description.ts';
import { curveTable, paletteOf, rampOf, type Table } from './tables.ts';
import type { TrackedReader } from './tracked-reader.ts';

const CPU: Conventions = {
  coastsAtBirth: true,
  lingers: true,
  keepsPlacesFull: true,
  orbitIsVelocity: false,
  mirrors: false,
  hueTurnsAll: false,
  reportsAngle: false,
  speedStretchesSteps: true,
};
const GPU: Conventions = {
  coastsAtBirth: false,
  lingers: false,
  keepsPlacesFull: false,
  orbitIsVelocity: true,
  mirrors: true,
  hueTurnsAll: true,
  reportsAngle: true,
  speedStretchesSteps: false,
};

// In the order of Godot's enums.
const SHAPES = ['point', 'ball', 'shell', 'box', 'points', 'directed points', 'ring'] as const;
const ORDERS = ['index', 'oldest first', 'newest first'] as const;

const GRAVITY_3D = [0, -9.8, 0];
const GRAVITY_2D = [0, 98, 0];
const SHORTEST_LIFETIME = 0.001;
const NEVER: ParticleParameter = { min: 0, max: 0, curve: undefined, purpose: 0 };

const flatten = /* @__PURE__ */ memoize((list: readonly Value[]) => Float32Array.from(list.filter(isNumbers).flat()));

/** `side` is used where `forward` is parallel to `reference`. */
function axesAround(forward: Float64Array, reference: vec3, side: vec3): EmissionAxes {
  const ahead = vec3.length(forward) > 0 ? vec3.normalize([0, 0, 0], forward) : vec3.fromValues(0, 0, 1);
  const across = vec3.cross([0, 0, 0], reference, ahead);
  const sideways = vec3.length(across) < 1e-4 ? side : vec3.normalize(across, across);
  return Float64Array.of(...sideways, ...vec3.cross([0, 0, 0], sideways, ahead), ...ahead);
}

class Describer {
  readonly #reader: TrackedReader;
  readonly #node: ObjectData;
  /** What has the settings of the particles themselves: a CPUParticles2D, or a process material. */
  readonly #source: ObjectData;
  readonly #isCpu: boolean;
  /** A GPUParticles2D makes a material flat, and its gravity fall down the screen, if both are still as they are in 3D. */
  readonly #isAdapted: boolean;
  readonly #isPlanar: boolean;
  #nextPurpose = FIRST_PARAMETER;

  constructor(reader: TrackedReader, node: ObjectData, source: ObjectData) {
    this.#reader = reader;
    this.#node = node;
    this.#source = source;
    this.#isCpu = source === node;
    this.#isAdapted = !source.get('particle_flag_disable_z') && sameValue(source.get('gravity'), GRAVITY_3D);
    this.#isPlanar = this.#isCpu || this.#isAdapted || this.#flag('particle_flag_disable_z');
  }

  describe(): EmitterDescription {
    return {
      conventions: this.#isCpu ? CPU : GPU,
      isLocal: this.#reader.flag(this.#node, 'local_coords'),
      isPlanar: this.#isPlanar,
      timing: this.#timing(),
      shape: this.#shape(),
      launch: this.#launch(),
      motion: this.#motion(),
      look: this.#look(),
    };
  }

  #timing(): EmissionTiming {
    const number = (name: string, fallback = 0): number => this.#reader.number(this.#node, name, fallback);
    const rate = Math.trunc(number('fixed_fps'));
    return {
      amount: clamp(Math.trunc(number('amount', 8)), 1, MAX_PARTICLES),
      amountRatio: number('amount_ratio', 1),
      lifetime: Math.max(number('lifetime', 1), SHORTEST_LIFETIME),
      lifetimeRandomness: clamp(this.#number('lifetime_randomness'), 0, 1),
      explosiveness: clamp(number('explosiveness'), 0, 1),
      randomness: clamp(number('randomness'), 0, 1),
      isOneShot: this.#reader.flag(this.#node, 'one_shot'),
      splitsSteps: this.#reader.flag(this.#node, 'fract_delta', true),
      preprocess: Math.max(number('preprocess'), 0),
      speedScale: Math.max(number('speed_scale', 1), 0),
      fixedStep: rate > 0 ? 1 / rate : 0,
      hurry: clamp(number('interp_to_end'), 0, 1),
    };
  }

  #shape(): EmissionShape {
    const named = SHAPES[this.#number('emission_shape')] ?? 'point';
    const points = this.#list('emission_points') ?? new Float32Array();
    const forEachPoint = (name: string, width: number): Float32Array | undefined => {
      const list = this.#list(name);
      return named.endsWith('points') && list?.length === (points.length / 2) * width ? list : undefined;
    };
    const radius = this.#number(named === 'ring' ? 'emission_ring_radius' : 'emission_sphere_radius', 1);
    const height = this.#number('emission_ring_height');
    const taper = Math.tan((90 - this.#number('emission_ring_cone_angle', 90)) * DEGREE);
    return {
      kind: named === 'ball' && this.#isCpu ? 'disc' : named,
      radius,
      extents: this.#vector(this.#isCpu ? 'emission_rect_extents' : 'emission_box_extents', [1, 1]),
      innerRadius: this.#number('emission_ring_inner_radius'),
      topRadius: Math.max(radius - taper * height, 0),
      height,
      axes: axesAround(this.#vector('emission_ring_axis', [0, 0, 1]), [1, 0, 0], [0, 1, 0]),
      points,
      normals: named === 'directed points' ? forEachPoint('emission_normals', 2) : undefined,
      colors: forEachPoint('emission_colors', 4),
      scale: this.#vector('emission_shape_scale', [1, 1]),
      offset: this.#vector('emission_shape_offset', [0, 0]),
    };
  }

  #launch(): Launch {
    const direction = this.#vector('direction', [1, 0, 0]);
    const bearing = Math.atan2(direction[1], direction[0]);
    const spread = this.#number('spread', 45) * DEGREE;
    return {
      axes: this.#isPlanar
        ? axesAround(Float64Array.of(Math.cos(bearing), Math.sin(bearing), 0), [0, 0, 1], [0, 1, 0])
        : axesAround(direction, [0, 1, 0], [0, 0, 1]),
      yaw: spread,
      pitch: this.#isPlanar ? 0 : spread * (1 - this.#number('flatness')),
      speed: this.#parameter('initial_velocity'),
      inheritance: this.#number('inherit_velocity_ratio'),
    };
  }

  #motion(): ParticleMotion {
    const isFalling = this.#isAdapted && !this.#reader.isWritten(this.#source, 'gravity');
    const directional = this.#parameter('directional_velocity');
    const orbit = this.#parameter('orbit_velocity', TAU, this.#table('orbit_velocity_curve', 'z'));
    const limit = this.#table('velocity_limit_curve');
    return {
      gravity: isFalling ? Float64Array.from(GRAVITY_2D) : this.#vector('gravity', [0, 0, 0]),
      linearAccel: this.#parameter('linear_accel'),
      radialAccel: this.#parameter('radial_accel'),
      tangentialAccel: this.#parameter('tangential_accel'),
      damping: this.#parameter('damping'),
      isFriction: this.#flag('particle_flag_damping_as_friction'),
      // In three dimensions an orbit needs a curve, and goes the other way round.
      orbit: this.#isPlanar ? orbit : orbit.curve ? { ...orbit, min: -orbit.min, max: -orbit.max } : NEVER,
      radialVelocity: this.#parameter('radial_velocity'),
      pivot: this.#vector('velocity_pivot', [0, 0]),
      directionalVelocity: directional.curve && [
        directional,
        { ...directional, curve: this.#table('directional_velocity_curve', 'y') },
      ],
      speedLimit: limit && { min: 1, max: 1, curve: limit, purpose: 0 },
      turbulence: this.#turbulence(),
    };
  }

  #turbulence(): Turbulence | undefined {
    const influence = this.#parameter('turbulence_influence', 1, this.#table('turbulence_influence_over_life'));
    const displacement = this.#parameter('turbulence_initial_displacement');
    if (!this.#flag('turbulence_enabled')) return undefined;
    const [x, y, z] = this.#vector('turbulence_noise_speed', [0, 0, 0]);
    return {
      // Godot's slider runs from 0, for four cells to a pixel, to 10, for one cell that has no end.
      frequency: 4 * (Math.max(this.#number('turbulence_noise_scale', 9) / 10, 0) ** 0.25 - 1),
      speed: Float64Array.of(x, y, Math.hypot(z, this.#number('turbulence_noise_speed_random'))),
      influence,
      displacement,
    };
  }

  #look(): Look {
    const reader = this.#reader;
    const isCpu = this.#isCpu;
    const size = this.#parameter(isCpu ? 'scale_amount' : 'scale');
    const sizeAlong = (axis: 'x' | 'y'): ParticleParameter => {
      if (isCpu && !this.#flag('split_scale')) return size;
      const curve = isCpu ? this.#table(`scale_curve_${axis}`) : this.#table('scale_curve', axis);
      return curve === size.curve ? size : { ...size, curve };
    };
    const bySpeed = this.#parameter('scale_over_velocity');
    const hue = this.#parameter('hue_variation', TAU);
    const frameOffset = this.#parameter('anim_offset');
    const isAligned = this.#flag('particle_flag_align_y');
    return {
      orientation: isAligned ? 'velocity' : this.#isPlanar ? 'angle' : 'birth',
      swivels: !this.#isPlanar && this.#flag('particle_flag_rotate_y'),
      angle: this.#parameter('angle', DEGREE),
      spin: this.#parameter('angular_velocity', DEGREE),
      width: sizeAlong('x'),
      height: sizeAlong('y'),
      sizeBySpeed: bySpeed.curve && [bySpeed.curve, this.#table('scale_over_velocity_curve', 'y') ?? bySpeed.curve],
      topSpeed: bySpeed.max - bySpeed.min,
      palette: paletteOf(
        this.#vector('color', [1, 1, 1, 1]),
        rampOf(reader, reader.resource(this.#source, 'color_ramp')),
        this.#table('alpha_curve'),
        this.#table('emission_curve'),
      ),
      initialRamp: rampOf(reader, reader.resource(this.#source, 'color_initial_ramp')),
      // A CPUParticles2D varies the hue only where it has a curve for that.
      hue: isCpu && !hue.curve ? NEVER : hue,
      frameOffset: isCpu ? frameOffset : { ...frameOffset, curve: undefined },
      frameShift: isCpu ? undefined : frameOffset.curve,
      frameSpeed: this.#parameter('anim_speed'),
      order: ORDERS[reader.number(this.#node, 'draw_order')] ?? 'index',
      extrapolates: reader.flag(this.#node, 'interpolate'),
    };
  }

  /** Godot keeps the two ends of a range in order: the one that is set last pushes the other along. */
  #parameter(name: string, unit = 1, curve = this.#table(`${name}_curve`)): ParticleParameter {
    const [low, high] = [`${name}_min`, `${name}_max`];
    let [min, max] = [this.#number(low), this.#number(high)];
    // The editor keys both ends of a material's range at once, as a vector.
    if (this.#reader.isWritten(this.#source, name)) [min, max] = this.#vector(name, [min, max]);
    if (min > max) {
      const lateness = (end: string): number =>
        this.#reader.isWritten(this.#source, end) ? 2 : Number(this.#source.properties.has(end));
      min = max = lateness(low) > lateness(high) ? min : max;
    }
    return { min: min * unit, max: max * unit, curve, purpose: this.#nextPurpose++ };
  }

  #table(name: string, axis?: 'x' | 'y' | 'z'): Table | undefined {
    return curveTable(this.#reader.resource(this.#source, name), axis);
  }

  #list(name: string): Float32Array | undefined {
    const list = this.#reader.value(this.#source, name);
    return Array.isArray(list) && list.length > 0 ? flatten(list) : undefined;
  }

  #number(name: string, fallback = 0): number {
    return this.#reader.number(this.#source, name, fallback);
  }

  #flag(name: string): boolean {
    return this.#reader.flag(this.#source, name);
  }

  #vector(name: string, fallback: readonly number[]): Float64Array {
    return this.#reader.vector(this.#source, name, fallback);
  }
}

/** A GPUParticles2D that has no ParticleProcessMaterial keeps time, but none of its particles is born. */
export function describeEmitter(reader: TrackedReader, node: ObjectData): EmitterDescription {
  if (node.isClass('CPUParticles2D')) return new Describer(reader, node, node).describe();
  const material = reader.resource(node, 'process_material');
  if (material?.type === 'ParticleProcessMaterial') return new Describer(reader, node, material).describe();
  const description = new Describer(reader, node, node).describe();
  return { ...description, timing: { ...description.timing, amountRatio: 0 } };
}
