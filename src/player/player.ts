import { fail } from '../base/errors.ts';
import { MIXER_PROPERTIES } from '../mixer/mixer.ts';
import type { NestedPlayer } from '../mixer/nested-players.ts';
import type { Clip } from '../mixer/weighted-clips.ts';
import { clamp, isBelow, isNegative, isZero } from '../values/approx.ts';
import { PlayerBase } from './player-base.ts';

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
export class AnimationPlayer extends PlayerBase implements NestedPlayer {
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
    return this.playback.isPlaying ? this.playback.assigned : '';
  }

  set currentAnimation(name: string) {
    if (name && name !== '[stop]') {
      if (!this.playback.isPlaying) this.play(name);
      else if (name !== this.playback.assigned) this.assignedAnimation = name;
    } else if (this.playback.isPlaying) {
      this.dispatcher.defer(() => this.stop());
    }
  }

  /** The clip that is playing or was last played. Setting it starts nothing unless a clip is playing. */
  get assignedAnimation(): string {
    return this.playback.assigned;
  }

  set assignedAnimation(name: string) {
    const { head } = this.playback;
    this.clip(name);
    if (this.playback.isPlaying) {
      this.play(name, -1, head.speed, isNegative(head.speed));
      return;
    }
    if (name !== this.playback.assigned) this.abandonCurrent();
    Object.assign(head, { name, sectionStart: -1, sectionEnd: -1 });
    this.assign(name, 0);
  }

  /** It is 0 when there is no clip, as is the length. */
  get currentAnimationPosition(): number {
    return this.playback.head.name ? this.playback.head.position : 0;
  }

  get currentAnimationLength(): number {
    return this.currentClip()?.length ?? 0;
  }

  isPlaying(): boolean {
    return this.playback.isPlaying;
  }

  /** Whether a clip is playing or paused. */
  isAnimationActive(): boolean {
    return this.playback.head.name !== '';
  }

  getPlayingSpeed(): number {
    return this.playback.isPlaying ? Math.fround(this.speedScale * this.playback.head.speed) : 0;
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
    const clip = this.clip(name || this.playback.assigned);
    const captured = clip.animation.tracks.filter((track) => track.isCaptured);
    const from = clip.name === this.playback.assigned ? this.playback.head.position : fromEnd ? clip.length : 0;
    const gaps = captured.map(({ times }) => (fromEnd ? from - times[times.length - 1] : times[0] - from) || 0);
    const seconds = isNegative(duration) ? Math.max(0, ...gaps) : duration;
    if (captured.length > 0 && !isZero(seconds)) this.capture(clip.name, seconds, transType, easeType);
    this.playSection(clip.name, -1, -1, customBlend, customSpeed, fromEnd);
  }

  playSection(name = '', startTime = -1, endTime = -1, customBlend = -1, customSpeed = 1, fromEnd = false): void {
    const to = name || this.playback.assigned;
    const blend = isBelow(customBlend, 0) ? this.#blendTime(this.playback.head.name, to) : customBlend;
    const request = { clip: this.clip(to), start: startTime, end: endTime, blend, speed: customSpeed, fromEnd };
    this.dispatcher.run(() => {
      const next = this.start(request, this.currentAnimation === name) !== 'continue' && this.next.get(name);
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
    const clip = this.clip(name || this.playback.assigned);
    const [start, end] = [markerTime(clip, startMarker), markerTime(clip, endMarker)];
    this.playSection(clip.name, start, end, customBlend, customSpeed, fromEnd);
  }

  playSectionWithMarkersBackwards(name = '', startMarker = '', endMarker = '', customBlend = -1): void {
    this.playSectionWithMarkers(name, startMarker, endMarker, customBlend, -1, true);
  }

  setSection(startTime = -1, endTime = -1): void {
    const { head } = this.playback;
    const clip = this.#requireClip();
    const isEmpty = !isBelow(startTime, 0) && !isBelow(endTime, 0) && !isBelow(startTime, endTime);
    if (isEmpty || Number.isNaN(startTime + endTime)) fail('A section must end after it starts.');
    head.sectionStart = startTime;
    head.sectionEnd = endTime;
    head.position = clamp(head.position, head.start(clip), head.end(clip));
  }

  setSectionWithMarkers(startMarker = '', endMarker = ''): void {
    const clip = this.#requireClip();
    this.setSection(markerTime(clip, startMarker), markerTime(clip, endMarker));
  }

  resetSection(): void {
    this.playback.head.sectionStart = this.playback.head.sectionEnd = -1;
  }

  hasSection(): boolean {
    return !isBelow(this.playback.head.sectionStart, 0) || !isBelow(this.playback.head.sectionEnd, 0);
  }

  getSectionStartTime(): number {
    return this.playback.head.start(this.#requireClip());
  }

  getSectionEndTime(): number {
    return this.playback.head.end(this.#requireClip());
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
    this.showStart();
  }

  #requireClip(): Clip {
    return this.currentClip() ?? fail(`"${this.node.path}" has no current animation.`);
  }

  #blendTime(from: string, to: string): number {
    const seconds = this.getBlendTime(from, to);
    return isZero(seconds) ? this.playbackDefaultBlendTime : seconds;
  }
}

function markerTime({ animation }: Clip, marker: string): number {
  return marker ? animation.getMarkerTime(marker) : -1;
}
