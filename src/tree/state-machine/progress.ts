import type { Archive } from '../../base/archive.ts';
import { Timing } from '../timing.ts';
import { START, type State } from './chart.ts';

export const NO_PATH: readonly string[] = [];

const NAMES = ['fadeTime', 'fadePosition'];
const saved = /* @__PURE__ */ new Float64Array(NAMES.length);

/** Where one character is in one state machine. States go by name, so it outlasts an edit. An empty name is none. */
export class Progress {
  isPlaying = false;
  current: string = START;
  readonly timing: Timing = new Timing();
  /** The states still to go through. It is replaced, never changed. */
  path: readonly string[] = NO_PATH;

  fadingFrom = '';
  readonly fadingTiming: Timing = new Timing();
  fadeTime = 0.5;
  fadePosition = 0.5;
  /** The name of the rule last followed, if it has a curve. */
  curve = '';

  /** The current state, while it plays alone and the next step is asked for nothing. */
  resting: State | undefined;

  // What the next step is asked to do. Whatever sets one of these clears `resting`.
  startsAt = '';
  travelsTo = '';
  skips = false;
  stops = false;
  teleports = false;
  rewinds = false;
  rewindsOnTeleport = false;
  rewindsFading = false;

  constructor() {
    this.fadeTime = this.fadePosition = 0;
  }

  requestStart(state: string, rewinds: boolean): void {
    this.resting = undefined;
    this.travelsTo = '';
    this.path = NO_PATH;
    this.startsAt = state;
    this.rewinds = rewinds;
    this.stops = false;
  }

  requestTravel(state: string, rewindsOnTeleport: boolean): void {
    this.resting = undefined;
    this.travelsTo = state;
    this.rewindsOnTeleport = rewindsOnTeleport;
    this.stops = false;
  }

  requestNext(): void {
    this.resting = undefined;
    this.skips = true;
  }

  requestStop(): void {
    this.resting = undefined;
    this.stops = true;
  }

  serialize(archive: Archive, name: string): void {
    archive.open(name);
    if (archive.restores) this.resting = undefined;
    this.isPlaying = archive.value('playing', this.isPlaying);
    this.current = archive.value('current', this.current);
    this.path = archive.value('path', this.path);
    this.fadingFrom = archive.value('fadingFrom', this.fadingFrom);
    this.curve = archive.value('curve', this.curve);
    this.startsAt = archive.value('startsAt', this.startsAt);
    this.travelsTo = archive.value('travelsTo', this.travelsTo);
    this.skips = archive.value('skips', this.skips);
    this.stops = archive.value('stops', this.stops);
    this.teleports = archive.value('teleports', this.teleports);
    this.rewinds = archive.value('rewinds', this.rewinds);
    this.rewindsOnTeleport = archive.value('rewindsOnTeleport', this.rewindsOnTeleport);
    this.rewindsFading = archive.value('rewindsFading', this.rewindsFading);
    saved[0] = this.fadeTime;
    saved[1] = this.fadePosition;
    archive.numbers(NAMES, saved);
    this.fadeTime = saved[0];
    this.fadePosition = saved[1];
    this.timing.serialize(archive, 'timing');
    this.fadingTiming.serialize(archive, 'fadingTiming');
    archive.close();
  }
}
