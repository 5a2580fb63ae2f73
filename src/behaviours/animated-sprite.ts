import { UnknownNameError } from '../base/errors.ts';
import type { Slot } from '../nodes/layout.ts';
import type { Extra, NodeClass } from '../nodes/node-class.ts';
import { type Properties, propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { clamp } from '../values/approx.ts';
import { Resource, type Value } from '../values/value.ts';
import { animationsOf, type SpriteAnimation } from './sprite-frames.ts';

/** Which animation and frame it shows, and how far it is through that frame, are in the node's stored properties. */
class AnimatedSprite {
  readonly node: SceneNode;
  isPlaying = false;
  /** The speed that `play` was given. */
  customSpeed = 1;
  readonly #properties: Properties;
  readonly #frames: Slot;
  readonly #animation: Slot;
  readonly #frame: Slot;
  readonly #progress: Slot;
  readonly #speedScale: Slot;

  constructor(node: SceneNode) {
    const { data, instance } = node;
    const { store } = instance;
    this.node = node;
    this.#properties = propertiesOf(instance);
    this.#frames = store.slot(data, 'sprite_frames');
    this.#animation = store.slot(data, 'animation');
    this.#frame = store.slot(data, 'frame', 0);
    this.#progress = store.slot(data, 'frame_progress', 0);
    this.#speedScale = store.slot(data, 'speed_scale', 1);
  }

  get animations(): ReadonlyMap<string, SpriteAnimation> | undefined {
    const frames = this.#properties.store.read(this.#frames.whole);
    return frames instanceof Resource ? animationsOf(frames) : undefined;
  }

  get speed(): number {
    return this.isPlaying ? this.#number(this.#speedScale) * this.customSpeed : 0;
  }

  process(delta: number): void {
    const { store } = this.#properties;
    const progress = this.#progress;
    let remaining = delta;
    // Godot gives up on the rest of a step that is longer than the whole animation.
    for (let turns = 0; remaining > 0 && (turns > 0 || this.isPlaying); turns++) {
      const animation = this.#current();
      if (!animation?.frames.length || turns > animation.frames.length) return;
      const { duration } = animation.frames[clamp(this.#number(this.#frame), 0, animation.frames.length - 1)];
      const scale = store.numbers[this.#speedScale.offset] * this.customSpeed;
      const speed = animation.speed * scale * Math.fround(1 / duration);
      if (!speed) return;
      const isForward = speed > 0;
      const isSpent = isForward ? store.numbers[progress.offset] >= 1 : store.numbers[progress.offset] <= 0;
      if (isSpent && !this.#turnFrame(animation, isForward)) return;
      // The first stretch of a frame passes at the pace of the frame before it.
      const done = store.numbers[progress.offset];
      const spent = Math.min((isForward ? 1 - done : done) / Math.abs(speed), remaining);
      this.#properties.write(progress, Math.fround(done + spent * speed));
      remaining -= spent;
    }
  }

  play(wanted = '', speed = 1, fromEnd = false): void {
    const name = wanted || this.#name();
    const animation = this.animations?.get(name);
    if (!animation)
      throw new UnknownNameError(`animation of "${this.node.path}" named`, name, this.animations?.keys() ?? []);
    if (animation.frames.length === 0) return;
    this.isPlaying = true;
    this.customSpeed = speed;
    const last = animation.frames.length - 1;
    const [frame, progress] = [this.#number(this.#frame), this.#number(this.#progress)];
    const isAtEnd = fromEnd ? frame === 0 && progress <= 0 : frame === last && progress >= 1;
    const isOther = name !== this.#name();
    this.node.setStored('animation', name);
    if (isOther || (isAtEnd && fromEnd === this.speed < 0)) this.show(fromEnd ? last : 0, Number(fromEnd));
    if (isOther) this.node.emit('animation_changed');
  }

  stop(): void {
    this.isPlaying = false;
    this.customSpeed = 1;
    this.show(0, 0);
  }

  /** A frame that the animation lacks stands for its nearest. */
  show(wanted: number, progress: number): void {
    const frame = Math.trunc(wanted);
    const isOther = frame !== this.#number(this.#frame);
    const last = (this.#current()?.frames.length ?? Infinity) - 1;
    this.#properties.write(this.#frame, Math.max(Math.min(frame, last), 0));
    this.#properties.write(this.#progress, progress);
    if (isOther && this.node.isHeard('frame_changed')) this.node.emit('frame_changed');
  }

  /** Another animation starts from its first frame in the direction of play. */
  setAnimation(name: string): void {
    const isOther = name !== this.#name();
    this.node.setStored('animation', name);
    if (!isOther) return;
    this.node.emit('animation_changed');
    const count = this.#current()?.frames.length;
    if (!count) this.stop();
    else if (this.speed < 0) this.show(count - 1, 1);
    else this.show(0, 0);
  }

  setFrames(frames: Value): void {
    if (frames === this.node.getStored('sprite_frames')) return;
    this.stop();
    this.node.setStored('sprite_frames', frames);
    const { animations } = this;
    if (animations && !animations.has(this.#name())) this.setAnimation([...animations.keys()][0] ?? '');
    this.node.emit('sprite_frames_changed');
  }

  #number({ offset }: Slot): number {
    return this.#properties.store.numbers[offset];
  }

  #name(): string {
    return `${this.#properties.store.read(this.#animation.whole) ?? ''}`;
  }

  #current(): SpriteAnimation | undefined {
    return this.animations?.get(this.#name());
  }

  /** Moves on to the next frame. Returns false at the end of an animation that does not loop. */
  #turnFrame({ frames, loops }: SpriteAnimation, isForward: boolean): boolean {
    const frame = this.#number(this.#frame);
    const last = frames.length - 1;
    const isAtEnd = isForward ? frame >= last : frame <= 0;
    if (isAtEnd && !loops) {
      this.isPlaying = false;
      this.node.emit('animation_finished');
      return false;
    }
    const restart = isForward ? 0 : last;
    this.#properties.write(this.#frame, isAtEnd ? restart : frame + (isForward ? 1 : -1));
    if (isAtEnd) this.node.emit('animation_looped');
    this.#properties.write(this.#progress, isForward ? 0 : 1);
    if (this.node.isHeard('frame_changed')) this.node.emit('frame_changed');
    return true;
  }
}

const animatedSprite2d: NodeClass<AnimatedSprite> = {
  name: 'AnimatedSprite2D',
  signals: ['animation_changed', 'animation_finished', 'animation_looped', 'frame_changed', 'sprite_frames_changed'],
  create: (node) => new AnimatedSprite(node),
  properties: {
    animation: { set: (sprite, name: string) => sprite.setAnimation(name) },
    frame: { set: (sprite, frame: number) => sprite.show(frame, sprite.speed < 0 ? 1 : 0) },
    sprite_frames: { set: (sprite, frames) => sprite.setFrames(frames) },
  },
  methods: {
    play: (sprite, name: string, speed: number, fromEnd: boolean) => sprite.play(name, speed, fromEnd),
    play_backwards: (sprite, name: string) => sprite.play(name, -1, true),
    pause(sprite) {
      sprite.isPlaying = false;
    },
    stop: (sprite) => sprite.stop(),
    is_playing: (sprite) => sprite.isPlaying,
    get_playing_speed: (sprite) => sprite.speed,
    set_frame_and_progress: (sprite, frame: number, progress: number) => sprite.show(frame ?? 0, progress ?? 0),
  },
  ready(sprite) {
    const autoplay = sprite.node.getStored<string>('autoplay');
    if (sprite.animations?.has(autoplay)) sprite.play(autoplay);
  },
  phase: (sprite) => (sprite.isPlaying ? 'idle' : undefined),
  process: (sprite, delta) => sprite.process(delta),
  serialize(sprite, archive) {
    sprite.isPlaying = archive.value('playing', sprite.isPlaying);
    sprite.customSpeed = archive.value('speed', sprite.customSpeed);
  },
};

/** Lets each AnimatedSprite2D play by itself, with Godot's methods and signals: `node.call('play', 'run')`. */
export const animatedSprites: Extra = {
  name: 'animatedSprites',
  classes: [animatedSprite2d, /* @__PURE__ */ Object.assign({}, animatedSprite2d, { name: 'AnimatedSprite3D' })],
};
