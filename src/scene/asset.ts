import { fail } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import { AnimationLibrary } from '../clip/library.ts';
import { type AssetJson, FORMAT_VERSION, type NodeJson } from '../format/schema.ts';
import { validateAsset } from '../format/validate.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { Blueprint } from '../nodes/stage.ts';
import type { Resource } from '../values/value.ts';
import { type Connection, loadConnection } from './connections.ts';
import { loadClip } from './load-clip.ts';
import { loadMixer, type MixerFactory } from './load-mixers.ts';
import { loadNodes } from './load-nodes.ts';
import { loadTable, lookUp, reject, ValueLoader } from './loader.ts';
import { type InstantiateOptions, Scene } from './scene.ts';

export interface AssetOptions {
  /** Hears once of each thing that cannot be played. By default it goes to `console.warn`. */
  onWarning?: (message: string) => void;
  /** Turns the relative URL of a picture or sound into the one to load. */
  resolveUrl?: (url: string) => string;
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
  readonly blueprint: Blueprint;
  /** @internal */
  readonly mixers: Map<NodeData, MixerFactory> = new Map();
  /** @internal */
  readonly connections: readonly Connection[];
  readonly #clips: ReadonlyMap<string, Animation>;
  readonly #libraries: ReadonlyMap<string, AnimationLibrary>;

  /** @internal */
  constructor(json: AssetJson, { onWarning, resolveUrl = (url) => url }: AssetOptions) {
    const { source = '', nodes = [], connections = [] } = json;
    const loader = new ValueLoader(json, resolveUrl);
    const warn = onWarning ?? ((message) => console.warn(`animtree: ${source && `${source}: `}${message}`));
    this.source = source;
    this.resources = loader.resources;
    this.textureFilter = json.textureFilter ?? 1;
    this.blueprint = new Blueprint(loadNodes(nodes, loader), warn);
    this.#clips = loadTable(json.clips, (clip, key) => loadClip(clip, loader, ['clips', key]));
    this.#libraries = loadTable(json.libraries, (names, key) => {
      const clips = loadTable(names, (clip, name) => lookUp(this.#clips, clip, ['libraries', key, name]));
      return new AnimationLibrary(Object.fromEntries(clips));
    });
    for (const node of this.blueprint.nodes) {
      const mixer = loadMixer(nodes[node.index], { libraries: this.#libraries }, ['nodes', node.index]);
      if (mixer) this.mixers.set(node, mixer);
    }
    this.connections = connections.map((connection, i) =>
      loadConnection(connection, this.blueprint.nodes[0] ?? reject(['nodes'], 'is empty.'), loader, ['connections', i]),
    );
  }

  /** What has been found unplayable so far. */
  get warnings(): string[] {
    return [...this.blueprint.warnings];
  }

  /** The clip, for an asset that was converted from one. */
  get clip(): Animation {
    return this.#lone(this.#clips, 'an Animation');
  }

  /** The library, for an asset that was converted from one. Give it to `addAnimationLibrary`. */
  get library(): AnimationLibrary {
    return this.#lone(this.#libraries, 'an AnimationLibrary');
  }

  /** Makes a copy of the scene, and starts its autoplay. */
  instantiate(options: InstantiateOptions = {}): Scene {
    if (this.blueprint.nodes.length === 0) fail(`"${this.source}" is not a scene.`);
    return new Scene(this, options);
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
  return new Asset({ format: 'animtree', version: FORMAT_VERSION, nodes: [...root, ...nodes] }, options);
}

/** One copy of `createAsset(nodes)`. */
export function createScene(nodes: readonly NodeJson[], options: AssetOptions & InstantiateOptions = {}): Scene {
  return createAsset(nodes, options).instantiate(options);
}
