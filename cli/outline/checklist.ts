/** What a scene asks of the game that it is ported to. */
import type { AssetJson } from '../../src/format/schema.ts';
import { AnimationTree, type Scene, type SceneNode, type Value } from '../../src/index.ts';
import { emitsByItself, hasBuiltInMethod } from './built-in.ts';
import type { ClipOutline } from './clips.ts';
import { writtenProperties } from './clips.ts';
import { type GraphOutline, graphNodes } from './graph.ts';
import type { VariableOutline } from './variables.ts';

export interface Checklist {
  /** Method keys. `isBuiltIn` is true for those that animtree or its views carry out, such as a player's `play`. */
  methods: { node: string; method: string; calls: (readonly Value[])[]; clips: string[]; isBuiltIn: boolean }[];
  connections: { from: string; signal: string; to: string; method: string; isBuiltIn: boolean }[];
  /** Signals that something is connected to, and that only the game can emit. */
  signals: { node: string; signal: string; kind: 'script' | 'physics' | 'shortcut' | 'engine' }[];
  /** What advance expressions read, and the node that they read it from. */
  variables: { tree: string; node: string; name: string; type: string }[];
  /** Animated properties that move nothing on screen. */
  properties: { node: string; property: string; kind: string; clips: string[] }[];
  /** The scripts of graph nodes, to be given as `customNodes`. */
  scripts: string[];
}

const UNSEEN_CLASSES: [kind: string, classes: string[]][] = [
  ['collision', ['CollisionShape2D', 'CollisionPolygon2D', 'CollisionShape3D', 'CollisionPolygon3D']],
  ['collision', ['RayCast2D', 'ShapeCast2D', 'RayCast3D', 'ShapeCast3D']],
  ['particles', ['GPUParticles3D', 'CPUParticles3D']],
  ['camera', ['Camera3D']],
  ['light', ['Light3D']],
];
/** A body's or an area's transform carries its children, so only its other properties are the game's. */
const SEEN_PROPERTIES = /^(position|rotation|rotation_degrees|scale|skew|transform|visible|modulate|z_index)$/;

function isBody(node: SceneNode): boolean {
  return node.isClass('CollisionObject2D') || node.isClass('CollisionObject3D');
}

/** Why the game has to emit this signal, if it has to. */
function signalKind(node: SceneNode, signal: string): Checklist['signals'][0]['kind'] | undefined {
  if (signal === 'pressed' && node.isClass('BaseButton') && node.data.get('shortcut')) return 'shortcut';
  if (emitsByItself(node, signal)) return undefined;
  if (!node.data.engineClass?.signals.includes(signal)) return 'script';
  return isBody(node) ? 'physics' : 'engine';
}

function unseenKind(node: SceneNode, property: string): string | undefined {
  const [name] = property.split(':');
  const isOwn = node.data.engineClass?.defaults.has(name) || node.driver;
  if (!isOwn && node.data.get('script') && !name.includes('/')) return 'script variable';
  if (isBody(node)) return SEEN_PROPERTIES.test(name) ? undefined : 'collision';
  return UNSEEN_CLASSES.find(([, classes]) => classes.some((type) => node.isClass(type)))?.[0];
}

/** The entry of `table` for these names, which `blank` becomes if there is none yet. */
function entry<Entry>(table: Map<string, Entry>, names: string[], blank: Entry): Entry {
  const key = JSON.stringify(names);
  if (!table.has(key)) table.set(key, blank);
  return table.get(key) as Entry;
}

function addOnce<Item>(items: Item[], item: Item): void {
  if (!items.includes(item)) items.push(item);
}

/** What the checklist reads of a mixer's outline. */
interface MixerContent {
  clips: ClipOutline[];
  graph?: GraphOutline;
  variables: VariableOutline[];
}

function listMethods(scene: Scene, mixers: MixerContent[]): Checklist['methods'] {
  const methods = new Map<string, Checklist['methods'][0]>();
  for (const { name, events } of mixers.flatMap(({ clips }) => clips)) {
    for (const { node, method, args } of events.filter((event) => event.kind === 'method')) {
      const isBuiltIn = hasBuiltInMethod(scene.node(node), method);
      const { calls, clips } = entry(methods, [node, method], { node, method, calls: [], clips: [], isBuiltIn });
      addOnce(calls, args);
      addOnce(clips, name);
    }
  }
  return [...methods.values()];
}

function listSignals(scene: Scene, connections: NonNullable<AssetJson['connections']>): Checklist['signals'] {
  const signals = new Map<string, Checklist['signals'][0]>();
  for (const { from, signal } of connections) {
    const node = scene.node().getNodeOrNull(from);
    const kind = node && signalKind(node, signal);
    if (kind) entry(signals, [from, signal], { node: from, signal, kind });
  }
  return [...signals.values()];
}

function listProperties(scene: Scene): Checklist['properties'] {
  const properties = new Map<string, Checklist['properties'][0]>();
  for (const mixer of scene.mixers.filter((one) => one.source === one)) {
    const root = mixer.node.getNodeOrNull(mixer.rootNode);
    for (const clip of mixer.getAnimationList().filter((name) => name !== 'RESET')) {
      for (const [target, property] of writtenProperties(mixer.getAnimation(clip), root)) {
        const [node, kind] = [target.path, unseenKind(target, property)];
        if (kind) addOnce(entry(properties, [node, property], { node, property, kind, clips: [] }).clips, clip);
      }
    }
  }
  return [...properties.values()];
}

function listVariables(scene: Scene, mixers: MixerContent[]): Checklist['variables'] {
  return scene.mixers.flatMap((tree, i) => {
    if (!(tree instanceof AnimationTree)) return [];
    const node = tree.node.getNodeOrNull(tree.advanceExpressionBaseNode)?.path ?? tree.advanceExpressionBaseNode;
    return mixers[i].variables.map(({ name, type }) => ({ tree: tree.node.path, node, name, type }));
  });
}

export function makeChecklist({ connections = [] }: AssetJson, scene: Scene, mixers: MixerContent[]): Checklist {
  return {
    methods: listMethods(scene, mixers),
    connections: connections.map(({ from, signal, to, method }) => {
      const receiver = scene.node().getNodeOrNull(to);
      return { from, signal, to, method, isBuiltIn: !!receiver && hasBuiltInMethod(receiver, method) };
    }),
    signals: listSignals(scene, connections),
    variables: listVariables(scene, mixers),
    properties: listProperties(scene),
    scripts: [...new Set(mixers.flatMap(({ graph }) => graphNodes(graph).flatMap(({ script }) => script ?? [])))],
  };
}
