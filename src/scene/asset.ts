import { fail } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import { AnimationLibrary } from '../clip/library.ts';
import { type AssetJson, FORMAT_VERSION, type NodeJson } from '../format/schema.ts';
import { validateAsset } from '../format/validate.ts';
import { SceneTemplate } from '../nodes/instance.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { AnimationNode } from '../tree/animation-node.ts';
import type { Resource } from '../values/value.ts';
import { type Connection, loadConnection } from './connections.ts';
import { loadClip } from './load-clip.ts';
import { type CustomNodeFactory, loadGraph } from './load-graph.ts';
import { loadMixer, type MixerFactory } from './load-mixers.ts';
import { loadNodes } from './load-nodes.ts';
import { loadTable, lookUp, reject, ValueLoader } from './loader.ts';
import { type InstantiateOptions, Scene } from './scene.ts';

export interface AssetOptions {
  /** Hears once of each thing that cannot be played. By default it goes to `console.warn`. */
  onWarning?: (message: string) => void;
  /** Turns the relative URL of a picture or sound into the one to load. */
  resolveUrl?: (url: string) => string;
  /** The game's counterparts of scripted graph nodes, by the script's path, as in `res://wobble.gd`. */
  customNodes?: Readonly<Record<string, CustomNodeFactory>>;
}

/** A converted scene, clip, library or graph. It is compiled once, and shared by every copy. */
export class Asset {
  /** The file that was converted, as in `res://player.tscn`. */
  readonly source: string;
  /** Pictures, sounds, shapes and so on, by their Godot paths. */
  readonly resources: ReadonlyMap<string, Resource>;
  /** @internal The project's `default_texture_filter`. */
  readonly textureFilter: number;
  /** @internal */
  readonly template: SceneTemplate;
  /** @internal */
  readonly mixers: Map<NodeData, MixerFactory> = new Map();
  /** @internal */
  readonly connections: readonly Connection[];
  /** @internal */
  readonly loader: ValueLoader;
  readonly #clips: ReadonlyMap<string, Animation>;
  readonly #libraries: ReadonlyMap<string, AnimationLibrary>;
  readonly #graphs: ReadonlyMap<string, AnimationNode>;
  #copies = 0;

  /** @internal */
  constructor(json: AssetJson, { onWarning, resolveUrl = (url) => url, customNodes = {} }: AssetOptions) {
    const { source = '', nodes = [], connections = [] } = json;
    const loader = new ValueLoader(json, resolveUrl);
    const warn = onWarning ?? ((message) => console.warn(`animtree: ${source && `${source}: `}${message}`));
    this.source = source;
    this.loader = loader;
    this.resources = loader.resources;
    this.textureFilter = json.textureFilter ?? 1;
    this.template = new SceneTemplate(loadNodes(nodes, loader), warn);
    this.#clips = loadTable(json.clips, (clip, key) => loadClip(clip, loader, ['clips', key]));
    this.#libraries = loadTable(json.libraries, (names, key) => {
      const clips = loadTable(names, (clip, name) => lookUp(this.#clips, clip, ['libraries', key, name]));
      return new AnimationLibrary(Object.fromEntries(clips));
    });
    const context = { loader, customNodes, warn: (message: string) => this.template.warn(message) };
    this.#graphs = loadTable(json.graphs, (graph, key) => loadGraph(graph, context, ['graphs', key]));
    const tables = { libraries: this.#libraries, graphs: this.#graphs, loader };
    for (const node of this.template.nodes) {
      const mixer = loadMixer(nodes[node.index], tables, ['nodes', node.index]);
      if (mixer) this.mixers.set(node, mixer);
    }
    this.connections = connections.map((connection, i) =>
      loadConnection(connection, this.template.nodes[0] ?? reject(['nodes'], 'is empty.'), loader, ['connections', i]),
    );
  }

  /** What has been found unplayable so far. */
  get warnings(): string[] {
    return [...this.template.warnings];
  }

  /** The clip, for an asset that was converted from one. */
  get clip(): Animation {
    return this.#lone(this.#clips, 'an Animation');
  }

  /** The library, for an asset that was converted from one. Give it to `addAnimationLibrary`. */
  get library(): AnimationLibrary {
    return this.#lone(this.#libraries, 'an AnimationLibrary');
  }

  /** The graph, for an asset that was converted from one. Make it a tree's `treeRoot`. */
  get graph(): AnimationNode {
    return this.#lone(this.#graphs, 'an AnimationNode');
  }

  /** @internal Tells assets apart by their names alone, so that a snapshot outlasts the tuning of a key or a fade. */
  get fingerprint(): string {
    const names = [
      this.source,
      ...this.template.nodes.map((node) => node.path),
      ...this.#clips.keys(),
      ...this.#graphs.keys(),
    ];
    let hash = 0x811c9dc5;
    for (const letter of names.sort().join('\n')) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x1000193);
    return (hash >>> 0).toString(16);
  }

  /** Makes a copy of the scene, and starts its autoplay. */
  instantiate(options: InstantiateOptions = {}): Scene {
    if (this.template.nodes.length === 0) fail(`"${this.source}" is not a scene.`);
    return new Scene(this, options.use ?? [], options.seed ?? this.#copies++);
  }

  #lone<T>(table: ReadonlyMap<string, T>, kind: string): T {
    return table.get(this.source) ?? fail(`"${this.source}" is not ${kind}.`);
  }
}

/**
 * Checks and loads what `animtree convert` wrote. Throws a `FormatError` with the JSON path of the first fault.
 *
 *     const scene = parseAsset(await (await fetch('hero.anim.json')).json()).instantiate();
 */
export function parseAsset(json: unknown, options: AssetOptions = {}): Asset {
  try {
    return new Asset(validateAsset(json), options);
  } catch (error) {
    if (error instanceof RangeError) reject([], 'is nested too deeply.');
    throw error;
  }
}

/**
 * A scene with no Godot file behind it. Nodes are described as in the asset format, parents first, and the root may be
 * left out. They take any property that a track or the game gives them.
 *
 *     const asset = createAsset([{ path: 'Body', type: 'Node2D' }, { path: 'Player', type: 'AnimationPlayer' }]);
 */
export function createAsset(nodes: readonly NodeJson[], options: AssetOptions = {}): Asset {
  const root = nodes[0]?.path === '.' ? [] : [{ path: '.', type: 'Node' }];
  return parseAsset({ format: 'animtree', version: FORMAT_VERSION, nodes: [...root, ...nodes] }, options);
}

/** One copy of `createAsset(nodes)`. */
export function createScene(nodes: readonly NodeJson[], options: AssetOptions & InstantiateOptions = {}): Scene {
  return createAsset(nodes, options).instantiate(options);
}
