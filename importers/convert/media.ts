/** Pictures and sounds: the files that an asset points to and does not hold. */
import type { Loader } from '../loader.ts';
import { endingOf, folderOf, joinPath } from '../paths.ts';
import { int, type StoredProperties } from '../resource.ts';
import { asFlag, asNumber } from '../variant.ts';

/** What a file's import settings change about it, as properties of its resource. */
export function importedProperties(path: string, loader: Loader): StoredProperties {
  const settings = loader.settings(`${path}.import`);
  const number = (name: string): number | undefined => asNumber(settings.get(`params/${name}`));
  const properties: StoredProperties = new Map();
  const [scale = 1, loopOffset, wavLoop = 0] = ['svg/scale', 'loop_offset', 'edit/loop_mode'].map(number);
  if (endingOf(path) === 'svg' && scale !== 1) properties.set('scale', scale);
  if (asFlag(settings.get('params/loop'))) properties.set('loop', true);
  if (properties.has('loop') && loopOffset) properties.set('loop_offset', loopOffset);
  // The importer counts from "detect", then "disabled", and the stream from "disabled".
  if (wavLoop > 1) {
    properties.set('loop_mode', int(wavLoop - 1));
    properties.set('loop_begin', int(number('edit/loop_begin') ?? 0));
    properties.set('loop_end', int(number('edit/loop_end') ?? -1));
  }
  if (number('edit/loop')) properties.set('loop_mode', int(1));
  return properties;
}

/** A texture that was made unique in the editor names only its imported copy, as `hero.png-<hash>.ctex`. */
export function sourceOfImported(copy: string, loader: Loader): string | undefined {
  const [, name, hash] = /([^/]+)-([\da-f]{32})\.[^/]+$/.exec(copy.slice(-400)) ?? [];
  const { project } = loader;
  const candidates = project.paths().filter((path) => path === joinPath(folderOf(path), name));
  const importedThere = candidates.find((path) => project.head(`${path}.import`).includes(hash));
  return importedThere ?? (candidates.length === 1 ? candidates[0] : undefined);
}

/** Godot 3 filters each picture as its import says, where Godot 4 has one setting for the project. */
export function areUnfiltered(media: Iterable<string>, loader: Loader): boolean {
  const flags = [...media].map((path) => asFlag(loader.settings(`${path}.import`).get('params/flags/filter')));
  return flags.includes(false) && !flags.includes(true);
}
