/** Turns a case for one mixer into one in which the engine's own frame runs the whole scene. */
import type { Scene, SceneNode } from '../../src/index.ts';
import type { Action, Case } from '../trace/case.ts';

/** The engine's steps are all of one length. Every third run takes longer ones. */
const DELTAS = [1 / 30, 1 / 60, 1 / 60];
/** What nodes of these classes change by themselves, where no track names it. */
const SELF_CHANGING: Record<string, string[]> = {
  AnimatedSprite2D: ['animation', 'frame'],
  Bone2D: ['global_transform'],
  PathFollow2D: ['transform'],
};
/** A level may have thousands of such nodes, and each of its mixers would record them all again. */
const MOST_NODES = 100;

function subtree(node: SceneNode): SceneNode[] {
  return [node, ...node.getChildren().flatMap(subtree)];
}

function channelsOf(node: SceneNode): string[] {
  const remote = node.isClass('RemoteTransform2D') ? node.getNodeOrNull(node.get<string>('remote_path')) : null;
  if (remote?.isClass('Node2D')) return [`${remote.path}:transform`];
  return Object.entries(SELF_CHANGING).flatMap(([type, properties]) =>
    node.isClass(type) ? properties.map((property) => `${node.path}:${property}`) : [],
  );
}

/** `stopped` has the paths of the mixers that must not run on either side. */
export function inFrameLoop(manual: Case, scene: Scene, seed: number, stopped: readonly string[]): Case {
  const [path] = manual.mixers;
  const source = scene.mixers.find(({ node }) => node.path === path)?.source;
  const root = source?.node.getNodeOrNull(source.rootNode);
  const followers = (root ? subtree(root) : []).map(channelsOf).filter(({ length }) => length > 0);
  const switches = [path, ...stopped].map((one): Action => ({ frame: 0, set: `${one}:active`, value: one === path }));
  return {
    ...manual,
    frameLoop: true,
    deltas: [DELTAS[seed % DELTAS.length]],
    actions: [...switches, ...manual.actions],
    watch: [...new Set([...manual.watch, ...followers.slice(0, MOST_NODES).flat()])],
  };
}
