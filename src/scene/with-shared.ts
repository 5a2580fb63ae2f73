/** Assets that `animtree convert --share` wrote, whose common clips, resources and classes lie in one more file. */
import type { ClipJson } from '../format/clip-schema.ts';
import type { AssetJson, ResourceJson, SharedTable } from '../format/schema.ts';
import { bakeOnce } from '../mixer/bake-once.ts';
import { type KeyLists, sharedKeys } from './load-clip.ts';
import { reject } from './value-loader.ts';

const ABSOLUTE_URL = /^([a-z][a-z\d+.-]*:|\/)/i;

function holdsResource(json: unknown): boolean {
  if (typeof json !== 'object' || !json) return false;
  return 'resource' in json || 'stream' in json || Object.values(json).some(holdsResource);
}

function loadingOnce(): (load: () => KeyLists) => KeyLists {
  let lists: KeyLists | undefined;
  return (load) => {
    if (lists) return lists;
    lists = load();
    bakeOnce(lists.values);
    return lists;
  };
}

/** Each asset has resources of its own, so keys that refer to one are loaded for each. */
function shareKeys(clip: ClipJson): ClipJson {
  // Nothing has been validated yet. A malformed clip is left for `parseAsset` to report.
  for (const track of Array.isArray(clip?.tracks) ? clip.tracks : []) {
    if (typeof track?.type !== 'string' || sharedKeys.has(track)) continue;
    if (track.type.endsWith('_3d') || !holdsResource(track.values)) sharedKeys.set(track, loadingOnce());
  }
  return clip;
}

/**
 * Joins an asset's JSON with that of its shared file, whose URL is `json.shared.url`. Give every asset the same parsed
 * object: a clip's keys are then loaded and compiled once for all of them. `Assets.load` does this by itself.
 *
 *     const level = parseAsset(withShared(levelJson, sharedJson));
 */
export function withShared(json: unknown, sharedJson: unknown): AssetJson {
  const { shared, ...own } = Object(json) as AssetJson;
  if (!shared) return json as AssetJson;
  const file = Object(sharedJson) as AssetJson;

  function take<Entry>(name: SharedTable, table: Record<string, Entry> = {}, adapt = (entry: Entry) => entry) {
    const keys = shared?.[name];
    if (!Array.isArray(keys)) reject(['shared', name], 'must be a list of keys.');
    const entries = keys.map((key, i): [string, Entry] => {
      if (Object.hasOwn(Object(table), key)) return [key, adapt(table[key])];
      return reject(['shared', name, i], `refers to "${key}", which the shared file lacks.`);
    });
    return Object.fromEntries(entries);
  }

  const folder = String(shared.url).replace(/[^/]*$/, '');
  const fromAsset = (resource: ResourceJson): ResourceJson =>
    resource?.url && !ABSOLUTE_URL.test(resource.url) ? { ...resource, url: folder + resource.url } : resource;
  return {
    ...own,
    clips: { ...take('clips', file.clips, shareKeys), ...own.clips },
    resources: { ...take('resources', file.resources, fromAsset), ...own.resources },
    classes: { ...take('classes', file.classes), ...own.classes },
  };
}
