import { type Stats, statSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';

export interface FolderChanges {
  /** The absolute paths of the files that were changed, added or removed. */
  paths: ReadonlySet<string>;
  /** Whether a file came or went, which may mend a reference from any other. */
  isStructural: boolean;
}

export interface FolderWatcher {
  close(): Promise<void>;
}

interface WatchListener {
  changed(path: string, isStructural: boolean): void;
  failed(error: unknown): void;
}

/** Godot saves several files at once, each through a temporary one. */
const QUIET_MILLISECONDS = 80;
const NEVER_READ = /(\.(tmp|d\.ts|anim\.js|json|gd|cs)|~)$/i;

/** Of the hidden folders, only some of what Godot has imported matters. */
function isIgnored(folder: string, path: string): boolean {
  const way = relative(folder, path).split(sep).join('/');
  if (way.startsWith('.godot')) return !/^\.godot(\/imported(\/[^/]+\.(scn|res|ctex))?)?$/.test(way);
  return /(^|\/)(\.[^./]|node_modules$)/.test(way) || NEVER_READ.test(way);
}

function versionOf(stats: Stats | undefined): string {
  return `${stats?.ino} ${stats?.mtimeMs} ${stats?.size}`;
}

/**
 * Watches one project. The system watches a folder itself and not its name, so chokidar hears no more of one that is
 * removed and made again at once, as a git checkout does. Whenever a folder appears, this therefore starts afresh, and
 * reports how the files differ from what it knew.
 */
class ProjectWatcher {
  readonly #folder: string;
  readonly #listener: WatchListener;
  #versions: Map<string, string> | undefined;
  #watcher: FSWatcher | undefined;
  #starting: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(folder: string, listener: WatchListener) {
    this.#folder = folder;
    this.#listener = listener;
  }

  start(): Promise<void> {
    this.#starting = this.#starting.then(() => (this.#isClosed ? undefined : this.#scan()));
    return this.#starting;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#starting;
    await this.#watcher?.close();
  }

  async #scan(): Promise<void> {
    await this.#watcher?.close();
    const found = new Map<string, string>();
    const ignored = (path: string): boolean => isIgnored(this.#folder, path);
    const watcher = watch(this.#folder, { alwaysStat: true, followSymlinks: false, ignored })
      .on('error', this.#listener.failed)
      .on('raw', (event, name, details) => {
        if (event === 'rename') this.#noteRename((details as { watchedPath: string }).watchedPath, name);
      })
      .on('all', (event, path, stats) => {
        if (event === 'add' || event === 'change') found.set(path, versionOf(stats));
        else found.delete(path);
        if (this.#versions === found) this.#listener.changed(path, event !== 'change');
      });
    this.#watcher = watcher;
    await new Promise<void>((ready) => watcher.once('ready', ready));
    const known = this.#versions ?? found;
    this.#versions = found;
    for (const path of new Set([...known.keys(), ...found.keys()])) {
      if (known.get(path) !== found.get(path)) this.#listener.changed(path, known.has(path) !== found.has(path));
    }
  }

  /** The name is of an entry of the watched path, or of that path itself. */
  #noteRename(watched: string, name: string | null): void {
    const path = name === basename(watched) ? watched : join(watched, name ?? '');
    if (this.#isClosed || isIgnored(this.#folder, path) || !isFolder(path)) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.start().catch(this.#listener.failed), QUIET_MILLISECONDS);
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Watches Godot projects, and resolves once it does. The listener hears of each burst of changes, one at a time. */
export async function watchFolders(
  folders: Iterable<string>,
  listener: (changes: FolderChanges) => unknown,
  onError: (error: unknown) => void,
): Promise<FolderWatcher> {
  let pending = { paths: new Set<string>(), isStructural: false };
  let timer: NodeJS.Timeout | undefined;
  let running: Promise<unknown> = Promise.resolve();

  function flush(): void {
    const changes = pending;
    pending = { paths: new Set(), isStructural: false };
    running = running.then(() => listener(changes)).catch(onError);
  }

  function changed(path: string, isStructural: boolean): void {
    pending.paths.add(path);
    pending.isStructural ||= isStructural;
    clearTimeout(timer);
    timer = setTimeout(flush, QUIET_MILLISECONDS);
  }

  const watchers = Array.from(new Set(folders), (folder) => new ProjectWatcher(folder, { changed, failed: onError }));
  await Promise.all(watchers.map((watcher) => watcher.start()));
  return {
    async close() {
      await Promise.all(watchers.map((watcher) => watcher.close()));
      clearTimeout(timer);
      await running;
    },
  };
}
