import { fail } from '../base/errors.ts';
import { warnOnConsole } from '../base/printable.ts';
import type { Animation } from '../clip/animation.ts';
import { AnimationLibrary } from '../clip/library.ts';
import type { GraphJson } from '../format/graph-schema.ts';
import type { AssetJson } from '../format/schema.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { SceneTemplate } from '../nodes/template.ts';
import type { AnimationNode } from '../tree/animation-node.ts';
import type { Resource, Value } from '../values/value.ts';
import { type Connection, loadConnection } from './connections.ts';
import { loadClip } from './load-clip.ts';
import { loadNodes } from './load-nodes.ts';
import {
  type CustomNodeFactory,
  type GraphLoader,
  type LoadContext,
  type Loaders,
  type MixerFactory,
  mixerTypeOf,
} from './loaders/loader.ts';
import { type InstantiateOptions, Scene } from './scene.ts';
import { type JsonPlace, loadTable, lookUp, reject, ValueLoader } from './value-loader.ts';

export interface AssetOptions {
  /** Hears once of each thing that cannot be played. By default it goes to `console.warn`. */
  onWarning?: (message: string) => void;
  /** Turns the relative URL of a picture or sound into the one to load. */
  resolveUrl?: (url: string) => string;
  /** The game's counterparts of scripted graph nodes, by the script's path, as in `res://wobble.gd`. */
  customNodes?: Readonly<Record<string, CustomNodeFactory>>;
}

function unlinked(type: string, place: JsonPlace): never {
  return reject(place, `no loader was given for "${type}". Convert the scene again.`);
}

/** A converted scene, clip, library or graph. It is compiled once, and shared by every copy. */
export class Asset {
  /** The file that was converted, as in `res://player.tscn`. */
  declare readonly source: string;
  /** Pictures, sounds, shapes and so on, by their Godot paths. */
  declare readonly resources: ReadonlyMap<string, Resource>;
  /** The version of Godot that last saved the project, as in `4.6`, where that is known. */
  declare readonly engine: string | undefined;
  /** The project's settings that change what is seen, by Godot's names. Those at their default are left out. */
  declare readonly settings: ReadonlyMap<string, Value>;
  /** @internal The project's `default_texture_filter`. */
  declare readonly textureFilter: number;
  /** @internal */
  declare readonly template: SceneTemplate;
  /** @internal */
  readonly mixers: Map<NodeData, MixerFactory> = new Map();
  /** @internal */
  declare readonly connections: readonly Connection[];
  /** @internal */
  declare readonly loader: ValueLoader;
  readonly #clips: ReadonlyMap<string, Animation>;
  readonly #libraries: ReadonlyMap<string, AnimationLibrary>;
  readonly #graphs: ReadonlyMap<string, AnimationNode>;
  #copies = 0;

  /** @internal */
  constructor(
    json: AssetJson,
    loaders: Loaders,
    { onWarning, resolveUrl = (url) => url, customNodes = {} }: AssetOptions,
  ) {
    const { source = '', nodes = [], connections = [] } = json;
    if (json.shared) reject(['shared'], 'join that file with withShared() first.');
    const loader = new ValueLoader(json, resolveUrl);
    const warn = onWarning ?? ((message) => warnOnConsole(source ? `${source}: ${message}` : message));
    this.source = source;
    this.loader = loader;
    this.resources = loader.resources;
    this.textureFilter = json.textureFilter ?? 1;
    this.engine = json.engine;
    this.settings = loadTable(json.settings, (value, name) => loader.value(value, ['settings', name]));
    this.template = new SceneTemplate(loadNodes(nodes, loader), json.name ?? nodes[0]?.type, this.settings, warn);
    loaders.Kernel?.(this.template);
    this.#clips = loadTable(json.clips, (clip, key) => loadClip(clip, loader, ['clips', key]));
    this.#libraries = loadTable(json.libraries, (names, key) => {
      const clips = loadTable(names, (clip, name) => lookUp(this.#clips, clip, ['libraries', key, name]));
      return new AnimationLibrary(Object.fromEntries(clips));
    });
    const context: LoadContext = {
      values: loader,
      libraries: this.#libraries,
      customNodes,
      graph: (key, place) => lookUp(this.#graphs, key, place),
      loadGraph: (graph, place) =>
        ((loaders[graph.type] as GraphLoader<GraphJson['type']>) ?? unlinked(graph.type, place))(graph, context, place),
      warn: (message) => this.template.warn(message),
    };
    this.#graphs = loadTable(json.graphs, (graph, key) => context.loadGraph(graph, ['graphs', key]));
    for (const node of this.template.nodes) {
      const place = ['nodes', node.index];
      const type = mixerTypeOf(nodes[node.index]);
      if (type) this.mixers.set(node, (loaders[type] ?? unlinked(type, place))(nodes[node.index], context, place));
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
