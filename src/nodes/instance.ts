import { Dispatcher } from '../base/dispatcher.ts';
import type { Scene } from '../scene/scene.ts';
import { refresh, replayWrites } from './accessors.ts';
import { Behaviour } from './behaviour.ts';
import type { ClassTable } from './class-table.ts';
import type { Slot } from './layout.ts';
import { MainLoop, settle } from './main-loop.ts';
import type { Extra } from './node-class.ts';
import type { NodeData } from './node-data.ts';
import type { Properties } from './properties.ts';
import { SceneNode } from './scene-node.ts';
import { Store } from './store.ts';
import type { SceneTemplate } from './template.ts';

/** Hears of changes to which nodes a scene has. This is how a view follows spawning and freeing. */
export interface StructureObserver {
  /** A scene has been added under one of this scene's nodes, which is now its `host`. */
  mounted(child: SceneInstance): void;
  /** It has been removed or freed. */
  unmounted(child: SceneInstance): void;
  /** `freed` has been replaced, or the scene has been disposed. */
  freedChanged(): void;
}

/** Lets a scene's own nodes skip frames. */
export interface UpdateRate {
  /** Takes a frame's seconds. */
  take(delta: number, scene: Scene): void;
  /** Whether the nodes run in this frame, by how many seconds, and whether mixers write their values. */
  readonly isDue: boolean;
  readonly delta: number;
  readonly poses: boolean;
}

const NONE: readonly never[] = [];

/** Godot readies a node after its children, and siblings in their order. */
function childrenFirst({ node: { data: a } }: Behaviour, { node: { data: b } }: Behaviour): number {
  return a.lastDescendant - b.lastDescendant || b.index - a.index;
}

/** The nodes of one copy of an asset: what its mixers and behaviours work on. */
export class SceneInstance {
  declare readonly scene: Scene;
  declare readonly template: SceneTemplate;
  readonly dispatcher: Dispatcher = new Dispatcher();
  declare readonly store: Store;
  /** Get it with `propertiesOf`. */
  properties: Properties | undefined;
  /** Decides the copy's random numbers. */
  declare readonly seed: number;
  /** By `NodeData.index`. A node is made when it is first asked for. */
  readonly created: (SceneNode | undefined)[] = [];
  declare classes: ClassTable;
  /** Set while the scene is being instantiated, when the game has had no chance to bind or to listen. */
  isStarting = true;
  rate: UpdateRate | undefined;
  /** The node that this scene has been added under, and its root's name there. */
  host: SceneNode | undefined;
  name: string | undefined;
  /** Sorts the scenes of a tree into tree order. It is empty for the outermost. */
  address: readonly number[] = NONE;
  /** The scenes that have been added under its nodes. */
  children: Set<SceneInstance> | undefined;
  // These lists are replaced, never changed, so a listener may alter one while it is being gone through.
  behaviours: readonly Behaviour[] = NONE;
  observers: readonly StructureObserver[] = NONE;
  /** The slots that the game watches and that have a getter. */
  watchedGetters: readonly Slot[] = NONE;
  /** Its own nodes that have been freed, with all below them. It too is replaced. */
  freed: ReadonlySet<NodeData> | undefined;
  /** The groups of the nodes that have joined or left one since the file. */
  groups: ReadonlyMap<NodeData, readonly string[]> | undefined;
  /** Its own nodes that will be freed at the end of the step. */
  queuedFrees: Set<SceneNode> | undefined;
  /** Set while it is being taken out of its tree. */
  isLeaving = false;
  /** Goes up when a node's inherited `process_mode` may have changed. */
  modeRevision = 0;
  #loop: MainLoop | undefined;

  constructor(scene: Scene, template: SceneTemplate, seed: number) {
    this.scene = scene;
    this.template = template;
    this.seed = seed;
    this.classes = template.classes;
    this.store = new Store(template.layout, this.dispatcher);
  }

  /** That of the whole tree. It is made when it is first needed, since a spawned scene never runs one of its own. */
  get loop(): MainLoop {
    if (this.host) return this.host.instance.loop;
    this.#loop ??= new MainLoop(this);
    return this.#loop;
  }

  /** The same, but only if it has been made. */
  get runningLoop(): MainLoop | undefined {
    return this.host ? this.loop : this.#loop;
  }

  get root(): SceneNode {
    return this.node(this.template.nodes[0]);
  }

  node(data: NodeData): SceneNode {
    this.created[data.index] ??= new SceneNode(this, data);
    return this.created[data.index] as SceneNode;
  }

  isFreed(data: NodeData): boolean {
    return this.dispatcher.closed || this.freed?.has(data) === true;
  }

  liveBehaviours(): Behaviour[] {
    return this.behaviours.filter(({ node }) => !node.isFreed);
  }

  /** This scene and all that are nested in it, outer ones first. */
  withDescendants(): SceneInstance[] {
    const all: SceneInstance[] = [this];
    for (const instance of all) for (const child of instance.children ?? NONE) all.push(child);
    return all;
  }

  /** Gives up the loop that it ran while it was the outermost scene. */
  takeLoop(): MainLoop | undefined {
    const loop = this.#loop;
    this.#loop = undefined;
    return loop;
  }

  /** Turns on those of the extras that are not on yet, here and in the nested scenes. */
  use(extras: readonly Extra[]): void {
    const before = this.classes;
    for (const extra of extras) {
      if (!this.classes.extras.some(({ name }) => name === extra.name)) this.classes = this.classes.with(extra);
    }
    const added = this.classes.extras.slice(before.extras.length);
    if (added.length === 0 || this.dispatcher.closed) return;
    const behaviours: Behaviour[] = [];
    for (const extra of added) {
      for (const [data, nodeClass] of this.template.membersOf(extra)) {
        const node = this.node(data);
        const self = nodeClass.create ? nodeClass.create(node) : node;
        if (self === undefined) continue;
        const behaviour = new Behaviour(extra.name, nodeClass, node, self);
        node.behaviours = [...node.behaviours, behaviour];
        behaviours.push(behaviour);
      }
    }
    this.behaviours = [...this.behaviours, ...behaviours];
    const fresh = behaviours.filter(({ node }) => !node.isFreed).sort(childrenFirst);
    this.runningLoop?.schedule(fresh);
    if (!this.isStarting)
      replayWrites(this, ({ nodeClass }) => added.some(({ classes }) => classes?.includes(nodeClass)));
    for (const behaviour of fresh) behaviour.notify('ready');
    settle(fresh);
    for (const child of this.children ?? NONE) child.use(added);
  }

  /** Runs a behaviour that belongs to no extra, such as an actor's. */
  addBehaviour(behaviour: Behaviour): void {
    this.behaviours = [...this.behaviours, behaviour];
    this.runningLoop?.schedule([behaviour]);
    for (const other of this.behaviours) other.readScheduling();
  }

  /** Tells watchers what has been written, and what getters now give. */
  notify(): void {
    const getters = this.watchedGetters;
    for (let i = 0; i < getters.length; i++) refresh(this, getters[i]);
    this.store.notify();
  }
}
