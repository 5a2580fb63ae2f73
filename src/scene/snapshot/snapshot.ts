import type { Archive } from '../../base/archive.ts';
import type { ValueJson } from '../../format/value-schema.ts';
import { replayWrites } from '../../nodes/accessors.ts';
import { EVER_WRITTEN, NEW_TO_BEHAVIOURS, Store } from '../../nodes/store.ts';
import type { SceneActor } from '../actor.ts';
import type { Scene } from '../scene.ts';
import { reject } from '../value-loader.ts';
import { JsonArchive, type SnapshotSection, valueToJson } from './json-archive.ts';
import { serializeExtras, serializeTree, warnOfOmissions } from './nodes.ts';

const FORMAT = 'animtree-snapshot';
/** Version 2 added the tree's state, and names for what version 1 kept by position. Both are read. */
const VERSION = 2;

/** A scene's whole playback state and animated values, as plain data that survives JSON. Treat it as opaque. */
export interface Snapshot {
  readonly format: 'animtree-snapshot';
  readonly version: number;
  /** A hash of the asset's file name and of its nodes', clips' and graphs' names. */
  readonly asset: string;
  readonly actors: readonly string[];
  /** What has been written. `isNew` is set where no setter has seen the value. */
  readonly values: readonly (readonly [owner: string, property: string, value: ValueJson, isNew: boolean])[];
  readonly state: SnapshotSection;
}

function serializePart(archive: Archive, name: string, part: { serialize(archive: Archive): void }): void {
  archive.open(name);
  part.serialize(archive);
  archive.close();
}

export function serialize(scene: Scene, archive: Archive): void {
  const { asset, mixers, instance, detail } = scene;
  archive.open('mixers');
  for (let i = 0; i < asset.mixers.size; i++) serializePart(archive, mixers[i].node.path, mixers[i]);
  archive.close();
  archive.open('actors');
  for (let i = asset.mixers.size; i < mixers.length; i++) {
    if (archive.has(mixers[i].node.path)) serializePart(archive, mixers[i].node.path, mixers[i]);
    else (mixers[i] as SceneActor).forget();
  }
  archive.close();
  serializeExtras(instance, archive);
  archive.open('detail');
  if (detail && archive.has('counts')) serializePart(archive, 'counts', detail);
  archive.close();
  // This comes last, since freeing a branch disposes the scenes under it, and a refusal could not undo that.
  serializeTree(instance, archive);
}

export function saveToJson(scene: Scene): Snapshot {
  const { store, classes } = scene.instance;
  const state = {};
  warnOfOmissions(scene.instance);
  serialize(scene, new JsonArchive(state));
  const values = store.layout.slots
    .filter(({ id }) => store.flags[id] & EVER_WRITTEN)
    .map((slot) => {
      const isNew = (store.flags[slot.id] & NEW_TO_BEHAVIOURS) > 0 && !classes.propertyAt(slot);
      return [slot.owner.path, slot.name, valueToJson(store.read(slot.whole) ?? null), isNew] as const;
    });
  return {
    format: FORMAT,
    version: VERSION,
    asset: scene.asset.fingerprint,
    actors: [...scene.actorPaths],
    values,
    state,
  };
}

function loadValues({ asset, instance }: Scene, { format, version, asset: fingerprint, values }: Snapshot): Store {
  if (format !== FORMAT) reject([], 'not an animtree snapshot.');
  if (version !== 1 && version !== VERSION)
    reject(['version'], `version ${version} is not one that this animtree reads (up to ${VERSION}).`);
  if (fingerprint !== asset.fingerprint) reject(['asset'], `the snapshot is not of "${asset.source}".`);
  const store = new Store(instance.store.layout, instance.dispatcher);
  for (const [i, [path, name, json, isNew]] of values.entries()) {
    const owner =
      asset.resources.get(path) ?? asset.template.nodes[0].find(path) ?? reject(['values', i], 'has no owner.');
    const value = asset.loader.value(json, ['values', i]);
    const slot = store.slot(owner, `${name}`, owner.get(name) ?? value);
    store.write(slot.whole, value);
    if (!isNew) store.flags[slot.id] &= ~NEW_TO_BEHAVIOURS;
  }
  return store;
}

/** Reads `archive` and `values` into the scene. If that fails midway, it goes back to what is in `backup`. */
export function restore(
  scene: Scene,
  actors: readonly string[],
  archive: Archive,
  values: Store,
  backup: Archive,
): void {
  const { instance, mixers, actorPaths } = scene;
  const { behaviours } = instance;
  const mixerCount = mixers.length;
  try {
    for (let i = 0; i < actors.length; i++) if (!scene.actorPaths.includes(actors[i])) scene.actor(actors[i]);
    serialize(scene, archive);
  } catch (error) {
    (mixers as unknown[]).length = mixerCount;
    scene.actorPaths = actorPaths;
    instance.runningLoop?.unschedule(instance.behaviours.slice(behaviours.length));
    instance.behaviours = behaviours;
    serialize(scene, backup);
    throw error;
  }
  instance.store.copy(values, scene.asset.mixers);
  instance.dispatcher.dropDeferred();
  warnOfOmissions(instance);
  // A snapshot in JSON may be of a scene that had fewer setters.
  if (archive instanceof JsonArchive) replayWrites(instance, () => true);
  instance.modeRevision++;
  for (let i = 0; i < behaviours.length; i++) behaviours[i].notify('restored');
}

export function restoreFromJson(scene: Scene, snapshot: Snapshot): void {
  const { loader } = scene.asset;
  const present = {};
  serialize(scene, new JsonArchive(present));
  try {
    const values = loadValues(scene, snapshot);
    restore(scene, snapshot.actors, new JsonArchive(snapshot.state, loader), values, new JsonArchive(present, loader));
  } catch (error) {
    if (error instanceof TypeError || error instanceof RangeError) reject([], 'the snapshot is malformed.');
    throw error;
  }
}
