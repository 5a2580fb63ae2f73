import { Emitter } from '../base/emitter.ts';
import { fail, UnknownNameError } from '../base/errors.ts';
import type { Scene } from '../scene/scene.ts';
import type { Tween } from '../tween/tween.ts';
import { sameValue, toValue, type Value, type ValueInput } from '../values/value.ts';
import { read, write } from './accessors.ts';
import type { Behaviour } from './behaviour.ts';
import { findMethod, unknownMethod } from './calls.ts';
import { groupsOf, setGroups } from './groups.ts';
import { ancestry, checkHost, childrenOf, findNode, mount, nameUnder, parentOf, unmount } from './hierarchy.ts';
import type { SceneInstance } from './instance.ts';
import type { Property } from './layout.ts';
import { findProperty, locate, readValue, unknownProperty } from './lookup.ts';
import type { NodeClass } from './node-class.ts';
import type { NodeData } from './node-data.ts';
import { processModeOf, runsWhile } from './process-mode.ts';
import { resolveResource } from './resource-input.ts';
import { type Handler, NodeScript } from './script.ts';
import { EVER_WRITTEN } from './store.ts';
import { tweenFactory } from './tween-factory.ts';

/** The AnimationPlayer or AnimationTree that a node is. It keeps its own properties. */
export interface Driver {
  readonly signalNames: readonly string[];
  /** `undefined` for a property that it does not have. */
  readProperty(name: string): unknown;
  set(name: string, value: ValueInput): void;
}

type NodeSignals = Record<string, Value[]>;

export interface WatchOptions {
  /** Also call when a key writes the value that the property already has, as keys that restart particles do. */
  everyWrite?: boolean;
}

/**
 * One node of a scene. Properties have Godot's names, and a path reaches into them: `scale:x`, `shape:size`,
 * `material:shader_parameter/glow`. Its class's signals are on it, and its methods go through `call`.
 */
export class SceneNode extends Emitter<NodeSignals> {
  /** @internal */
  declare readonly instance: SceneInstance;
  /** @internal */
  declare readonly data: NodeData;
  /** @internal */
  driver: Driver | undefined;
  /** @internal The scenes that have been added under it, by name. */
  spawned: Map<string, SceneInstance> | undefined;
  /** @internal */
  behaviours: readonly Behaviour[] = [];
  /** @internal What the game has given it in place of a script. */
  script: NodeScript | undefined;
  /** @internal Those of its properties that have been looked up, by path. */
  found: Map<string, Property> | undefined;

  /** @internal */
  constructor(instance: SceneInstance, data: NodeData) {
    super(instance.dispatcher);
    this.instance = instance;
    this.data = data;
  }

  /** A scene's root is `.` until it is added to another scene, or given a name. No other node can be renamed. */
  get name(): string {
    return (this.data.parent ? undefined : this.instance.name) ?? this.data.name;
  }

  set name(name: string) {
    const instance = this.#wholeScene('renamed');
    const { host } = instance;
    if (!/^[^./:%"]+$/.test(name)) fail(`"${name}" cannot name a node.`);
    const before = instance.name;
    instance.name = host ? nameUnder(host, instance, name, true) : name;
    host?.spawned?.delete(before as string);
    host?.spawned?.set(instance.name, instance);
  }

  /** From its own scene's root, which is `.`. */
  get path(): string {
    return this.data.path;
  }

  /** The scene that it belongs to. */
  get scene(): Scene {
    return this.instance.scene;
  }

  /** Whether it has been freed, or its scene disposed. */
  get isFreed(): boolean {
    return this.instance.isFreed(this.data);
  }

  /** The engine's class, such as `Sprite2D`. */
  get type(): string {
    return this.data.type;
  }

  isClass(name: string): boolean {
    return this.data.isClass(name);
  }

  getParent(): SceneNode | null {
    return parentOf(this) ?? null;
  }

  getChildren(): SceneNode[] {
    return childrenOf(this);
  }

  getNode(path: string): SceneNode {
    const node = path.includes(':') ? undefined : findNode(this, path);
    if (node) return node;
    const paths = this.instance.template.nodes.flatMap((data) => (this.instance.freed?.has(data) ? [] : data.path));
    throw new UnknownNameError('node', path, paths);
  }

  getNodeOrNull(path: string): SceneNode | null {
    return findNode(this, path) ?? null;
  }

  /** The path from this node to another of the same tree, through any scenes in between. */
  getPathTo(node: SceneNode): string {
    const [from, to] = [ancestry(this), ancestry(node)];
    const shared = from.filter((one, i) => one === to[i]).length || fail('The two nodes are not in one tree.');
    return [...from.slice(shared).map(() => '..'), ...to.slice(shared).map((one) => one.name)].join('/') || '.';
  }

  /** Makes a scene part of this node's tree, after the node's other children. It takes on the extras of this one. */
  addChild<Child extends Scene>(scene: Child, forceReadableName = false): Child {
    if (!scene?.instance) fail('addChild takes a Scene, as asset.instantiate() makes one.');
    this.dispatcher.run(() => mount(this, scene.instance, forceReadableName));
    return scene;
  }

  /** Takes out a scene that was added. It stands still until it is added again, or advanced by itself. */
  removeChild(child: Scene | SceneNode): void {
    const instance = child instanceof SceneNode ? child.#wholeScene('removed') : child.instance;
    if (instance.host !== this) fail(`"${instance.root.name}" is not a child of "${this.name}".`);
    this.dispatcher.run(() => unmount(instance, true));
  }

  /** Moves a scene's root under another node. Keeping its place on the canvas needs the `aliases` extra. */
  reparent(newParent: SceneNode, keepGlobalTransform = true): void {
    const instance = this.#wholeScene('moved');
    if (instance.host === newParent) return;
    checkHost(newParent, instance);
    const property = this.isClass('Control') ? 'global_position' : 'global_transform';
    const place = keepGlobalTransform && instance.classes.property(this.data, property) && this.get(property);
    this.dispatcher.run(() => {
      unmount(instance, true);
      mount(newParent, instance, false);
      if (place) this.set(property, place);
    });
  }

  /** Frees the node and all below it at the end of the step. Freeing a scene's root disposes the scene. */
  queueFree(): void {
    const { instance } = this;
    if (this.isFreed) return;
    instance.queuedFrees = (instance.queuedFrees ?? new Set()).add(this);
    instance.runningLoop?.queuedFrees.add(this);
  }

  isQueuedForDeletion(): boolean {
    return !!this.instance.queuedFrees?.has(this);
  }

  /** Whether its `process_mode` lets it run, as the tree is now. */
  canProcess(): boolean {
    return !this.isFreed && runsWhile(processModeOf(this), this.instance.loop.paused);
  }

  /** A tween that starts with the next step of this node's tree, pauses with the node, and ends when it is freed. */
  createTween(): Tween {
    return tweenFactory.create(this);
  }

  getGroups(): string[] {
    return [...groupsOf(this.instance, this.data)];
  }

  isInGroup(group: string): boolean {
    return groupsOf(this.instance, this.data).includes(group);
  }

  addToGroup(group: string): void {
    if (!this.isInGroup(group)) setGroups(this, [...this.getGroups(), group]);
  }

  removeFromGroup(group: string): void {
    setGroups(
      this,
      this.getGroups().filter((other) => other !== group),
    );
  }

  /** The present value: the class's default where the file is silent. Vectors are copies. */
  get<T extends Value = Value>(property: string): T {
    const value = readValue(this, property);
    if (value === undefined && !this.has(property)) throw unknownProperty(this, property);
    return (Array.isArray(value) ? [...value] : (value ?? null)) as T;
  }

  /** Whether the class, the file or a track gives the node this property. */
  has(property: string): boolean {
    return this.driver?.readProperty(property) !== undefined || !!findProperty(this, property);
  }

  /** A mixer's next write to the property wins. */
  set(property: string, value: ValueInput): void {
    if (this.driver?.readProperty(property) !== undefined) {
      this.driver.set(property, value);
      return;
    }
    const { instance } = this;
    const target = locate(this, property);
    const plain = resolveResource(this, target, toValue(value));
    if (target.component && [plain].flat().length !== target.component.size) {
      fail(`"${this.path}:${property}" takes ${target.component.size} number(s).`);
    }
    this.dispatcher.run(() => {
      write(instance, target, plain);
      instance.store.notify();
    });
  }

  /** For a class's own getters and setters: the value that is stored, whatever `get` would make of it. */
  getStored<T extends Value = Value>(property: string): T {
    return (this.instance.store.peek(this.data, property) ?? null) as T;
  }

  /** Stores a value without calling its setter. A view draws what is stored, and a snapshot keeps it. */
  setStored(property: string, value: Value): void {
    const { store } = this.instance;
    store.write(store.slot(this.data, property, this.data.get(property) ?? value).whole, value);
  }

  /** What a class's `create` made for this node, if the scene uses that class. A painter finds its node's state so. */
  stateOf<Self>(nodeClass: NodeClass<Self>): Self | undefined {
    if (!nodeClass.create) return this as unknown as Self;
    const { behaviours } = this;
    for (let i = 0; i < behaviours.length; i++)
      if (behaviours[i].nodeClass === nodeClass) return behaviours[i].self as Self;
    return undefined;
  }

  /** Whether a mixer or the game has written the property, or another part of it. */
  isWritten(property: string): boolean {
    const slot = findProperty(this, property)?.slot;
    return !!slot && (this.instance.store.flags[slot.id] & EVER_WRITTEN) > 0;
  }

  /** Calls the listener whenever the value changes. Returns a function that unsubscribes. */
  watch<T extends Value = Value>(
    property: string,
    listener: (value: T) => unknown,
    options?: WatchOptions,
  ): () => void {
    if (this.driver?.readProperty(property) !== undefined) return this.#watchDriver(property, listener);
    const { instance } = this;
    const { store } = instance;
    const target = locate(this, property);
    const accessor = instance.classes.propertyAt(target.slot);
    if ((accessor?.get || accessor?.of) && !instance.watchedGetters.includes(target.slot)) {
      instance.watchedGetters = [...instance.watchedGetters, target.slot];
    }
    let last = read(instance, target);
    return store.watch(target.slot, () => {
      if (store.holds(target, last) && !options?.everyWrite) return;
      last = store.read(target);
      listener((store.read(target) ?? null) as T);
    });
  }

  /**
   * Makes an object of the game's stand for the node's script. It receives the node's method keys, the signals that the
   * scene connects to it, and those animated script variables that it has. Returns a function that unbinds it.
   */
  bind(object: object): () => void {
    this.script ??= new NodeScript();
    return this.script.bind(this, object);
  }

  /** Registers a function for one method name. A method of the bound object comes first, and the class's own last. */
  handle(method: string, handler: Handler): () => void {
    this.script ??= new NodeScript();
    return this.script.handle(method, handler);
  }

  /** Calls a method as a method key would, such as `play` on an AudioStreamPlayer. */
  call(method: string, ...args: ValueInput[]): unknown {
    const receiver = findMethod(this, method);
    if (!receiver) throw unknownMethod(this, method);
    return this.dispatcher.run(() => receiver(...args.map(toValue)));
  }

  /** Whether `call` would find that method. */
  hasMethod(method: string): boolean {
    return !!findMethod(this, method);
  }

  /** Emits any signal, so that the scene's connections hear it: a script's own, or one of the game's physics. */
  emitSignal(signal: string, ...args: unknown[]): void {
    const emitter = this.emitterOf(signal);
    if (emitter.isHeard(signal)) this.dispatcher.run(() => emitter.emit(signal, ...(args as Value[])));
  }

  override on(signal: string, listener: (...args: Value[]) => unknown): () => void {
    return this.#listenTo(signal).connect(signal, listener, false);
  }

  override once(signal: string, listener: (...args: Value[]) => unknown): () => void {
    return this.#listenTo(signal).connect(signal, listener, true);
  }

  override off(signal: string, listener: (...args: Value[]) => unknown): void {
    const emitter = this.emitterOf(signal);
    if (emitter === this) super.off(signal, listener);
    else emitter.off(signal, listener);
  }

  /** @internal A mixer emits its own signals. */
  emitterOf(signal: string): Emitter<NodeSignals> {
    return this.driver?.signalNames.includes(signal) ? (this.driver as unknown as Emitter<NodeSignals>) : this;
  }

  /** A Skeleton3D's bone by name, or -1. Its pose is in `bones/<index>/position`, `rotation` and `scale`. */
  findBone(name: string): number {
    return this.data.findBone(name);
  }

  /** @internal */
  release(): void {
    this.script = undefined;
    this.removeListeners();
  }

  /** A mixer's own properties are looked at after each of its steps. */
  #watchDriver<T extends Value>(property: string, listener: (value: T) => unknown): () => void {
    let last = this.get<T>(property);
    return this.on('mixer_applied', () => {
      const value = this.get<T>(property);
      if (sameValue(last, value)) return;
      last = value;
      listener(value);
    });
  }

  #wholeScene(verb: string): SceneInstance {
    if (this.data.parent) fail(`"${this.path}" is one of its scene's own nodes. Only a scene's root can be ${verb}.`);
    return this.instance;
  }

  #listenTo(signal: string): Emitter<NodeSignals> {
    const { classes, template } = this.instance;
    const emitter = this.emitterOf(signal);
    if (emitter === this && this.data.engineClass?.signals.includes(signal) && !classes.emits(this.data, signal)) {
      template.warn(`Nothing in this scene emits ${this.type}'s "${signal}". The game can, with emitSignal().`);
    }
    return emitter;
  }
}
