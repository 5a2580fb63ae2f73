import { type AssetJson, FORMAT_VERSION } from '../../src/format/schema.ts';
import { describeClasses, isA } from '../classes.ts';
import { formatPlace, ImportError, type Place } from '../errors.ts';
import { areUnfiltered } from '../godot3/texture-flags.ts';
import { upgradeGodot3Scene } from '../godot3/upgrade-scene.ts';
import { Loader, mainResource } from '../loader.ts';
import { RES } from '../paths.ts';
import type { Project } from '../project.ts';
import type { ResourceFile } from '../resource.ts';
import { type ResolvedScene, resolveScene } from '../scene-tree.ts';
import { addSceneTiles } from '../tiles/scene-tiles.ts';
import { addAliases } from './aliases.ts';
import { addClip, addLibrary } from './clip.ts';
import { Context } from './context.ts';
import { placeControls } from './controls.ts';
import { Fields } from './fields.ts';
import { addGraph } from './graph.ts';
import { defined, table, unlessEmpty } from './json.ts';
import { copyLocalResources } from './local-resources.ts';
import type { MediaUrls } from './media-files.ts';
import { convertScene } from './nodes.ts';
import { findNotes, type Note } from './notes.ts';
import { addResources } from './resources.ts';
import { convertSettings, engineVersion } from './settings.ts';

export type ConvertOptions = MediaUrls;

/** Something that is missing, or that will not play as it does in Godot. */
export interface Warning extends Place {
  message: string;
}

/** Paths are from the project's folder, without `res://`. */
export interface Conversion {
  asset: AssetJson;
  warnings: Warning[];
  notes: Note[];
  /** The pictures and sounds that the asset has URLs for. */
  media: string[];
  /** Every file that was read or looked for. A watcher converts again when one of them changes. */
  dependencies: string[];
}

const [NEAREST_FILTER, LINEAR_FILTER] = [0, 1];

function addResource(file: ResourceFile, context: Context): void {
  const resource = mainResource(file);
  if (resource.type === 'Animation') addClip(resource, context);
  else if (resource.type === 'AnimationLibrary') addLibrary(resource, context);
  else if (!isA(resource.type, 'AnimationNode') || !addGraph(resource, context)) {
    throw new ImportError(resource.place, `this ${resource.type} is not a scene, a clip, a library or a graph.`);
  }
}

/** A missing model may well have had a player. */
function hasAnimation({ root }: ResolvedScene): boolean {
  const nodes = [root];
  for (const { type, missingScene, children } of nodes) {
    if (missingScene?.type || isA(type ?? '', 'AnimationMixer', 'AnimatedSprite2D', 'AnimatedSprite3D')) return true;
    for (const child of children) nodes.push(child);
  }
  return false;
}

function textureFilter(file: ResourceFile, media: Set<string>, loader: Loader): number | undefined {
  if (file.engine === 3 && areUnfiltered(media, loader)) return NEAREST_FILTER;
  const settings = { properties: loader.settings('project.godot'), place: { file: `${RES}project.godot` } };
  const fields = new Fields(settings, loader.warn);
  return fields.choice('rendering/textures/canvas_textures/default_texture_filter', 4, LINEAR_FILTER);
}

/** The conversion of one file, from opening it to its result. */
class Converter {
  readonly #warnings = new Map<string, Warning>();
  readonly #loader: Loader;
  readonly #file: ResourceFile;
  readonly #scene: ResolvedScene | undefined;

  constructor(project: Project, path: string) {
    this.#loader = new Loader(project, (place, message) => {
      this.#warnings.set(`${formatPlace(place)} ${message}`, defined({ ...place, message }));
    });
    this.#file = this.#loader.source(path);
    this.#scene = this.#file.scene && resolveScene(this.#file, this.#loader);
  }

  get isAnimated(): boolean {
    if (this.#scene) return hasAnimation(this.#scene);
    return isA(this.#file.main.type, 'Animation', 'AnimationLibrary', 'AnimationRootNode');
  }

  run(options: ConvertOptions): Conversion {
    const source = this.#file.path;
    const context = new Context(this.#loader, source, options);
    if (this.#scene) addSceneTiles(this.#scene, context);
    if (this.#scene) upgradeGodot3Scene(this.#scene, context);
    const { nodes = [], connections = [], sceneRoots } = this.#scene ? convertScene(this.#scene, context) : {};
    if (!this.#scene) addResource(this.#file, context);
    placeControls(nodes, this.#loader, this.#file.engine);
    addAliases(nodes, context.clips.values());
    addResources(context);
    if (sceneRoots) copyLocalResources(nodes, sceneRoots, context);
    const settings = this.#scene && convertSettings(context, this.#file.engine);
    const asset = defined<AssetJson>({
      format: 'animtree',
      version: FORMAT_VERSION,
      source,
      name: this.#scene?.root.name,
      engine: engineVersion(context),
      settings,
      textureFilter: textureFilter(this.#file, context.media.copied, this.#loader),
      nodes: unlessEmpty(nodes),
      connections: unlessEmpty(connections),
      graphs: table(context.graphs),
      libraries: table(context.libraries),
      clips: table(context.clips),
      resources: table(context.resources),
      classes: table(describeClasses([...nodes, ...context.resources.values()].map(({ type }) => type))),
    });
    return {
      asset,
      warnings: [...this.#warnings.values()],
      notes: findNotes(asset),
      media: [...context.media.copied].sort(),
      dependencies: [...this.#loader.dependencies].sort(),
    };
  }
}

/**
 * Converts a scene, a model, a clip, a library or a graph. Throws an ImportError if it, or a file that its
 * animation needs, is broken.
 *
 *     const { asset, warnings } = convert(new Project(files), 'res://player/player.tscn');
 */
export function convert(project: Project, path: string, options: ConvertOptions = {}): Conversion {
  return new Converter(project, path).run(options);
}

/** As `convert`, but gives `undefined` for a file in which nothing is animated. For going through a whole project. */
export function convertIfAnimated(
  project: Project,
  path: string,
  options: ConvertOptions = {},
): Conversion | undefined {
  const converter = new Converter(project, path);
  return converter.isAnimated ? converter.run(options) : undefined;
}
