import type { Archive } from '../base/archive.ts';
import { UnknownNameError } from '../base/errors.ts';
import type { Behaviour, Extra } from '../nodes/extra.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { Slot } from '../nodes/layout.ts';
import { Properties } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { NEW_TO_BEHAVIOURS } from '../nodes/store.ts';
import { clamp } from '../values/approx.ts';
import type { Resource } from '../values/value.ts';
import { animationsOf, type SpriteAnimation } from './sprite-frames.ts';

/** The properties are the state. `#animation`, `#frame` and `#frames` are what they were before the latest write. */
class AnimatedSprite {
  readonly #node: SceneNode;
  readonly #properties: Properties;
  readonly #animationSlot: Slot;
  readonly #frameSlot: Slot;
  readonly #progressSlot: Slot;
  readonly #speedSlot: Slot;
  #frames: Resource | undefined;
  #animation: string;
  #frame: number;
  #isPlaying = false;
  #customSpeed = 1;

  constructor(node: SceneNode) {
    const { data } = node;
    const { store } = node.instance;
    const properties = new Properties(store);
    this.#node = node;
    this.#properties = properties;
    this.#animationSlot = store.slot(data, 'animation');
    this.#frameSlot = store.slot(data, 'frame', 0);
    this.#progressSlot = store.slot(data, 'frame_progress', 0);
    this.#speedSlot = store.slot(data, 'speed_scale', 1);
    this.#frames = properties.resource(data, 'sprite_frames');
    this.#animation = properties.text(data, 'animation');
    this.#frame = properties.number(data, 'frame');
    properties.takeWrite(this.#frameSlot);
    for (const slot of [store.slot(data, 'sprite_frames'), this.#animationSlot, this.#frameSlot]) {
      store.watch(slot, () => this.#takeWrites());
    }
    this.#offerMethods();
    const autoplay = properties.text(data, 'autoplay');
    if (this.#animations()?.has(autoplay)) this.#play(autoplay, 1, false);
  }

  advance({ delta }: { readonly delta: number }): void {
    const { store } = this.#properties;
    const progress = this.#progressSlot;
    let remaining = delta;
    // Godot gives up on the rest of a step that is longer than the whole animation.
    for (let turns = 0; this.#isPlaying && remaining > 0; turns++) {
      const strip = this.#strip();
      if (!strip?.frames.length || turns > strip.frames.length) return;
      const { duration } = strip.frames[clamp(this.#frame, 0, strip.frames.length - 1)];
      const scale = store.numbers[this.#speedSlot.offset] * this.#customSpeed;
      const speed = strip.speed * scale * Math.fround(1 / duration);
      if (!speed) return;
      const isForward = speed > 0;
      const isSpent = isForward ? store.numbers[progress.offset] >= 1 : store.numbers[progress.offset] <= 0;
      if (isSpent && !this.#turnFrame(strip, isForward)) return;
      // The first stretch of a frame passes at the pace of the frame before it.
      const done = store.numbers[progress.offset];
      const spent = Math.min((isForward ? 1 - done : done) / Math.abs(speed), remaining);
      this.#properties.write(progress, Math.fround(done + spent * speed));
      remaining -= spent;
    }
  }

  serialize(archive: Archive): void {
    archive.open(this.#node.path);
    this.#frames = archive.value('frames', this.#frames ?? null) ?? undefined;
    this.#animation = archive.value('animation', this.#animation);
    this.#frame = archive.value('frame', this.#frame);
    this.#isPlaying = archive.value('playing', this.#isPlaying);
    this.#customSpeed = archive.value('speed', this.#customSpeed);
    archive.close();
  }

  #animations(): ReadonlyMap<string, SpriteAnimation> | undefined {
    return this.#frames && animationsOf(this.#frames);
  }

  #strip(): SpriteAnimation | undefined {
    return this.#animations()?.get(this.#animation);
  }

  #speed(): number {
    return this.#isPlaying ? this.#properties.store.numbers[this.#speedSlot.offset] * this.#customSpeed : 0;
  }

  #offerMethods(): void {
    const node = this.#node;
    node.handle('play', (name = '', speed = 1, fromEnd = false) => this.#play(name, speed, fromEnd));
    node.handle('play_backwards', (name = '') => this.#play(name, -1, true));
    node.handle('pause', () => this.#pause());
    node.handle('stop', () => this.#stop());
    node.handle('is_playing', () => this.#isPlaying);
    node.handle('get_playing_speed', () => this.#speed());
    node.handle('set_frame_and_progress', (frame = 0, progress = 0) => this.#show(frame, progress));
  }

  #play(name: string, speed: number, fromEnd: boolean): void {
    const animation = name || this.#animation;
    const strip = this.#animations()?.get(animation);
    if (!strip)
      throw new UnknownNameError(
        `animation of "${this.#node.path}" named`,
        animation,
        this.#animations()?.keys() ?? [],
      );
    if (strip.frames.length === 0) return;
    this.#isPlaying = true;
    this.#customSpeed = speed;
    const last = strip.frames.length - 1;
    const progress = this.#properties.store.numbers[this.#progressSlot.offset];
    const isAtEnd = fromEnd ? this.#frame === 0 && progress <= 0 : this.#frame === last && progress >= 1;
    const isOther = animation !== this.#animation;
    this.#name(animation);
    if (isOther || (isAtEnd && fromEnd === this.#speed() < 0)) this.#show(fromEnd ? last : 0, Number(fromEnd));
    if (isOther) this.#node.emit('animation_changed');
  }

  #pause(): void {
    this.#isPlaying = false;
  }

  #stop(): void {
    this.#pause();
    this.#customSpeed = 1;
    this.#show(0, 0);
  }

  /** Moves on to the next frame. Returns false at the end of an animation that does not loop. */
  #turnFrame({ frames, loops }: SpriteAnimation, isForward: boolean): boolean {
    const last = frames.length - 1;
    const isAtEnd = isForward ? this.#frame >= last : this.#frame <= 0;
    if (isAtEnd && !loops) {
      this.#pause();
      this.#node.emit('animation_finished');
      return false;
    }
    const restart = isForward ? 0 : last;
    this.#setFrame(isAtEnd ? restart : this.#frame + (isForward ? 1 : -1));
    if (isAtEnd) this.#node.emit('animation_looped');
    this.#properties.write(this.#progressSlot, isForward ? 0 : 1);
    if (this.#node.isHeard('frame_changed')) this.#node.emit('frame_changed');
    return true;
  }

  /** Follows what a key or the game has written. A frame that comes together with an animation outlasts its restart. */
  #takeWrites(): void {
    const { data } = this.#node;
    const properties = this.#properties;
    const hasFrame = (properties.store.flags[this.#frameSlot.id] & NEW_TO_BEHAVIOURS) > 0;
    const frame = properties.number(data, 'frame');
    const frames = properties.resource(data, 'sprite_frames');
    let animation = properties.text(data, 'animation');
    if (frames !== this.#frames) {
      this.#stop();
      this.#frames = frames;
      if (frames && !this.#animations()?.has(animation)) [animation = ''] = animationsOf(frames).keys();
      this.#node.emit('sprite_frames_changed');
    }
    if (animation !== this.#animation) this.#switchTo(animation);
    if (hasFrame) this.#show(frame, this.#speed() < 0 ? 1 : 0);
  }

  #switchTo(animation: string): void {
    this.#name(animation);
    this.#node.emit('animation_changed');
    const count = this.#strip()?.frames.length;
    if (!count) this.#stop();
    else if (this.#speed() < 0) this.#show(count - 1, 1);
    else this.#show(0, 0);
  }

  #name(animation: string): void {
    this.#animation = animation;
    this.#properties.store.write({ slot: this.#animationSlot, component: undefined }, animation);
  }

  #show(frame: number, progress: number): void {
    const isOther = Math.trunc(frame) !== this.#frame;
    const last = (this.#strip()?.frames.length ?? Infinity) - 1;
    this.#setFrame(Math.max(Math.min(Math.trunc(frame), last), 0));
    this.#properties.write(this.#progressSlot, progress);
    if (isOther && this.#node.isHeard('frame_changed')) this.#node.emit('frame_changed');
  }

  #setFrame(frame: number): void {
    this.#frame = frame;
    this.#properties.write(this.#frameSlot, frame);
    this.#properties.takeWrite(this.#frameSlot);
  }
}

function attach(instance: SceneInstance): Behaviour | undefined {
  const nodes = instance.template.nodes.filter((node) => node.isClass('AnimatedSprite2D'));
  if (nodes.length === 0) return undefined;
  const sprites = nodes.map((node) => new AnimatedSprite(instance.node(node)));
  return {
    advance(clock) {
      for (let i = 0; i < sprites.length; i++) sprites[i].advance(clock);
    },
    serialize(archive) {
      for (const sprite of sprites) sprite.serialize(archive);
    },
  };
}

/** Lets each AnimatedSprite2D play by itself, with Godot's methods and signals: `node.call('play', 'run')`. */
export const animatedSprites: Extra = { name: 'animatedSprites', order: 50, attach };
