/** The part of a snapshot that is about nodes: their classes' state, and what has become of the tree. */
import { type Archive, isNames } from '../../base/archive.ts';
import { memoize } from '../../base/memoize.ts';
import { disposeOrphans, setFreed } from '../../nodes/hierarchy.ts';
import type { SceneInstance } from '../../nodes/instance.ts';
import type { NodeData } from '../../nodes/node-data.ts';
import { reject } from '../value-loader.ts';

const NONE: readonly never[] = [];
const NO_NODES = /* @__PURE__ */ new Set<NodeData>();
const NO_GROUPS = /* @__PURE__ */ new Map<NodeData, readonly string[]>();

// A scene replaces these collections and never changes them, so each is listed once, however often it is saved.
const pathsOf = /* @__PURE__ */ memoize((nodes: ReadonlySet<NodeData>) => Array.from(nodes, ({ path }) => path));
const rowsOf = /* @__PURE__ */ memoize((groups: ReadonlyMap<NodeData, readonly string[]>) =>
  Array.from(groups, ([{ path }, names]) => [path, ...names]),
);

function isRows(rows: unknown): boolean {
  return Array.isArray(rows) && rows.every(isNames);
}

/** Each class's state goes under its extra's name and its node's path. A snapshot may lack either. */
export function serializeExtras({ behaviours }: SceneInstance, archive: Archive): void {
  archive.open('extras');
  for (let i = 0; i < behaviours.length; ) {
    const { extra } = behaviours[i];
    let end = i;
    let hasState = false;
    for (; behaviours[end]?.extra === extra; end++) hasState ||= behaviours[end].nodeClass.serialize !== undefined;
    if (hasState && archive.has(extra)) {
      archive.open(extra);
      for (; i < end; i++) {
        const { nodeClass, node, self } = behaviours[i];
        if (!nodeClass.serialize || !archive.has(node.path)) continue;
        archive.open(node.path);
        nodeClass.serialize(self, archive);
        archive.close();
      }
      archive.close();
    }
    i = end;
  }
  archive.close();
}

export function serializeTree(instance: SceneInstance, archive: Archive): void {
  const freed = pathsOf(instance.freed ?? NO_NODES);
  const groups = rowsOf(instance.groups ?? NO_GROUPS);
  const queued = instance.queuedFrees?.size ? Array.from(instance.queuedFrees, ({ path }) => path) : NONE;
  const loop = instance.host ? undefined : instance.loop;
  if (!archive.has('tree')) {
    applyTree(instance, NONE, NONE, NONE);
    return;
  }
  archive.open('tree');
  const savedFreed = archive.value('freed', freed, isNames);
  const savedGroups = archive.value('groups', groups, isRows);
  const savedQueued = archive.value<readonly string[]>('queuedFrees', queued, isNames);
  const paused = archive.value('paused', loop?.paused ?? false);
  const timeScale = archive.value('timeScale', loop?.timeScale ?? 1);
  archive.close();
  if (savedFreed !== freed || savedGroups !== groups || savedQueued !== queued) {
    applyTree(instance, savedFreed, savedGroups, savedQueued);
  }
  if (!loop) return;
  loop.paused = paused;
  loop.timeScale = timeScale;
}

function applyTree(
  instance: SceneInstance,
  freedPaths: readonly string[],
  rows: readonly (readonly string[])[],
  queuedPaths: readonly string[],
): void {
  const find = (path: string): NodeData =>
    instance.template.nodes[0].find(path) ?? reject(['state', 'tree'], `there is no node "${path}".`);
  const [freed, queued] = [freedPaths.map(find), queuedPaths.map(find)];
  instance.groups = new Map(rows.map(([path, ...groups]) => [find(path), groups]));
  instance.queuedFrees?.clear();
  for (const node of queued) instance.node(node).queueFree();
  if (freed.length > 0 || instance.freed) setFreed(instance, new Set(freed));
  disposeOrphans(instance);
}

/** Spawned scenes, tweens and the tree's timers hold the game's own objects and functions, which no snapshot can. */
export function warnOfOmissions(instance: SceneInstance): void {
  const loop = instance.host ? undefined : instance.runningLoop;
  if (instance.children?.size) {
    instance.template.warn('A snapshot leaves out the scenes that were added with addChild.');
  }
  if (loop && !(loop.tweens.isEmpty && loop.timers.isEmpty)) {
    instance.template.warn('A snapshot leaves out running tweens, and the timers of createTimer.');
  }
}
