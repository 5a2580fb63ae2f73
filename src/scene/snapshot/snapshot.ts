import { fail } from '../../base/errors.ts';
import type { Tape } from '../../base/tape.ts';
import type { ValueJson } from '../../format/value-schema.ts';
import type { Behaviour } from '../../nodes/extra.ts';
import { EVER_WRITTEN, NEW_TO_BEHAVIOURS, Store } from '../../nodes/store.ts';
import type { SceneActor } from '../actor.ts';
import { reject } from '../loader.ts';
import type { Scene } from '../scene.ts';
import { SnapshotBuffer } from './buffer.ts';
import { JsonTape, type Section, valueToJson } from './json-tape.ts';

const FORMAT = 'animtree-snapshot';
const VERSION = 1;

/** A scene's whole playback state and animated values, as plain data that survives JSON. Treat it as opaque. */
export interface Snapshot {
  readonly format: 'animtree-snapshot';
  readonly version: number;
  /** A hash of the asset's file name and of its nodes', clips' and graphs' names. */
  readonly asset: string;
  readonly actors: readonly string[];
  /** What has been written. `isNew` is set until the scene's extras have seen it. */
  readonly values: readonly (readonly [owner: string, property: string, value: ValueJson, isNew: boolean])[];
  readonly state: Section;
}

/** What a scene goes back to if a restore fails midway. */
let backup: SnapshotBuffer | undefined;

function transferPart(tape: Tape, name: string, part: Pick<Behaviour, 'transfer'>): void {
  tape.open(name);
  part.transfer?.(tape);
  tape.close();
}

function transfer({ asset, mixers, attached, detail }: Scene, tape: Tape): void {
  tape.open('mixers');
  for (let i = 0; i < asset.mixers.size; i++) transferPart(tape, mixers[i].node.path, mixers[i]);
  tape.close();
  tape.open('actors');
  for (let i = asset.mixers.size; i < mixers.length; i++) {
    if (tape.has(mixers[i].node.path)) transferPart(tape, mixers[i].node.path, mixers[i]);
    else (mixers[i] as SceneActor).forget();
  }
  tape.close();
  tape.open('extras');
  for (let i = 0; i < attached.length; i++) {
    const { extra, behaviour } = attached[i];
    if (behaviour?.transfer && tape.has(extra.name)) transferPart(tape, extra.name, behaviour);
  }
  tape.close();
  tape.open('detail');
  if (detail && tape.has('counts')) transferPart(tape, 'counts', detail);
  tape.close();
}

export function saveToBuffer(scene: Scene, buffer: SnapshotBuffer): SnapshotBuffer {
  const { store, dispatcher } = scene.stage;
  transfer(scene, buffer.tape.rewind(false));
  if (buffer.store?.layout !== store.layout) buffer.store = new Store(store.layout, dispatcher);
  buffer.store.copy(store);
  buffer.actors = scene.actorPaths;
  return buffer;
}

export function saveToJson(scene: Scene): Snapshot {
  const { store } = scene.stage;
  const state = {};
  transfer(scene, new JsonTape(state));
  const values = store.layout.slots
    .filter(({ id }) => store.flags[id] & EVER_WRITTEN)
    .map((slot) => {
      const value = valueToJson(store.read({ slot, component: undefined }) ?? null);
      return [slot.owner.path, slot.name, value, (store.flags[slot.id] & NEW_TO_BEHAVIOURS) > 0] as const;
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

function loadValues({ asset, stage }: Scene, { format, version, asset: fingerprint, values }: Snapshot): Store {
  if (format !== FORMAT) reject([], 'not an animtree snapshot.');
  if (version !== VERSION) reject(['version'], `version ${version} is not one that this animtree reads (${VERSION}).`);
  if (fingerprint !== asset.fingerprint) reject(['asset'], `the snapshot is not of "${asset.source}".`);
  const store = new Store(stage.store.layout, stage.dispatcher);
  for (const [i, [path, name, json, isNew]] of values.entries()) {
    const owner =
      asset.resources.get(path) ?? asset.blueprint.nodes[0].find(path) ?? reject(['values', i], 'has no owner.');
    const value = asset.loader.value(json, ['values', i]);
    const slot = store.slot(owner, `${name}`, owner.get(name) ?? value);
    store.write({ slot, component: undefined }, value);
    if (!isNew) store.flags[slot.id] &= ~NEW_TO_BEHAVIOURS;
  }
  return store;
}

export function restore(scene: Scene, snapshot: Snapshot | SnapshotBuffer): void {
  const { store, dispatcher } = scene.stage;
  const isBuffer = snapshot instanceof SnapshotBuffer;
  const { mixers, actorPaths } = scene;
  const mixerCount = mixers.length;
  backup ??= new SnapshotBuffer();
  transfer(scene, backup.tape.rewind(false));
  try {
    const values = isBuffer ? snapshot.store : loadValues(scene, snapshot);
    if (values?.layout !== store.layout) fail('The buffer is empty, or holds a scene of another asset.');
    for (let i = 0; i < snapshot.actors.length; i++) {
      if (!scene.actorPaths.includes(snapshot.actors[i])) scene.actor(snapshot.actors[i]);
    }
    transfer(scene, isBuffer ? snapshot.tape.rewind(true) : new JsonTape(snapshot.state, scene.asset.loader));
    store.copy(values, scene.asset.mixers);
    dispatcher.dropDeferred();
  } catch (error) {
    (mixers as unknown[]).length = mixerCount;
    scene.actorPaths = actorPaths;
    transfer(scene, backup.tape.rewind(true));
    if (error instanceof TypeError || error instanceof RangeError) reject([], 'the snapshot is malformed.');
    throw error;
  }
}
