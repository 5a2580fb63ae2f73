import { fail } from '../base/errors.ts';
import { MIXER_PROPERTIES } from '../mixer/mixer.ts';
import type { NestedPlayer } from '../mixer/nested-players.ts';
import type { Clip } from '../mixer/weighted-clips.ts';
import { clamp, isBelow, isNegative, isZero } from '../values/approx.ts';
import { Transport } from './transport.ts';

const PROPERTIES = [
  ...MIXER_PROPERTIES,
  'assigned_animation',
  'autoplay',
  'current_animation',
  'current_animation_length',
  'current_animation_position',
  'playback_auto_capture',
  'playback_auto_capture_duration',
  'playback_auto_capture_ease_type',
  'playback_auto_capture_transition_type',
  'playback_default_blend_time',
  'speed_scale',
];
const NO_ENTRIES: ReadonlyMap<string, never> = /* @__PURE__ */ new Map<string, never>();

export function blendKey(from: string, to: string): string {
  return `${from}\n${to}`;
}

/**
 * Godot's AnimationPlayer, with its members in camelCase. An empty name stands for the assigned clip, and a negative
 * time or blend for the default.
 *
 *     const player = scene.player();
 *     player.play('attack');
 *     player.queue('idle');
 */
export class AnimationPlayer extends Transport implements NestedPlayer {
  /** The clip that started when the scene was instantiated. */
  autoplay = '';
  playbackDefaultBlendTime = 0;
  playbackAutoCapture = true;
  playbackAutoCaptureDuration = -1;
  playbackAutoCaptureTransitionType = 0;
  playbackAutoCaptureEaseType = 0;
  /** @internal This and the next are shared with other copies, so they are replaced, never changed. */
  next: ReadonlyMap<string, string> = NO_ENTRIES;
  /** @internal By `blendKey`. */
  blendTimes: ReadonlyMap<string, number> = NO_ENTRIES;

  /** The clip that is playing, or an empty name. Setting it plays or stops. */
  get currentAnimation(): string {
    return this.playing ? this.assigned : '';
  }

  set currentAnimation(name: string) {
    if (name && name !== '[stop]') {
      if (!this.playing) this.play(name);
      else if (name !== this.assigned) this.assignedAnimation = name;
    } else if (this.playing) {
      this.dispatcher.defer(() => this.stop());
    }
  }

  /** The clip that is playing or was last played. Setting it starts nothing unless a clip is playing. */
  get assignedAnimation(): string {
    return this.assigned;
  }

  set assignedAnimation(name: string) {
    const { current } = this;
    this.clip(name);
    if (this.playing) {
      this.play(name, -1, current.speed, isNegative(current.speed));
      return;
    }
    if (name !== this.assigned) this.interrupt();
    Object.assign(current, { name, position: 0, sectionStart: -1, sectionEnd: -1 });
    this.assigned = name;
    this.emit('current_animation_changed', name);
  }

  /** It is 0 when there is no clip, as is the length. */
  get currentAnimationPosition(): number {
    return this.current.name ? this.current.position : 0;
  }

  get currentAnimationLength(): number {
    return this.#clip()?.length ?? 0;
  }

  isPlaying(): boolean {
    return this.playing;
  }

  /** Whether a clip is playing or paused. */
  isAnimationActive(): boolean {
    return this.current.name !== '';
  }

  getPlayingSpeed(): number {
    return this.playing ? Math.fround(this.speedScale * this.current.speed) : 0;
  }

  play(name = '', customBlend = -1, customSpeed = 1, fromEnd = false): void {
    const duration = this.playbackAutoCapture ? this.playbackAutoCaptureDuration : 0;
    const curve = [this.playbackAutoCaptureTransitionType, this.playbackAutoCaptureEaseType] as const;
    this.playWithCapture(name, duration, customBlend, customSpeed, fromEnd, ...curve);
  }

  playBackwards(name = '', customBlend = -1): void {
    this.play(name, customBlend, -1, true);
  }

  /** Plays, and fades the capture tracks from their present values. By default, that takes until their first key. */
  playWithCapture(
    name = '',
    duration = -1,
    customBlend = -1,
    customSpeed = 1,
    fromEnd = false,
    transType = 0,
    easeType = 0,
  ): void {
    const clip = this.clip(name || this.assigned);
    const captured = clip.animation.tracks.filter((track) => track.isCaptured);
    const from = clip.name === this.assigned ? this.current.position : fromEnd ? clip.length : 0;
    const gaps = captured.map(({ times }) => (fromEnd ? from - times[times.length - 1] : times[0] - from) || 0);
    const seconds = isNegative(duration) ? Math.max(0, ...gaps) : duration;
    if (captured.length > 0 && !isZero(seconds)) this.capture(clip.name, seconds, transType, easeType);
    this.playSection(clip.name, -1, -1, customBlend, customSpeed, fromEnd);
  }

  playSection(name = '', startTime = -1, endTime = -1, customBlend = -1, customSpeed = 1, fromEnd = false): void {
    const to = name || this.assigned;
    const blend = isBelow(customBlend, 0) ? this.#blendTime(this.current.name, to) : customBlend;
    const cut = { name: to, start: startTime, end: endTime, blend, speed: customSpeed, fromEnd };
    this.dispatcher.run(() => {
      const next = this.cutTo(cut, this.currentAnimation === name) && this.next.get(name);
      if (next && this.hasAnimation(next)) this.queue(next);
    });
  }

  playSectionBackwards(name = '', startTime = -1, endTime = -1, customBlend = -1): void {
    this.playSection(name, startTime, endTime, customBlend, -1, true);
  }

  playSectionWithMarkers(
    name = '',
    startMarker = '',
    endMarker = '',
    customBlend = -1,
    customSpeed = 1,
    fromEnd = false,
  ): void {
    const clip = this.clip(name || this.assigned);
    const [start, end] = [markerTime(clip, startMarker), markerTime(clip, endMarker)];
    this.playSection(clip.name, start, end, customBlend, customSpeed, fromEnd);
  }

  playSectionWithMarkersBackwards(name = '', startMarker = '', endMarker = '', customBlend = -1): void {
    this.playSectionWithMarkers(name, startMarker, endMarker, customBlend, -1, true);
  }

  setSection(startTime = -1, endTime = -1): void {
    const { current } = this;
    const clip = this.#requireClip();
    const isEmpty = !isBelow(startTime, 0) && !isBelow(endTime, 0) && !isBelow(startTime, endTime);
    if (isEmpty || Number.isNaN(startTime + endTime)) fail('A section must end after it starts.');
    current.sectionStart = startTime;
    current.sectionEnd = endTime;
    current.position = clamp(current.position, current.start(clip), current.end(clip));
  }

  setSectionWithMarkers(startMarker = '', endMarker = ''): void {
    const clip = this.#requireClip();
    this.setSection(markerTime(clip, startMarker), markerTime(clip, endMarker));
  }

  resetSection(): void {
    this.current.sectionStart = this.current.sectionEnd = -1;
  }

  hasSection(): boolean {
    return !isBelow(this.current.sectionStart, 0) || !isBelow(this.current.sectionEnd, 0);
  }

  getSectionStartTime(): number {
    return this.current.start(this.#requireClip());
  }

  getSectionEndTime(): number {
    return this.current.end(this.#requireClip());
  }

  animationSetNext(from: string, to: string): void {
    for (const name of to ? [from, to] : [from]) this.clip(name);
    this.next = new Map(this.next).set(from, to);
  }

  animationGetNext(from: string): string {
    return this.next.get(from) ?? '';
  }

  setBlendTime(from: string, to: string, seconds: number): void {
    for (const name of [from, to]) this.clip(name);
    if (!(seconds >= 0 && seconds < Infinity)) fail(`A blend time must be 0 or more, not ${seconds}.`);
    this.blendTimes = new Map(this.blendTimes).set(blendKey(from, to), seconds);
  }

  getBlendTime(from: string, to: string): number {
    return this.blendTimes.get(blendKey(from, to)) ?? 0;
  }

  /** @internal */
  override get propertyNames(): readonly string[] {
    return PROPERTIES;
  }

  /** @internal */
  override ready(): void {
    const { autoplay } = this;
    if (!autoplay) return;
    if (!this.hasAnimation(autoplay)) {
      this.node.instance.template.warn(
        `"${this.node.path}" cannot autoplay "${autoplay}": there is no such animation.`,
      );
      return;
    }
    this.play(autoplay);
    this.takeFirstStep();
  }

  #clip(): Clip | undefined {
    return this.program.clips.get(this.current.name);
  }

  #requireClip(): Clip {
    return this.#clip() ?? fail(`"${this.node.path}" has no current animation.`);
  }

  #blendTime(from: string, to: string): number {
    const seconds = this.getBlendTime(from, to);
    return isZero(seconds) ? this.playbackDefaultBlendTime : seconds;
  }
}

function markerTime({ animation }: Clip, marker: string): number {
  return marker ? animation.getMarkerTime(marker) : -1;
}
