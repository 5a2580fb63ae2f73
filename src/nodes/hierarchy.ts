/**
 * The tree that scenes make together. A scene's own nodes never change: spawning mounts another scene under a node,
 * after that node's own children, and freeing marks a branch as gone.
 */
import { CallQueue } from '../base/call-queue.ts';
import { fail } from '../base/errors.ts';
import type { Hook } from './behaviour.ts';
import type { SceneInstance } from './instance.ts';
import type { FrameTask, MainLoop } from './main-loop.ts';
import type { NodeData } from './node-data.ts';
import type { SceneNode } from './scene-node.ts';

/** How deeply scenes may be spawned in spawned scenes. */
const MAX_DEPTH = 200;
/** A scene's address has three numbers for each scene that it lies within. */
const ADDRESS_STEP = 3;

let mounts = 0;

/** Negative if `a` comes first in tree order. */
export function compareInTree(a: Pick<SceneNode, 'instance' | 'data'>, b: typeof a): number {
  const first = a.instance.address;
  const second = b.instance.address;
  for (let i = 0; i <= first.length && i <= second.length; i++) {
    const difference = (i < first.length ? first[i] : a.data.index) - (i < second.length ? second[i] : b.data.index);
    if (difference !== 0) return difference;
  }
  return first.length - second.length;
}

export function parentOf({ instance, data }: SceneNode): SceneNode | undefined {
  return data.parent ? instance.node(data.parent) : instance.host;
}

export function childrenOf({ instance, data, spawned }: SceneNode): SceneNode[] {
  const own = [...data.children.values()].filter((child) => !instance.freed?.has(child));
  const added = Array.from(spawned?.values() ?? [], ({ root }) => root).sort(compareInTree);
  return [...own.map((child) => instance.node(child)), ...added];
}

function stepTo(node: SceneNode, name: string): SceneNode | undefined {
  if (name === '..') return parentOf(node);
  const own = node.data.find(name);
  return own && !node.instance.freed?.has(own) ? node.instance.node(own) : node.spawned?.get(name)?.root;
}

/** Follows a path such as `../World/Bullet/%Hitbox`. What comes after a colon is ignored. */
export function findNode(from: SceneNode, path: string): SceneNode | undefined {
  let node = path.startsWith('/') ? undefined : from;
  for (const name of path.split(':')[0].split('/')) node &&= stepTo(node, name);
  return node;
}

/** The node and its ancestors, the outermost first. */
export function ancestry(node: SceneNode): SceneNode[] {
  const line = [node];
  for (let parent = parentOf(node); parent; parent = parentOf(parent)) line.push(parent);
  return line.reverse();
}

/** Godot keeps a name that no sibling has. Otherwise it numbers that name if asked to, or else makes one up. */
export function nameUnder(host: SceneNode, { root }: SceneInstance, wanted: string, isReadable: boolean): string {
  const isTaken = (name: string): boolean => (stepTo(host, name) ?? root) !== root;
  if (!isTaken(wanted)) return wanted;
  if (!isReadable) return `@${root.type}@${++mounts}`;
  const [, stem, digits] = /^(.*?)(\d*)$/s.exec(wanted) as string[];
  for (let number = Number(digits || 1) + 1; ; number++) {
    const name = stem + `${number}`.padStart(digits.length, '0');
    if (!isTaken(name)) return name;
  }
}

/** The node and all below it, in tree order. */
function branchOf(node: SceneNode): SceneNode[] {
  return [node, ...childrenOf(node).flatMap(branchOf)];
}

function announce(nodes: readonly SceneNode[], signal: string, hook?: Hook): void {
  for (const node of nodes) {
    if (hook && !node.isFreed) for (const behaviour of node.behaviours) behaviour.notify(hook);
    node.emit(signal);
  }
}

function moveTasks(from: MainLoop, to: MainLoop, moves: (task: FrameTask) => boolean): void {
  for (const list of ['timers', 'tweens'] as const) for (const task of from[list].take(moves)) to[list].add(task);
}

/** Throws unless the scene can go under the node. */
export function checkHost(host: SceneNode, child: SceneInstance): void {
  if (host.isFreed || child.dispatcher.closed) fail('A freed node or a disposed scene cannot join a tree.');
  for (let outer: SceneInstance | undefined = host.instance; outer; outer = outer.host?.instance) {
    if (outer === child) fail('A scene cannot be added under itself.');
  }
  if (host.instance.address.length >= MAX_DEPTH * ADDRESS_STEP) fail(`Scenes are nested more than ${MAX_DEPTH} deep.`);
}

export function mount(host: SceneNode, child: SceneInstance, isReadable: boolean): void {
  checkHost(host, child);
  if (child.host) fail(`"${child.name}" already has a parent. Use reparent(), or remove it first.`);
  const parent = host.instance;
  const { loop, dispatcher } = parent;
  const ownLoop = child.takeLoop();
  const instances = child.withDescendants();
  // It comes after all that is under its host, and a deeper host's scenes come first.
  const address = [...parent.address, host.data.lastDescendant, -host.data.index, ++mounts];
  child.name = nameUnder(host, child, child.name ?? child.template.rootName, isReadable);
  child.host = host;
  host.spawned = (host.spawned ?? new Map()).set(child.name, child);
  parent.children = (parent.children ?? new Set()).add(child);
  dispatcher.queue.adopt(child.dispatcher.queue);
  for (const instance of instances) {
    instance.address = [...address, ...instance.address];
    instance.dispatcher.queue = dispatcher.queue;
    loop.add(instance);
  }
  if (ownLoop) moveTasks(ownLoop, loop, () => true);
  child.use(parent.classes.extras);
  for (const observer of parent.observers) observer.mounted(child);
  announce(branchOf(child.root), 'tree_entered', 'enter');
}

/** Takes a scene out of its tree. It is then the outermost of a tree of its own. */
export function unmount(child: SceneInstance, keepsTasks: boolean): void {
  const { host } = child;
  // A listener of `tree_exiting` may try to remove the scene again.
  if (!host || child.isLeaving) return;
  child.isLeaving = true;
  // Under a host that has been freed, the scene's nodes have been announced with the host's.
  const leaving = host.isFreed ? [] : branchOf(child.root).reverse();
  announce(leaving, 'tree_exiting', 'exit');
  child.isLeaving = false;
  const { loop } = child;
  const instances = child.withDescendants();
  const depth = child.address.length;
  const queue = new CallQueue();
  for (const instance of instances) loop.remove(instance);
  for (const instance of instances) instance.address = instance.address.slice(depth);
  host.spawned?.delete(child.name as string);
  host.instance.children?.delete(child);
  child.host = undefined;
  if (keepsTasks) moveTasks(loop, child.loop, ({ node }) => node?.instance.loop === child.loop);
  for (const observer of host.instance.observers) observer.unmounted(child);
  announce(leaving, 'tree_exited');
  if (!child.host) for (const instance of instances) instance.dispatcher.queue = queue;
}

/** Ends the scenes whose host has been freed. */
export function disposeOrphans(instance: SceneInstance): void {
  for (const child of [...(instance.children ?? [])]) if (child.host?.isFreed) dispose(child);
}

/** Ends a scene and those that are nested in it. */
export function dispose(instance: SceneInstance): void {
  const { dispatcher, store } = instance;
  if (dispatcher.closed) return;
  unmount(instance, false);
  dispatcher.closed = true;
  disposeOrphans(instance);
  instance.takeLoop()?.abandon();
  for (const behaviour of instance.behaviours) behaviour.notify('dispose');
  for (const node of instance.created) node?.release();
  store.removeWatchers();
  instance.behaviours = instance.watchedGetters = [];
  for (const observer of instance.observers) observer.freedChanged();
}

/** Replaces the set of a scene's own nodes that are gone, as freeing a branch or restoring a snapshot does. */
export function setFreed(instance: SceneInstance, freed: ReadonlySet<NodeData> | undefined): void {
  const loop = instance.runningLoop;
  const before = instance.freed;
  const changed = instance.behaviours.filter(({ node }) => !before?.has(node.data) !== !freed?.has(node.data));
  loop?.unschedule(changed.filter(({ node }) => freed?.has(node.data)));
  instance.freed = freed;
  loop?.schedule(changed.filter(({ node }) => !node.isFreed));
  for (const observer of instance.observers) observer.freedChanged();
}

/** Carries out a `queueFree`. */
export function free(node: SceneNode): void {
  const { instance, data } = node;
  // Restoring a snapshot may have taken the request back.
  if (!instance.queuedFrees?.delete(node) || node.isFreed) return;
  if (!data.parent) {
    dispose(instance);
    return;
  }
  const leaving = branchOf(node).reverse();
  const own = leaving.flatMap((one) => (one.instance === instance ? one.data : []));
  announce(leaving, 'tree_exiting', 'exit');
  setFreed(instance, new Set([...(instance.freed ?? []), ...own]));
  announce(leaving, 'tree_exited');
  disposeOrphans(instance);
}
