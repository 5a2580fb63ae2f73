import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { isBinary } from '../../importers/binary/read-binary.ts';
import { diskFiles } from '../../importers/disk.ts';
import { formatPlace } from '../../importers/errors.ts';
import { convert, convertIfAnimated, ImportError, LIMITS, Project, type ProjectFiles } from '../../importers/index.ts';
import { endingOf, MODEL_ENDINGS, projectPath, RES, relativeUrl, SCENE_ENDINGS } from '../../importers/paths.ts';
import { excerpt } from '../excerpt.ts';
import type { ChangeEvent, SceneEntry, SceneReply } from './protocol.ts';

interface Survey {
  entry: SceneEntry | undefined;
  /** Absent if they are not known, so that any change may matter. */
  dependencies?: string[];
}

export function isScene(path: string): boolean {
  return SCENE_ENDINGS.has(endingOf(path)) || MODEL_ENDINGS.has(endingOf(path));
}

/** All that the preview gives out of a project: its scenes, converted, and the pictures and sounds that those use. */
export class Library {
  readonly #folder: string;
  readonly #start: string | undefined;
  readonly #files: ProjectFiles;
  readonly #media = new Set<string>();
  readonly #surveys = new Map<string, Survey>();
  #project: Project;
  #listing: Promise<SceneEntry[]> | undefined;

  constructor(folder: string, start: string | undefined) {
    this.#folder = folder;
    this.#start = start;
    this.#files = diskFiles(folder);
    this.#project = new Project(this.#files);
  }

  forget({ paths }: ChangeEvent): void {
    this.#project = new Project(this.#files);
    this.#listing = undefined;
    for (const [path, { entry, dependencies }] of this.#surveys) {
      const isStale = dependencies?.some((other) => paths.includes(other)) ?? (!!entry || paths.some(isScene));
      if (isStale) this.#surveys.delete(path);
    }
  }

  /** The scenes in which something is animated. */
  list(): Promise<SceneEntry[]> {
    this.#listing ??= this.#surveyAll();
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
      for (const file of media) this.#media.add(file);
      return {
        asset,
        warnings: warnings.map((warning) => `${formatPlace(warning)}: ${warning.message}`),
        notes: notes.map(({ message, nodes }) => `${message} (${nodes.join(', ')}).`),
        dependencies,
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

  async #surveyAll(): Promise<SceneEntry[]> {
    const project = this.#project;
    const entries: SceneEntry[] = [];
    for (const path of project.paths().filter((file) => SCENE_ENDINGS.has(endingOf(file)) || file === this.#start)) {
      const survey = this.#surveys.get(path) ?? (await this.#survey(project, path));
      if (project !== this.#project) return this.list();
      this.#surveys.set(path, survey);
      if (survey.entry) entries.push(survey.entry);
    }
    return entries;
  }

  async #survey(project: Project, path: string): Promise<Survey> {
    // A large project takes a while, and the page should not wait for it.
    await breathe();
    try {
      const conversion = convertIfAnimated(project, RES + path);
      if (!conversion) return { entry: undefined };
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
