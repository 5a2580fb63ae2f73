import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Plugin, ResolvedConfig, ViteDevServer } from 'vite';
import { formatPlace } from '../../importers/errors.ts';
import { compactKeys, ImportError } from '../../importers/index.ts';
import { convertFile, findProjectFolder } from '../../importers/node.ts';
import { endingOf, isConvertible, isNative } from '../../importers/paths.ts';
import { AddedFiles } from '../added-files.ts';
import { writeDeclarations } from '../declarations.ts';
import { fileOf, locatedError } from './errors.ts';
import { viteModule } from './module.ts';

export interface AnimtreeOptions {
  /** The folder that `res://` stands for. By default the nearest above each file with a `project.godot`. */
  project?: string;
  /** Writes `hero.tscn.d.ts` beside each imported file, so that its names are checked. */
  types?: boolean;
  /** Makes a file's warnings an error. */
  strict?: boolean;
  /** Rounds dense 3D keys to less than half their size, as `animtree convert --compact` does. */
  compact?: boolean;
}

/** What the last conversion of a module read. One that failed or had warnings may be mended by any new file. */
interface LoadedModule {
  projectFolder: string;
  dependencies: Set<string>;
  isFaulty: boolean;
}

const slashed = (path: string): string => path.replaceAll('\\', '/');

/** The file behind a module of ours. A model is Vite's own asset unless `?animtree` follows it. */
function sourceOf(id: string): string | undefined {
  const [file, query = ''] = id.split('?');
  const flags = new URLSearchParams(query);
  if (!isConvertible(file) || file.startsWith('\0') || ['url', 'raw', 'inline'].some((flag) => flags.has(flag)))
    return undefined;
  // `.res` is also ReScript's ending.
  const isPlainlyOurs = isNative(file) && (endingOf(file) !== 'res' || findProjectFolder(dirname(file)));
  return isPlainlyOurs || flags.has('animtree') ? file : undefined;
}

/**
 * Lets a game import Godot's files, as in `import hero from './hero.tscn'`.
 *
 *     export default defineConfig({ plugins: [animtree()] });
 */
export default function animtree({
  project,
  types = false,
  strict = false,
  compact = false,
}: AnimtreeOptions = {}): Plugin {
  const loaded = new Map<string, LoadedModule>();
  let config: ResolvedConfig;
  let server: ViteDevServer | undefined;

  return {
    name: 'animtree',
    enforce: 'pre',

    configResolved(resolved) {
      config = resolved;
    },

    configureServer(started) {
      server = started;
    },

    // A Godot project outside the game's folder cannot find the package from where it lies.
    resolveId(source, importer) {
      if (source !== 'animtree/link' || !importer || !sourceOf(importer)) return undefined;
      return this.resolve(source, slashed(join(config.root, 'index.html')));
    },

    async load(id) {
      const file = sourceOf(id);
      if (!file) return undefined;
      const projectFolder = project
        ? resolve(config.root, project)
        : (findProjectFolder(dirname(file)) ?? dirname(file));
      const remember = (paths: string[], isFaulty: boolean): void => {
        loaded.set(id, { projectFolder: slashed(projectFolder), dependencies: new Set(paths.map(slashed)), isFaulty });
        if (server) server.watcher.add([...paths.filter(existsSync), ...(isFaulty ? [projectFolder] : [])]);
        else for (const path of paths.filter(existsSync)) this.addWatchFile(path);
      };
      try {
        const added = new AddedFiles(join(config.cacheDir, 'animtree'));
        const { asset, warnings, dependencies } = await convertFile(file, {
          projectFolder,
          mediaUrl: (path) => path,
          addedFileUrl: (addedFile) => added.add(addedFile),
        });
        added.write();
        if (compact) compactKeys(asset);
        remember(
          dependencies.map((path) => join(projectFolder, path)),
          warnings.length > 0,
        );
        for (const { message, ...place } of warnings) {
          if (strict) throw new ImportError(place, message);
          this.warn(`${formatPlace({ ...place, file: fileOf(place, projectFolder) })}: ${message}`);
        }
        if (types) writeDeclarations(asset, `${file}.d.ts`, { gameFolder: config.root, isModule: true });
        return {
          code: viteModule(asset, (path) => slashed(resolve(projectFolder, path))),
          map: { mappings: '' },
          moduleType: 'js',
        };
      } catch (error) {
        if (!(error instanceof ImportError)) throw error;
        remember([...(loaded.get(id)?.dependencies ?? []), fileOf(error.place, projectFolder)], true);
        return this.error(locatedError(error, projectFolder));
      }
    },

    hotUpdate({ type, file, modules }) {
      const affected = [...loaded].filter(
        ([, { projectFolder, dependencies, isFaulty }]) =>
          dependencies.has(file) ||
          (isFaulty && type === 'create' && file.startsWith(projectFolder) && !/\.(tmp|ts)$/.test(file)),
      );
      if (affected.length === 0) return undefined;
      return [
        ...new Set([...modules, ...affected.flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? [])]),
      ];
    },
  };
}
