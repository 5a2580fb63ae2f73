/**
 * All that the simulation knows of an emitter. CPUParticles2D, and GPUParticles2D with its ParticleProcessMaterial, are
 * both read into this. Lengths are in pixels, times in seconds and angles in radians.
 */
import type { Ramp, Table } from './tables.ts';

/** The most particles that one emitter has. */
export const MAX_PARTICLES = 100_000;

/** A number that each particle draws from a range, times a curve over the particle's life. */
export interface ParticleParameter {
  readonly min: number;
  readonly max: number;
  readonly curve: Table | undefined;
  /** Keeps its draws apart from those of the other parameters. */
  readonly purpose: number;
}

/** Three axes at right angles, as nine numbers: sideways, upwards and forwards. */
export type EmissionAxes = Float64Array;

/** When particles are born. Each has its own moment in a cycle that lasts one `lifetime`. */
export interface EmissionTiming {
  readonly amount: number;
  /** The share of the particles that is really born. */
  readonly amountRatio: number;
  readonly lifetime: number;
  /** The greatest share of the lifetime that a particle may lack. */
  readonly lifetimeRandomness: number;
  /** At 1, all are born at the cycle's start. At 0, they are spread over all of it. */
  readonly explosiveness: number;
  /** The greatest share of the gap to the next birth by which one may be late. */
  readonly randomness: number;
  readonly isOneShot: boolean;
  /** Whether a particle that is born within a step moves only for the rest of it. */
  readonly splitsSteps: boolean;
  readonly preprocess: number;
  readonly speedScale: number;
  /** The length of every step, or 0 for one step a frame. */
  readonly fixedStep: number;
  /** The share of its remaining life that each particle loses in each step. */
  readonly hurry: number;
}

/** Where particles are born. A shape is solid, and is seen from the front. */
export interface EmissionShape {
  readonly kind: 'point' | 'disc' | 'ball' | 'shell' | 'box' | 'points' | 'directed points' | 'ring';
  readonly radius: number;
  readonly extents: Float64Array;
  // A ring is a hollow cone along its last axis.
  readonly innerRadius: number;
  readonly topRadius: number;
  readonly height: number;
  readonly axes: EmissionAxes;
  /** Two numbers for each point. */
  readonly points: Float32Array;
  readonly normals: Float32Array | undefined;
  /** Four numbers for each point. */
  readonly colors: Float32Array | undefined;
  readonly scale: Float64Array;
  readonly offset: Float64Array;
}

/** How a particle sets out. */
export interface Launch {
  readonly axes: EmissionAxes;
  /** How far the direction may turn from forwards, sideways and upwards. */
  readonly yaw: number;
  readonly pitch: number;
  readonly speed: ParticleParameter;
  /** The share of the emitter's own velocity that is added. */
  readonly inheritance: number;
}

export interface Turbulence {
  /** Cells of noise for each pixel. */
  readonly frequency: number;
  /** How fast the noise scrolls along x and y, and how fast it changes in place, in cells. */
  readonly speed: Float64Array;
  readonly influence: ParticleParameter;
  readonly displacement: ParticleParameter;
}

/** What changes a particle's velocity, and what moves it besides. */
export interface ParticleMotion {
  readonly gravity: Float64Array;
  readonly linearAccel: ParticleParameter;
  readonly radialAccel: ParticleParameter;
  readonly tangentialAccel: ParticleParameter;
  readonly damping: ParticleParameter;
  /** Whether damping grows with the square of the speed. */
  readonly isFriction: boolean;
  /** Anticlockwise on the screen. */
  readonly orbit: ParticleParameter;
  readonly radialVelocity: ParticleParameter;
  readonly pivot: Float64Array;
  /** Along x and along y. */
  readonly directionalVelocity: readonly ParticleParameter[] | undefined;
  readonly speedLimit: ParticleParameter | undefined;
  readonly turbulence: Turbulence | undefined;
}

/** How a particle looks. All of it follows from the particle's seed, age and velocity. */
export interface Look {
  /** What turns it. `birth` keeps the emitter's rotation of that moment. */
  readonly orientation: 'angle' | 'velocity' | 'birth';
  /** Whether the angle turns it about its own y axis, which from the front only narrows it. */
  readonly swivels: boolean;
  readonly angle: ParticleParameter;
  readonly spin: ParticleParameter;
  readonly width: ParticleParameter;
  readonly height: ParticleParameter;
  /** Factors for the width and height, over the speeds from 0 to `topSpeed`. */
  readonly sizeBySpeed: readonly Table[] | undefined;
  readonly topSpeed: number;
  /** The colour over a particle's life. */
  readonly palette: Ramp;
  /** Each particle draws one colour from it. */
  readonly initialRamp: Ramp | undefined;
  readonly hue: ParticleParameter;
  // The place in a flipbook, from 0 to 1, is the offset, plus the shift, plus the speed times the share of life.
  readonly frameOffset: ParticleParameter;
  readonly frameShift: Table | undefined;
  readonly frameSpeed: ParticleParameter;
  readonly order: 'index' | 'oldest first' | 'newest first';
  /** Whether particles are drawn where they will be by now, between two fixed steps. */
  readonly extrapolates: boolean;
}

/** The ways in which Godot's two kinds of emitter differ, given the same settings. */
export interface Conventions {
  /** A newborn flies straight and does not age, until its first whole step. */
  readonly coastsAtBirth: boolean;
  /** A particle that has outlived its time is shown for one more step. */
  readonly lingers: boolean;
  /** A place is refilled as soon as its particle dies early, and is emptied at its moment if the emitter is off. */
  readonly keepsPlacesFull: boolean;
  /** An orbit counts as velocity, and in world space is transformed once more by the emitter. */
  readonly orbitIsVelocity: boolean;
  /** A negative scale mirrors. Otherwise it hides. */
  readonly mirrors: boolean;
  /** The hue turns the colours that a particle drew at birth too. */
  readonly hueTurnsAll: boolean;
  /** Shaders find the angle in `INSTANCE_CUSTOM.x`. */
  readonly reportsAngle: boolean;
  /** `speed_scale` makes fixed steps longer. Otherwise it makes more of them. */
  readonly speedStretchesSteps: boolean;
}

export interface EmitterDescription {
  readonly conventions: Conventions;
  /** Whether particles move with the node. Otherwise they are left behind on the canvas. */
  readonly isLocal: boolean;
  /** Otherwise a particle also has a velocity into the screen, which is never seen but takes its share of the speed. */
  readonly isPlanar: boolean;
  readonly timing: EmissionTiming;
  readonly shape: EmissionShape;
  readonly launch: Launch;
  readonly motion: ParticleMotion;
  readonly look: Look;
}

export function isUsed({ min, max }: ParticleParameter): boolean {
  return min !== 0 || max !== 0;
}
