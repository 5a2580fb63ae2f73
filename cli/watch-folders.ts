import { relative, sep } from 'node:path';
import { watch } from 'chokidar';

export interface FolderChanges {
  /** The absolute paths of the files that were changed, added or removed. */
  paths: ReadonlySet<string>;
  /** Whether a file came or went, which may mend a reference from any other. */
  isStructural: boolean;
}

export interface FolderWatcher {
  close(): Promise<void>;
}

/** Godot saves several files at once, each through a temporary one. */
const QUIET_MILLISECONDS = 80;
const NEVER_READ = /(\.(tmp|d\.ts|json|gd|cs)|~)$/i;

/** Of the hidden folders, only Godot's imported models matter. */
function isIgnored(folder: string, path: string): boolean {
  const way = relative(folder, path).split(sep).join('/');
  if (way.startsWith('.godot')) return !/^\.godot(\/imported(\/[^/]+\.(scn|res))?)?$/.test(way);
  return /(^|\/)(\.[^./]|node_modules$)/.test(way) || NEVER_READ.test(way);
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

  const watchers = Array.from(new Set(folders), (folder) =>
    watch(folder, { ignoreInitial: true, followSymlinks: false, ignored: (path) => isIgnored(folder, path) })
      .on('error', onError)
      .on('all', (event, path) => {
        pending.paths.add(path);
        pending.isStructural ||= event !== 'change';
        clearTimeout(timer);
        timer = setTimeout(flush, QUIET_MILLISECONDS);
      }),
  );
  await Promise.all(watchers.map((watcher) => new Promise<void>((ready) => watcher.once('ready', ready))));
  return {
    async close() {
      clearTimeout(timer);
      await Promise.all([running, ...watchers.map((watcher) => watcher.close())]);
    },
  };
}
