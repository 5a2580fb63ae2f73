import { Editable } from '../base/editable.ts';
import { checkFinite, fail, UnknownNameError } from '../base/errors.ts';
import { definedOf } from '../base/settings.ts';
import { isNear } from '../values/approx.ts';
import { type Resource, toValue, type Value, type ValueInput } from '../values/value.ts';
import { inferTypeName } from '../values/value-type.ts';
import { LOOP_NONE, type LoopMode } from '../values/wrap.ts';
import { KeyTimes } from './key-times.ts';
import { Samplers } from './samplers.ts';
import { AUDIO, BEZIER, type KeyValue, METHOD, type MethodKey, TrackData } from './track-data.ts';

const MIN_LENGTH = 0.001;

/** A clip: Godot's Animation, with its methods in camelCase. An edit reaches every character that plays it. */
export class Animation extends Editable {
  /** @internal */
  readonly tracks: TrackData[] = [];
  #length = 1;
  #loopMode: LoopMode = LOOP_NONE;
  #markers = new Map<string, number>();
  readonly #readers = new Map<TrackData, ReturnType<Samplers['reader']>>();

  constructor(settings: { length?: number; loopMode?: LoopMode } = {}) {
    super();
    Object.assign(this, definedOf(settings));
  }

  /** In seconds. */
  get length(): number {
    return this.#length;
  }

  set length(seconds: number) {
    checkFinite("A clip's length", Math.fround(seconds));
    this.#length = Math.fround(Math.max(seconds, MIN_LENGTH));
    this.changed();
  }

  get loopMode(): LoopMode {
    return this.#loopMode;
  }

  set loopMode(mode: LoopMode) {
    this.#loopMode = mode;
    this.changed();
  }

  /** @internal */
  protected override changed(): void {
    this.#readers.clear();
    super.changed();
  }

  /** A copy that can be edited by itself. */
  duplicate(): Animation {
    const copy = new Animation({ length: this.length, loopMode: this.loopMode });
    for (let track = 0; track < this.tracks.length; track++) this.copyTrack(track, copy);
    copy.#markers = new Map(this.#markers);
    return copy;
  }

  addTrack(type: number, atPosition = -1): number {
    const index = atPosition < 0 ? this.tracks.length : Math.min(atPosition, this.tracks.length);
    this.tracks.splice(index, 0, new TrackData(type));
    this.changed();
    return index;
  }

  copyTrack(track: number, to: Animation): void {
    const source = this.#track(track);
    to.#edit(to.addTrack(source.type), source);
  }

  removeTrack(track: number): void {
    this.#track(track);
    this.tracks.splice(track, 1);
    this.changed();
  }

  getTrackCount(): number {
    return this.tracks.length;
  }

  findTrack(path: string, type: number): number {
    return this.tracks.findIndex((track) => track.path === path && track.type === type);
  }

  trackGetType(track: number): number {
    return this.#track(track).type;
  }

  trackGetPath(track: number): string {
    return this.#track(track).path;
  }

  trackSetPath(track: number, path: string): void {
    this.#edit(track, { path });
  }

  trackIsEnabled(track: number): boolean {
    return this.#track(track).enabled;
  }

  trackSetEnabled(track: number, enabled: boolean): void {
    this.#edit(track, { enabled });
  }

  trackGetInterpolationType(track: number): number {
    return this.#track(track).interpolation;
  }

  trackSetInterpolationType(track: number, interpolation: number): void {
    this.#edit(track, { interpolation });
  }

  trackGetInterpolationLoopWrap(track: number): boolean {
    return this.#track(track).loopWrap;
  }

  trackSetInterpolationLoopWrap(track: number, loopWrap: boolean): void {
    this.#edit(track, { loopWrap });
  }

  valueTrackGetUpdateMode(track: number): number {
    return this.#track(track).updateMode;
  }

  valueTrackSetUpdateMode(track: number, updateMode: number): void {
    this.#edit(track, { updateMode });
  }

  /** Names the keys' Godot type where JavaScript cannot tell it, as with `'int'`, `'Vector2i'` or `'Quaternion'`. */
  valueTrackSetType(track: number, valueType: string): void {
    this.#edit(track, { valueType });
  }

  audioTrackSetUseBlend(track: number, useBlend: boolean): void {
    this.#edit(track, { useBlend });
  }

  trackGetKeyCount(track: number): number {
    return this.#track(track).times.length;
  }

  trackGetKeyTime(track: number, key: number): number {
    return this.#track(track, key).times[key];
  }

  trackGetKeyValue(track: number, key: number): KeyValue {
    return this.#track(track, key).values[key];
  }

  trackGetKeyTransition(track: number, key: number): number {
    return this.#track(track, key).transitions[key] ?? 1;
  }

  /** Returns the key's index. A key that is already at that time is replaced, and keeps its transition. */
  trackInsertKey(track: number, time: number, value: ValueInput | KeyValue, transition = 1): number {
    checkFinite("A key's time", time);
    const { times, transitions } = this.#track(track);
    const key = times.findLastIndex((other) => other < time && !isNear(other, time)) + 1;
    const replaces = isNear(times[key], time);
    this.#splice(track, key, Number(replaces), [time, value, replaces ? (transitions[key] ?? 1) : transition]);
    return key;
  }

  positionTrackInsertKey(track: number, time: number, position: ValueInput): number {
    return this.trackInsertKey(track, time, position);
  }

  rotationTrackInsertKey(track: number, time: number, rotation: ValueInput): number {
    return this.trackInsertKey(track, time, rotation);
  }

  scaleTrackInsertKey(track: number, time: number, scale: ValueInput): number {
    return this.trackInsertKey(track, time, scale);
  }

  blendShapeTrackInsertKey(track: number, time: number, amount: number): number {
    return this.trackInsertKey(track, time, amount);
  }

  animationTrackInsertKey(track: number, time: number, animation: string): number {
    return this.trackInsertKey(track, time, animation);
  }

  bezierTrackInsertKey(track: number, time: number, value: number, inHandle = [0, 0], outHandle = [0, 0]): number {
    return this.trackInsertKey(track, time, { value, inHandle, outHandle });
  }

  audioTrackInsertKey(track: number, time: number, stream: Resource | null, startOffset = 0, endOffset = 0): number {
    return this.trackInsertKey(track, time, { stream, startOffset, endOffset });
  }

  trackRemoveKey(track: number, key: number): void {
    this.#track(track, key);
    this.#splice(track, key, 1);
  }

  trackSetKeyValue(track: number, key: number, value: ValueInput | KeyValue): void {
    this.#splice(track, key, 1, [this.trackGetKeyTime(track, key), value, this.trackGetKeyTransition(track, key)]);
  }

  trackSetKeyTransition(track: number, key: number, transition: number): void {
    this.#splice(track, key, 1, [this.trackGetKeyTime(track, key), this.trackGetKeyValue(track, key), transition]);
  }

  trackSetKeyTime(track: number, key: number, time: number): void {
    const [value, transition] = [this.trackGetKeyValue(track, key), this.trackGetKeyTransition(track, key)];
    checkFinite("A key's time", time);
    this.trackRemoveKey(track, key);
    this.trackInsertKey(track, time, value, transition);
  }

  /** The last key at or before the time, or -1. The other find modes want a key near it, or exactly at it. */
  trackFindKey(track: number, time: number, findMode = 0): number {
    const { times } = this.#track(track);
    const key = new KeyTimes(times, this.length, this.loopMode).before({ time });
    return !findMode || (findMode === 1 ? isNear(times[key], time) : times[key] === time) ? key : -1;
  }

  /** The value at a time, for every kind of track that has one. It stands for Godot's six `…_track_interpolate`. */
  trackInterpolate(track: number, time: number, backward = false): Value {
    const data = this.#track(track);
    const read = this.#readers.get(data) ?? new Samplers(this.length, this.loopMode).reader(data);
    this.#readers.set(data, read);
    return read(time, backward);
  }

  valueTrackInterpolate(track: number, time: number, backward = false): Value {
    return this.trackInterpolate(track, time, backward);
  }

  /** A marker that is already at that time is replaced. */
  addMarker(name: string, time: number): void {
    this.#markers.delete(this.getMarkerAtTime(time));
    this.#markers = new Map([...this.#markers.set(name, time)].sort((a, b) => a[1] - b[1]));
    this.changed();
  }

  removeMarker(name: string): void {
    this.getMarkerTime(name);
    this.#markers.delete(name);
    this.changed();
  }

  hasMarker(name: string): boolean {
    return this.#markers.has(name);
  }

  getMarkerTime(name: string): number {
    const time = this.#markers.get(name);
    if (time === undefined) throw new UnknownNameError('marker', name, this.#markers.keys());
    return time;
  }

  /** In the order of their times. */
  getMarkerNames(): string[] {
    return [...this.#markers.keys()];
  }

  getMarkerAtTime(time: number): string {
    return [...this.#markers].find((marker) => isNear(marker[1], time))?.[0] ?? '';
  }

  #track(index: number, key?: number): TrackData {
    const track = this.tracks[index] ?? fail(`The clip has no track ${index}.`);
    return key === undefined || key in track.times ? track : fail(`Track ${index} has no key ${key}.`);
  }

  #edit(track: number, change: Partial<TrackData>): void {
    Object.assign(this.#track(track), change);
    this.changed();
  }

  #splice(index: number, key: number, remove: number, ...added: [number, ValueInput | KeyValue, number][]): void {
    const { type, times, transitions, values, valueType } = this.#track(index);
    const spliced = <T>(list: readonly T[], items: T[]): T[] => [
      ...list.slice(0, key),
      ...items,
      ...list.slice(key + remove),
    ];
    const newValues = added.map(([, value]): KeyValue => {
      if (type === METHOD) return { ...(value as MethodKey), args: (value as MethodKey).args?.map(toValue) ?? [] };
      return type === BEZIER || type === AUDIO ? (value as KeyValue) : toValue(value as ValueInput);
    });
    this.#edit(index, {
      times: spliced(
        times,
        added.map((item) => item[0]),
      ),
      transitions: spliced(
        times.map((_, i) => transitions[i] ?? 1),
        added.map((item) => item[2]),
      ),
      values: spliced(values, newValues),
      valueType:
        typeof valueType === 'string' ? valueType : spliced(valueType, (newValues as Value[]).map(inferTypeName)),
    });
  }
}
