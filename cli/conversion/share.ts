/** Carries out `--share`: what several assets of a run have in common moves to one file. */
import { createHash } from 'node:crypto';
import { dirname, join, parse, posix } from 'node:path';
import { pathFrom } from '../../importers/disk.ts';
import { relativeUrl } from '../../importers/paths.ts';
import type { AssetJson, ResourceJson, SharedTable } from '../../src/format/schema.ts';
import { hashedName } from '../added-files.ts';
import { commonFolder } from './plan.ts';

const TABLES: readonly SharedTable[] = ['clips', 'resources', 'classes'];

export type SharedJson = Pick<AssetJson, SharedTable> & { format: 'animtree-shared' };

export interface SharedFile {
  /** Its name has a hash of its content, so an asset can never be joined with the file of another run. */
  path: string;
  json: SharedJson;
  /** What is left of each asset that takes something from it, by the asset's path. */
  remainders: Map<string, AssetJson>;
}

/** An entry of one asset's table, as the shared file would have it. */
interface TableEntry {
  table: SharedTable;
  key: string;
  json: object;
  /** Tells apart the contents that one key has in different assets. */
  digest: string;
}

const idOf = ({ table, key }: Pick<TableEntry, 'table' | 'key'>): string => `${table} ${key}`;

function urlFrom(folder: string, path: string): string {
  const { root } = parse(path);
  return relativeUrl(pathFrom(root, folder), pathFrom(root, path));
}

function entriesOf(asset: AssetJson, assetPath: string, folder: string): TableEntry[] {
  const rebased = (json: ResourceJson): ResourceJson => {
    if (!json.url || json.url.startsWith('data:')) return json;
    return { ...json, url: posix.join(urlFrom(folder, assetPath), '..', json.url) };
  };
  return TABLES.flatMap((table) =>
    Object.entries<object>(asset[table] ?? {}).map(([key, own]) => {
      const json = table === 'resources' ? rebased(own as ResourceJson) : own;
      return { table, key, json, digest: createHash('sha256').update(JSON.stringify(json)).digest('base64') };
    }),
  );
}

/** For each key, the content that most assets have under it, if that is at least two. */
function commonDigests(entries: TableEntry[]): Map<string, string> {
  const counts = new Map<string, number>();
  const common = new Map<string, string>();
  for (const entry of entries) {
    const id = idOf(entry);
    const count = (counts.get(entry.digest + id) ?? 0) + 1;
    counts.set(entry.digest + id, count);
    if (count > (counts.get(common.get(id) + id) ?? 1)) common.set(id, entry.digest);
  }
  return common;
}

function tablesOf(entries: Iterable<TableEntry>): Pick<AssetJson, SharedTable> {
  const all = [...entries];
  const rows = (name: SharedTable) => all.filter(({ table }) => table === name).map(({ key, json }) => [key, json]);
  return Object.fromEntries(TABLES.map((name) => [name, Object.fromEntries(rows(name))]));
}

function remainderOf(asset: AssetJson, taken: TableEntry[], url: string): AssetJson {
  const remainder = { ...asset, shared: { url, clips: [], resources: [], classes: [] } } satisfies AssetJson;
  for (const name of TABLES) {
    const keys = new Set(taken.filter(({ table }) => table === name).map(({ key }) => key));
    const left = Object.entries<object>(asset[name] ?? {}).filter(([key]) => !keys.has(key));
    Object.assign(remainder, { [name]: left.length > 0 ? Object.fromEntries(left) : undefined });
    Object.assign(remainder.shared, { [name]: [...keys] });
  }
  return remainder;
}

/** `assets` is by the path that each will have. Gives `undefined` if they have nothing in common. */
export function findShared(assets: ReadonlyMap<string, AssetJson>): SharedFile | undefined {
  if (assets.size < 2) return undefined;
  const folder = Array.from(assets.keys(), (path) => dirname(path)).reduce(commonFolder);
  const all = Array.from(assets, ([path, asset]) => ({ path, asset, entries: entriesOf(asset, path, folder) }));
  const common = commonDigests(all.flatMap(({ entries }) => entries));
  if (common.size === 0) return undefined;

  const isCommon = (entry: TableEntry): boolean => common.get(idOf(entry)) === entry.digest;
  const unique = new Map(all.flatMap(({ entries }) => entries.filter(isCommon).map((entry) => [idOf(entry), entry])));
  const json: SharedJson = { format: 'animtree-shared', ...tablesOf(unique.values()) };
  const sharedPath = join(folder, hashedName('shared.json', JSON.stringify(json)));
  const remainders = new Map<string, AssetJson>();
  for (const { path, asset, entries } of all) {
    const taken = entries.filter(isCommon);
    if (taken.length > 0) remainders.set(path, remainderOf(asset, taken, urlFrom(dirname(path), sharedPath)));
  }
  return { path: sharedPath, json, remainders };
}
