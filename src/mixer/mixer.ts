import type { Archive } from '../base/archive.ts';
import { Emitter } from '../base/emitter.ts';
import { AnimtreeError, checkFinite, fail, UnknownNameError } from '../base/errors.ts';
import { camelCase } from '../base/members.ts';
import type { Animation } from '../clip/animation.ts';
import type { AnimationLibrary } from '../clip/library.ts';
import type { ProcessPhase } from '../nodes/node-class.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { clamp, MAX_STEP } from '../values/approx.ts';
import type { Quaternion, Vector3 } from '../values/transform.ts';
import type { Value, ValueInput } from '../values/value.ts';
import { Blender } from './blender.ts';
import {
  DISCRETE_FORCE_CONTINUOUS,
  DISCRETE_RECESSIVE,
  METHOD_DEFERRED,
  PROCESS_IDLE,
  PROCESS_MANUAL,
} from './callback-modes.ts';
import { Capture } from './capture.ts';
import type { MixerExtension } from './extension.ts';
import { type Libraries, type Program, programFor } from './program.ts';
import { RootMotion } from './root-motion.ts';
import { type Finish, MIXER_SIGNALS, type MixerSignals } from './signals.ts';
import { Step, type StepOutput } from './step.ts';
import { Waits } from './waits.ts';
import type { Clip } from './weighted-clips.ts';

export const MIXER_PROPERTIES: readonly string[] = [
  'active',
  'audio_max_polyphony',
  'callback_mode_discrete',
  'callback_mode_method',
  'callback_mode_process',
  'deterministic',
  'root_motion_local',
  'root_motion_track',
  'root_node',
];

/** The steps that are in progress, and spare ones above them. */
const stack = { steps: [] as Step[], depth: 0 };

const NO_LIBRARIES: Libraries = /* @__PURE__ */ new Map();

/** What AnimationPlayer and AnimationTree have in common: libraries of clips, and the blending of those into a scene. */
export abstract class AnimationMixer extends Emitter<MixerSignals> {
  /** The scene's node for this mixer. */
  declare readonly node: SceneNode;
  /** Where the tracks' paths start from. */
  rootNode = '..';
  /** Whether weights count as they are, from the rest pose, instead of being normalised. */
  deterministic = false;
  /** `scene.advance` leaves a mixer in the manual mode to the game. The physics mode runs before the idle one. */
  callbackModeProcess: number = PROCESS_IDLE;
  callbackModeMethod: number = METHOD_DEFERRED;
  callbackModeDiscrete: number = DISCRETE_RECESSIVE;
  /** A bone, as in `Skeleton3D:root`, or a 3D or 2D node. Its motion is reported instead of being written. */
  rootMotionTrack = '';
  rootMotionLocal = false;
  audioMaxPolyphony = 32;

  /** @internal The mixer whose libraries and root node apply: a tree's AnimationPlayer, if it has one. */
  source: AnimationMixer = this;
  /** @internal Replaced, never changed. */
  libraries: Libraries = NO_LIBRARIES;
  /** @internal Made when it is first needed. */
  protected waits: Waits | undefined;
  #active = true;
  #blender: Blender | undefined;
  #compiledLibraries: Libraries | undefined;
  #compiledRoot = '';

  /** @internal */
  constructor(node: SceneNode) {
    super(node.dispatcher);
    this.node = node;
  }

  /** Whether `scene.advance` advances it. */
  get active(): boolean {
    return this.#active;
  }

  set active(active: boolean) {
    if (this.#active === active) return;
    this.#active = active;
    this.dispatcher.run(() => this.activeChanged());
  }

  /** Moves on by so many seconds, writes the values, and delivers the deferred calls and signals. */
  advance(delta: number): void {
    if (!Number.isFinite(delta)) checkFinite('The time step', delta);
    const { queue } = this.dispatcher;
    queue.enter();
    try {
      this.advanceManually(delta);
      queue.flush();
    } finally {
      queue.leave();
    }
  }

  addAnimationLibrary(name: string, library: AnimationLibrary): void {
    if (this.hasAnimationLibrary(name)) fail(`There is already a library "${name}".`);
    this.source.libraries = new Map(this.source.libraries).set(name, library);
  }

  removeAnimationLibrary(name: string): void {
    this.getAnimationLibrary(name);
    this.source.libraries = new Map([...this.source.libraries].filter(([other]) => other !== name));
  }

  renameAnimationLibrary(name: string, newName: string): void {
    this.addAnimationLibrary(newName, this.getAnimationLibrary(name));
    this.removeAnimationLibrary(name);
  }

  hasAnimationLibrary(name: string): boolean {
    return this.source.libraries.has(name);
  }

  getAnimationLibrary(name: string): AnimationLibrary {
    const library = this.source.libraries.get(name);
    if (!library) throw new UnknownNameError('library', name, this.source.libraries.keys());
    return library;
  }

  getAnimationLibraryList(): string[] {
    return [...this.source.libraries.keys()].sort();
  }

  hasAnimation(name: string): boolean {
    return this.program.clips.has(name);
  }

  getAnimation(name: string): Animation {
    return this.clip(name).animation;
  }

  getAnimationList(): string[] {
    return [...this.program.clips.keys()];
  }

  /** Fades over `duration` from the present values of the properties that the clip's capture tracks animate. */
  capture(name: string, duration: number, transType = 0, easeType = 0): void {
    this.clip(name);
    if (!(duration > 0)) fail('A capture needs a duration above 0.');
    if (!this.active) return;
    const { blender } = this;
    blender.capture ??= new Capture();
    blender.capture.start(this.program, this.node.instance, name, duration, transType, easeType);
  }

  clearCaches(): void {
    this.dispatcher.run(() => this.#blender?.reset());
  }

  /** How far the root moved in the last step. For a 2D node, z is 0. */
  getRootMotionPosition(): Vector3 {
    return this.#rootMotion(0, 3) as Vector3;
  }

  getRootMotionRotation(): Quaternion {
    return this.#rootMotion(1, 4) as Quaternion;
  }

  /** How far a 2D root turned in the last step, in radians. */
  getRootMotionAngle(): number {
    const [, , z, w] = this.getRootMotionRotation();
    return 2 * Math.atan(z / w);
  }

  getRootMotionScale(): Vector3 {
    return this.#rootMotion(2, 3) as Vector3;
  }

  /** Where the blended clips would put the root. */
  getRootMotionPositionAccumulator(): Vector3 {
    return this.#rootMotion(3, 3) as Vector3;
  }

  getRootMotionRotationAccumulator(): Quaternion {
    return this.#rootMotion(4, 4) as Quaternion;
  }

  getRootMotionScaleAccumulator(): Vector3 {
    return this.#rootMotion(5, 3) as Vector3;
  }

  /**
   * Godot's `await animation_finished`, for any clip or for the one named. Unlike that, it also settles when the clip is
   * interrupted or the scene is disposed, and says which happened.
   */
  finished(name?: string): Promise<Finish> {
    if (name !== undefined) this.clip(name);
    this.waits ??= new Waits();
    const finish = this.waits.add(this, name, (abandoned) => this.watchFor?.(name, abandoned));
    if (this.dispatcher.closed) this.release();
    return finish;
  }

  /** Reads a property by Godot's name, such as `speed_scale`. */
  get<T extends Value = Value>(property: string): T {
    const value = this.readProperty(property);
    if (value === undefined) throw this.unknownProperty(property);
    return value as T;
  }

  set(property: string, value: ValueInput): void {
    const type = typeof this.get(property);
    const cast = type === 'string' ? `${value}` : type === 'number' ? Number(value) : !!value;
    if (type === 'number') checkFinite(property, cast as number);
    if (!Reflect.set(this, camelCase(property), cast)) fail(`"${property}" is read-only.`);
  }

  /** @internal */
  readProperty(name: string): unknown {
    return this.propertyNames.includes(name) ? Reflect.get(this, camelCase(name)) : undefined;
  }

  /** @internal Runs once the scene has all its mixers. It compiles, and lets tracks animate the mixer's own properties. */
  prepare(): void {
    const { store, template } = this.node.instance;
    this.#compile(this.callbackModeDiscrete === DISCRETE_FORCE_CONTINUOUS);
    store.watchOwner(this.node.data, (slot) => {
      try {
        const value = store.read(slot.whole) ?? null;
        if (slot.name.includes('/') || this.readProperty(slot.name) !== undefined) this.set(slot.name, value);
      } catch (error) {
        if (!(error instanceof AnimtreeError)) throw error;
        template.warn(`A key of "${this.node.path}:${slot.name}" does nothing. ${error.message}`);
      }
    });
  }

  /** @internal Up to date with every edit. */
  get blender(): Blender {
    const { source } = this;
    const forcesContinuous = this.callbackModeDiscrete === DISCRETE_FORCE_CONTINUOUS;
    const blender = this.#blender;
    if (
      blender !== undefined &&
      source.libraries === this.#compiledLibraries &&
      source.rootNode === this.#compiledRoot
    ) {
      const { key, sources } = blender.program;
      if (key.forcesContinuous === forcesContinuous && key.rootMotionTrack === this.rootMotionTrack && !sources.stale) {
        return blender;
      }
    }
    return this.#compile(forcesContinuous);
  }

  /** @internal */
  get program(): Program {
    return this.blender.program;
  }

  /** @internal Throws if there is no such clip. */
  clip(name: string): Clip {
    const { clips } = this.program;
    const clip = clips.get(name);
    if (!clip) throw new UnknownNameError('animation', name, clips.keys());
    return clip;
  }

  /** @internal Returns a function that removes the extension. */
  extend(extension: MixerExtension): () => void {
    const { blender } = this;
    blender.extensions = [...blender.extensions, extension];
    return () => {
      blender.extensions = blender.extensions.filter((other) => other !== extension);
    };
  }

  /** @internal */
  override get signalNames(): readonly string[] {
    return MIXER_SIGNALS;
  }

  /** @internal Those that `get`, `set`, tracks and expressions reach. */
  get propertyNames(): readonly string[] {
    return MIXER_PROPERTIES;
  }

  /** @internal The step of the frame in which it wants to run now, if any. */
  phase(): ProcessPhase | undefined {
    if (!this.#active || this.callbackModeProcess === PROCESS_MANUAL) return undefined;
    return this.callbackModeProcess === PROCESS_IDLE ? 'idle' : 'physics';
  }

  /** @internal Takes its turn in the frame, unless something earlier in the frame has stopped it. */
  process(delta: number): void {
    if (this.phase() !== undefined) this.step(delta, this.node.instance.rate?.poses === false ? 'time' : 'all');
  }

  /** @internal The scene has all its nodes. */
  ready(): void {}

  /** @internal Its node is leaving the tree. */
  exit(): void {
    this.#blender?.reset();
  }

  /** @internal */
  serialize(archive: Archive): void {
    this.#active = archive.value('active', this.#active);
    this.blender.serialize(archive);
  }

  /** @internal */
  release(): void {
    this.waits?.settleAll('disposed');
    this.removeListeners();
    this.#blender?.reset();
  }

  /** @internal Decides the step's weighted clips. Returns false if there is nothing to blend. */
  protected abstract drive(step: Step, program: Program): boolean;

  /** @internal */
  protected afterStep(): void {}

  /** @internal For a mixer that has to look out for what it abandons. Returns a function that stops this. */
  protected watchFor?(name: string | undefined, abandoned: (clip: string) => void): () => void;

  /** @internal */
  protected activeChanged(): void {
    if (this.#active) return;
    this.waits?.settleAll('interrupted');
    this.#blender?.reset();
  }

  /** @internal */
  protected unknownProperty(name: string): UnknownNameError {
    return new UnknownNameError('property', name, this.propertyNames);
  }

  /** @internal */
  protected advanceManually(delta: number): void {
    this.step(delta, 'all');
  }

  /** @internal Takes one step of so many seconds. The caller has entered the dispatcher's queue. */
  protected step(delta: number, output: StepOutput): void {
    if (this.dispatcher.closed === true) return;
    const { steps, depth } = stack;
    if (depth === steps.length) steps.push(new Step(depth));
    const step = steps[stack.depth++];
    try {
      const { blender } = this;
      step.clips.count = 0;
      step.delta = step.captureDelta = clamp(delta, -MAX_STEP, MAX_STEP);
      step.updateOnly = output === 'values';
      step.poses = output !== 'time';
      blender.rootMotion?.clear(step.poses);
      const { program } = blender;
      if (this.drive(step, program) !== true || blender.program !== program) return;
      blender.run(step);
      this.afterStep();
      if (this.isHeard('mixer_applied')) this.emit('mixer_applied');
    } finally {
      stack.depth--;
    }
  }

  #compile(forcesContinuous: boolean): Blender {
    const { libraries, rootNode, node } = this.source;
    const { template } = node.instance;
    const root = node.data.find(rootNode);
    const program = programFor({ template, root, libraries, rootMotionTrack: this.rootMotionTrack, forcesContinuous });
    this.#compiledLibraries = libraries;
    this.#compiledRoot = rootNode;
    this.#blender?.load(program);
    this.#blender ??= new Blender(node.instance, this, program);
    return this.#blender;
  }

  #rootMotion(part: number, size: number): number[] {
    return Array.from((this.#blender?.rootMotion ?? new RootMotion()).parts[part].subarray(0, size));
  }
}
