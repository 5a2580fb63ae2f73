import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isBinary } from '../../importers/binary/read-binary.ts';
import { diskFiles } from '../../importers/disk.ts';
import { formatPlace } from '../../importers/errors.ts';
import { convert, convertIfAnimated, ImportError, LIMITS, Project, type ProjectFiles } from '../../importers/index.ts';
import { endingOf, MODEL_ENDINGS, projectPath, RES, relativeUrl, SCENE_ENDINGS } from '../../importers/paths.ts';
import { excerpt } from '../excerpt.ts';
import { findModels } from './models.ts';
import type { ChangeEvent, ModelEntry, SceneEntry, SceneReply } from './protocol.ts';

interface SceneSummary {
  entry: SceneEntry;
  /** Absent if they are not known, so that any change may matter. */
  dependencies?: string[];
}

export function isScene(path: string): boolean {
  return SCENE_ENDINGS.has(endingOf(path)) || MODEL_ENDINGS.has(endingOf(path));
}

/** All that the preview gives out of a project: its scenes, converted, and the pictures, sounds and models that those use. */
export class ProjectScenes {
  readonly #folder: string;
  readonly #start: string | undefined;
  readonly #files: ProjectFiles;
  readonly #media = new Set<string>();
  readonly #summaries = new Map<string, SceneSummary>();
  readonly #hasThree: boolean;
  #project: Project;
  #listing: Promise<SceneEntry[]> | undefined;

  constructor(folder: string, start: string | undefined, hasThree: boolean) {
    this.#hasThree = hasThree;
    this.#folder = folder;
    this.#start = start;
    this.#files = diskFiles(folder);
    this.#project = new Project(this.#files);
  }

  forget({ paths }: ChangeEvent): void {
    this.#project = new Project(this.#files);
    this.#listing = undefined;
    for (const [path, { entry, dependencies }] of this.#summaries) {
      const isStale =
        dependencies?.some((other) => paths.includes(other)) ?? (entry.kind === 'broken' || paths.some(isScene));
      if (isStale) this.#summaries.delete(path);
    }
  }

  list(): Promise<SceneEntry[]> {
    this.#listing ??= this.#summarizeAll();
    return this.#listing;
  }

  async scene(path: string): Promise<SceneReply> {
    const project = new Project(this.#files);
    if (path !== this.#start && !(isScene(path) && project.paths().includes(path))) {
      return { error: `The project has no scene ${RES}${path}.` };
    }
    // The time in the URL makes the page load a picture again once it has been painted over.
    const mediaUrl = (file: string): string =>
      `/media/${Math.round(statSync(join(this.#folder, file)).mtimeMs)}/${relativeUrl('', file)}`;
    try {
      const { asset, warnings, notes, media, dependencies } = convert(project, RES + path, { mediaUrl });
      const is3D = asset.nodes?.some(({ type }) => type === 'MeshInstance3D');
      const found = is3D ? findModels(project, path) : [];
      const drawn = this.#hasThree ? found : [];
      const models = drawn.map(({ companions: _, ...model }): ModelEntry => ({ ...model, url: mediaUrl(model.path) }));
      for (const file of [...media, ...drawn.flatMap((model) => [model.path, ...model.companions])])
        this.#media.add(file);
      return {
        asset,
        warnings: warnings.map((warning) => `${formatPlace(warning)}: ${warning.message}`),
        notes: [
          ...notes.map(({ message, nodes }) => `${message} (${nodes.join(', ')}).`),
          ...(found.length > drawn.length
            ? ['To see the meshes, run `npm install three` and start the preview again.']
            : []),
        ],
        models,
        dependencies: [...dependencies, ...drawn.map((model) => model.path)],
      };
    } catch (error) {
      if (!(error instanceof ImportError)) throw error;
      const bytes = error.place.line
        ? this.#files.read(projectPath(error.place.file) ?? '', LIMITS.fileBytes)
        : undefined;
      return {
        error: error.message,
        excerpt: bytes && !isBinary(bytes) ? excerpt(new TextDecoder().decode(bytes), error.place) : undefined,
      };
    }
  }

  media(path: string): Uint8Array | undefined {
    return this.#media.has(path) ? this.#files.read(path, LIMITS.fileBytes) : undefined;
  }

  async #summarizeAll(): Promise<SceneEntry[]> {
    const project = this.#project;
    const entries: SceneEntry[] = [];
    for (const path of project.paths().filter((file) => SCENE_ENDINGS.has(endingOf(file)) || file === this.#start)) {
      const summary = this.#summaries.get(path) ?? (await this.#summarize(project, path));
      if (project !== this.#project) return this.list();
      this.#summaries.set(path, summary);
      entries.push(summary.entry);
    }
    return entries;
  }

  async #summarize(project: Project, path: string): Promise<SceneSummary> {
    // A large project takes a while, and the page should not wait for it.
    await setImmediate();
    try {
      const conversion = convertIfAnimated(project, RES + path);
      if (!conversion) return { entry: { path, kind: 'still', nodes: 0 } };
      const { nodes = [] } = conversion.asset;
      const kind = nodes.some(({ tree }) => tree?.treeRoot)
        ? 'tree'
        : nodes.some(({ player }) => player)
          ? 'player'
          : 'sprite';
      return { entry: { path, kind, nodes: nodes.length }, dependencies: conversion.dependencies };
    } catch {
      // Opening the scene shows the error.
      return { entry: { path, kind: 'broken', nodes: 0 } };
    }
  }
}
