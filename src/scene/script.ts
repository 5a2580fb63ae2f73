// biome-ignore-all lint/complexity/noThisInStatic: `this` is the subclass, as in `Hero.attach(node)`.
import { fail } from '../base/errors.ts';
import { viewportOf } from '../behaviours/viewport-member.ts';
import { Behaviour } from '../nodes/behaviour.ts';
import type { NodeClass } from '../nodes/node-class.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { AnimationPlayer } from '../player/player.ts';
import type { AnimationTree } from '../tree/tree.ts';
import type { Value, ValueInput } from '../values/value.ts';
import type { Asset } from './asset.ts';
import type { Scene } from './scene.ts';

type ScriptClass<Self> = new (node: SceneNode) => Self;

/** A class runs in one step of the frame, so a script that wants both is two. */
const CALLBACKS = {
  _physicsProcess: { name: 'Node', phase: () => 'physics', process: (self, delta) => self._physicsProcess?.(delta) },
  _process: { name: 'Node', process: (self, delta) => self._process?.(delta) },
  _exitTree: { name: 'Node', exit: (self) => self._exitTree?.() },
} satisfies Record<string, NodeClass<Script>>;

/** Gives the script's fields the values that the file, or an earlier write, has for its exported variables. */
function fillVariables(script: Script): void {
  const { node } = script;
  for (const name of node.data.properties.keys()) {
    const key = node.data.engineClass?.defaults.has(name) ? undefined : node.script?.keyOf(name);
    if (key !== undefined && key !== 'node' && key !== 'scene') Reflect.set(script, key, node.get(name));
  }
}

/**
 * The base of a ported GDScript class. Its callbacks run where the engine's would: in the order of priority and of the
 * tree, and only while the node's `process_mode` allows. It is bound to its node, so it also receives the scene's
 * connections and method keys. A field's initializer may look nodes up, as `@onready` does.
 *
 *     class Coin extends Script {
 *       readonly sprite = this.getNode('Sprite2D');
 *       angle = 0;
 *       override _process(delta: number) { this.sprite.set('rotation', (this.angle += delta)); }
 *     }
 *     Coin.spawn(coinAsset, level.node());
 */
export class Script {
  readonly node: SceneNode;
  /** The scene that the node belongs to. Its `paused`, groups and timers are those of the whole tree. */
  readonly scene: Scene;

  /** Only `attach` and `spawn` make a script that runs. */
  constructor(node: SceneNode) {
    this.node = node;
    this.scene = node.scene;
  }

  /** Makes a script of this class for the node, and calls its `_ready`. */
  static attach<Self extends Script>(this: ScriptClass<Self>, node: SceneNode): Self {
    if (!node?.data) fail('attach takes a node, as scene.node() gives one.');
    if (node.isFreed) fail(`"${node.path}" has been freed.`);
    if (node.script?.object instanceof Script) fail(`"${node.path}" has a script already.`);
    const script = new this(node);
    node.bind(script);
    fillVariables(script);
    for (const [callback, nodeClass] of Object.entries(CALLBACKS)) {
      if (!(callback in script)) continue;
      const behaviour = new Behaviour('', nodeClass as NodeClass<unknown>, node, script);
      node.behaviours = [...node.behaviours, behaviour];
      node.instance.addBehaviour(behaviour);
    }
    script._ready?.();
    return script;
  }

  /** Adds a copy of the asset under `parent`, sets those properties of its root, and attaches this class to that. */
  static spawn<Self extends Script>(
    this: ScriptClass<Self> & Pick<typeof Script, 'attach'>,
    asset: Asset,
    parent: SceneNode,
    properties: Readonly<Record<string, ValueInput>> = {},
  ): Self {
    const root = parent.addChild(asset.instantiate()).node();
    for (const [name, value] of Object.entries(properties)) root.set(name, value);
    return this.attach(root);
  }

  /** The node's script, if it is of this class. This is GDScript's `node as Hero`. */
  static of<Self extends Script>(this: ScriptClass<Self>, node: SceneNode | null | undefined): Self | undefined {
    const object: unknown = node?.script?.object;
    return object instanceof this ? object : undefined;
  }

  getNode(path: string): SceneNode {
    return this.node.getNode(path);
  }

  /** The player at a path from this node, wherever in a larger scene this node lies. */
  getAnimationPlayer(path: string): AnimationPlayer {
    const node = this.getNode(path);
    return node.scene.player(node.path);
  }

  getAnimationTree(path: string): AnimationTree {
    const node = this.getNode(path);
    return node.scene.tree(node.path);
  }

  /** The rectangle of the window, or of the SubViewport that the node is in, as x, y, width and height. */
  getViewportRect(): number[] {
    return [0, 0, ...viewportOf(this.node).size];
  }

  /** GDScript's `await node.signal`. It gives the signal's arguments, and never resumes a script whose node is gone. */
  toSignal(node: SceneNode, signal: string): Promise<Value[]> {
    return new Promise((resolve) => {
      // The node may be freed later in the frame that emits the signal, which is before `await` would resume.
      node.once(signal, (...args) => Promise.resolve().then(() => this.node.isFreed || resolve(args)));
    });
  }

  _ready?(): void;
  _physicsProcess?(delta: number): void;
  _process?(delta: number): void;
  _exitTree?(): void;
}
