import { Emitter } from '../base/emitter.ts';
import { fail, UnknownNameError } from '../base/errors.ts';
import { findMember, readMember, spellings } from '../base/members.ts';
import { type ObjectData, sameValue, toValue, type Value, type ValueInput } from '../values/value.ts';
import type { SceneInstance } from './instance.ts';
import type { Property } from './layout.ts';
import type { NodeData } from './node-data.ts';
import { EVER_WRITTEN } from './store.ts';

type Handler = (...args: never[]) => unknown;

/** The AnimationPlayer or AnimationTree that a node is. It keeps its own properties. */
export interface Driver {
  readonly signalNames: readonly string[];
  /** `undefined` for a property that it does not have. */
  readProperty(name: string): unknown;
  set(name: string, value: ValueInput): void;
  on(signal: 'mixer_applied', listener: () => void): () => void;
}

export interface WatchOptions {
  /** Also call when a key writes the value that the property already has, as keys that restart particles do. */
  everyWrite?: boolean;
}

/** The methods that expressions can call on any node. */
const NODE_METHODS = /* @__PURE__ */ new Map<string, (this: SceneNode, name?: unknown) => unknown>(
  Object.entries({
    get_parent(this: SceneNode) {
      return this.getParent();
    },
    get_node(this: SceneNode, path: unknown) {
      return this.getNodeOrNull(`${path}`);
    },
    get(this: SceneNode, member: unknown) {
      return this[readMember](`${member}`) ?? null;
    },
  }),
);

const spelled = new Map<string, string[]>();

function memberOf(object: object | undefined, name: string): string | undefined {
  if (!object) return undefined;
  if (!spelled.has(name)) spelled.set(name, spellings(name));
  return findMember(object, spelled.get(name) as string[]);
}

/**
 * One node of a scene. Properties have Godot's names, and a path reaches into them: `scale:x`, `shape:size`,
 * `material:shader_parameter/glow`. Its signals are those that behaviours give it, such as an AnimatedSprite2D's.
 */
export class SceneNode extends Emitter<Record<string, Value[]>> {
  /** @internal */
  readonly instance: SceneInstance;
  /** @internal */
  readonly data: NodeData;
  /** @internal */
  driver: Driver | undefined;
  #bound: Record<string, unknown> | undefined;
  #unbind: (() => void) | undefined;
  #handlers: Map<string, Handler> | undefined;
  #properties: Map<string, Property> | undefined;

  /** @internal */
  constructor(instance: SceneInstance, data: NodeData) {
    super(instance.dispatcher);
    this.instance = instance;
    this.data = data;
  }

  get name(): string {
    return this.data.name;
  }

  /** From the scene's root, which is `.`. */
  get path(): string {
    return this.data.path;
  }

  /** The engine's class, such as `Sprite2D`. */
  get type(): string {
    return this.data.type;
  }

  isClass(name: string): boolean {
    return this.data.isClass(name);
  }

  getParent(): SceneNode | null {
    return this.getNodeOrNull('..');
  }

  getChildren(): SceneNode[] {
    return [...this.data.children.values()].map((child) => this.instance.node(child));
  }

  getNode(path: string): SceneNode {
    return this.instance.node(this.instance.template.find(this.data, path));
  }

  getNodeOrNull(path: string): SceneNode | null {
    const data = this.data.find(path);
    return data ? this.instance.node(data) : null;
  }

  /** The present value: the class's default where the file is silent. Vectors are copies. */
  get<T extends Value = Value>(property: string): T {
    const value = this.#read(property);
    if (value === undefined && !this.has(property)) throw this.#unknown(property);
    return (Array.isArray(value) ? [...value] : (value ?? null)) as T;
  }

  /** Whether the class, the file or a track gives the node this property. */
  has(property: string): boolean {
    return this.driver?.readProperty(property) !== undefined || !!this.#property(property, false);
  }

  /** A mixer's next write to the property wins. */
  set(property: string, value: ValueInput): void {
    if (this.driver?.readProperty(property) !== undefined) {
      this.driver.set(property, value);
      return;
    }
    const { store } = this.instance;
    const [target, plain] = [this.#require(property), toValue(value)];
    if (target.component && [plain].flat().length !== target.component.size) {
      fail(`"${this.path}:${property}" takes ${target.component.size} number(s).`);
    }
    store.write(target, plain);
    this.instance.aliases?.apply();
    this.dispatcher.run(() => store.notify());
  }

  /** Whether a mixer or the game has written the property, or another part of it. */
  isWritten(property: string): boolean {
    const slot = this.#property(property, false)?.slot;
    return !!slot && (this.instance.store.flags[slot.id] & EVER_WRITTEN) > 0;
  }

  /** Calls the listener whenever the value changes. Returns a function that unsubscribes. */
  watch<T extends Value = Value>(
    property: string,
    listener: (value: T) => unknown,
    options?: WatchOptions,
  ): () => void {
    if (this.driver?.readProperty(property) !== undefined) return this.#watchDriver(this.driver, property, listener);
    const { store } = this.instance;
    const target = this.#require(property);
    let last = store.read(target);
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
    this.#unbind?.();
    const { store } = this.instance;
    const bound = object as Record<string, unknown>;
    const unwatch = store.watchOwner(this.data, (slot) => {
      const key = this.data.engineClass?.defaults.has(slot.name) ? undefined : memberOf(bound, slot.name);
      if (key !== undefined) bound[key] = store.read({ slot, component: undefined });
    });
    const unbind = (): void => {
      unwatch();
      if (this.#unbind === unbind) this.#bound = this.#unbind = undefined;
    };
    this.#bound = bound;
    this.#unbind = unbind;
    return unbind;
  }

  /** Registers a function for one method name. A method of the bound object comes first. */
  handle(method: string, handler: Handler): () => void {
    this.#handlers ??= new Map();
    this.#handlers.set(method, handler);
    return () => {
      if (this.#handlers?.get(method) === handler) this.#handlers.delete(method);
    };
  }

  /** Calls a method as a method key would, such as `play` on an AudioStreamPlayer. */
  call(method: string, ...args: ValueInput[]): unknown {
    const receiver = this.#receiver(method);
    if (!receiver) throw new UnknownNameError(`method of "${this.path}" named`, method, this.#handlers?.keys() ?? []);
    return this.dispatcher.run(() => receiver(...args.map(toValue)));
  }

  /** @internal Delivers a method key or a connected signal. */
  receive(method: string, args: readonly Value[]): void {
    const receiver = this.#receiver(method);
    if (receiver) this.dispatcher.call(receiver, ...args.map(toValue));
    else
      this.instance.template.warn(
        `Nothing receives ${method}() on "${this.path}". Use bind() or handle() on that node.`,
      );
  }

  /** A Skeleton3D's bone by name, or -1. Its pose is in `bones/<index>/position`, `rotation` and `scale`. */
  findBone(name: string): number {
    return this.data.findBone(name);
  }

  /** @internal */
  get isBound(): boolean {
    return this.#bound !== undefined;
  }

  /** @internal What advance expressions see: the bound object, the way to other nodes, then the node's properties. */
  [readMember](name: string): unknown {
    const bound = this.#bound;
    const key = memberOf(bound, name);
    if (bound && key !== undefined) {
      const member = bound[key];
      return typeof member === 'function' ? member.bind(bound) : (member ?? null);
    }
    if (name === 'owner') return this.data.owner ? this.instance.node(this.data.owner) : null;
    return NODE_METHODS.get(name) ?? this.#read(name);
  }

  /** @internal */
  release(): void {
    this.#bound = this.#unbind = this.#handlers = undefined;
    this.removeListeners();
  }

  /** A mixer's own properties are looked at after each of its steps. */
  #watchDriver<T extends Value>(driver: Driver, property: string, listener: (value: T) => unknown): () => void {
    let last = this.get<T>(property);
    return driver.on('mixer_applied', () => {
      const value = this.get<T>(property);
      if (sameValue(last, value)) return;
      last = value;
      listener(value);
    });
  }

  #receiver(method: string): ((...args: Value[]) => unknown) | undefined {
    const key = memberOf(this.#bound, method);
    const member = key !== undefined && this.#bound?.[key];
    return (typeof member === 'function' ? member.bind(this.#bound) : this.#handlers?.get(method)) as never;
  }

  #read(path: string): unknown {
    const own = this.driver?.readProperty(path);
    if (own !== undefined) return own;
    const property = this.#property(path, false);
    if (property) this.instance.aliases?.prepare(property.slot);
    return property && this.instance.store.read(property);
  }

  #require(path: string): Property {
    const property = this.#property(path, true);
    if (!property) throw this.#unknown(path);
    this.instance.aliases?.prepare(property.slot);
    return property;
  }

  /** With `declare`, a script's or a shader's variable is taken on trust: files omit those that have their default. */
  #property(path: string, declare: boolean): Property | undefined {
    const known = this.#properties?.get(path);
    if (known) return known;
    const { store } = this.instance;
    const { layout } = store;
    const [owner, names] = layout.owner(this.data, path.split(':'), (from, name) => store.peek(from, name));
    const isOpen = (object: ObjectData): boolean =>
      !object.engineClass || !!(object.get('script') ?? object.get('shader'));
    if (owner.get(names[0]) === undefined && !layout.find(owner, names[0]) && !(declare && isOpen(owner)))
      return undefined;
    const property = layout.property(owner, names);
    store.grow();
    // A path through a resource is followed anew each time, since the resource may be swapped.
    if (property && owner === this.data) this.#properties = (this.#properties ?? new Map()).set(path, property);
    return property;
  }

  #unknown(property: string): UnknownNameError {
    const { data } = this;
    const known = [
      data.properties.keys(),
      data.engineClass?.defaults.keys() ?? [],
      this.instance.store.layout.names(data),
    ];
    return new UnknownNameError(
      `property of "${this.path}" named`,
      property,
      known.flatMap((names) => [...names]),
    );
  }
}
