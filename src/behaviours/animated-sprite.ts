import { UnknownNameError } from '../base/errors.ts';
import type { Slot } from '../nodes/layout.ts';
import type { Extra, NodeClass } from '../nodes/node-class.ts';
import { type Properties, propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { clamp } from '../values/approx.ts';
import { Resource, type Value } from '../values/value.ts';
import { animationsOf, type SpriteAnimation } from './sprite-frames.ts';

// A direction of play is the step from one frame to the next.
const FORWARD = 1;
const BACKWARD = -1;

/** The progress at which a frame is entered. It is left at the other end. */
function entryOf(direction: number): number {
  return direction < 0 ? 1 : 0;
}

function firstFrame({ frames }: SpriteAnimation, direction: number): number {
  return direction < 0 ? frames.length - 1 : 0;
}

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
  /** The seconds of the step in progress that are still to pass. */
  #timeLeft = 0.5;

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

  get direction(): number {
    return this.speed < 0 ? BACKWARD : FORWARD;
  }

  /** A step is cut into stretches at the frames' edges. Godot drops what is left after one more than there are frames. */
  process(delta: number): void {
    this.#timeLeft = this.isPlaying ? delta : 0;
    for (let stretches = 0; this.#timeLeft > 0; stretches++) {
      const animation = this.#current();
      if (!animation?.frames.length || stretches > animation.frames.length) return;
      this.#takeStretch(animation);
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
    const direction = fromEnd ? BACKWARD : FORWARD;
    const isOver = this.#edgeAhead(animation, direction) === 'end' && direction === this.direction;
    const isOther = name !== this.#name();
    this.node.setStored('animation', name);
    if (isOther || isOver) this.#rewind(animation, direction);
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
    const animation = this.#current();
    if (animation?.frames.length) this.#rewind(animation, this.direction);
    else this.stop();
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

  #rewind(animation: SpriteAnimation, direction: number): void {
    this.show(firstFrame(animation, direction), entryOf(direction));
  }

  /** What it has come up against, if it has used its frame up: the next frame, or the end of the animation. */
  #edgeAhead(animation: SpriteAnimation, direction: number): 'frame' | 'end' | undefined {
    const { numbers } = this.#properties.store;
    if ((entryOf(-direction) - numbers[this.#progress.offset]) * direction > 0) return undefined;
    return (firstFrame(animation, -direction) - this.#number(this.#frame)) * direction > 0 ? 'frame' : 'end';
  }

  /** Passes time up to the next edge. As in Godot, it passes at the pace of the frame that the stretch began in. */
  #takeStretch(animation: SpriteAnimation): void {
    const { store } = this.#properties;
    const { duration } = animation.frames[clamp(this.#number(this.#frame), 0, animation.frames.length - 1)];
    const pace =
      animation.speed * (store.numbers[this.#speedScale.offset] * this.customSpeed) * Math.fround(1 / duration);
    const direction = pace > 0 ? FORWARD : BACKWARD;
    const edge = pace ? this.#edgeAhead(animation, direction) : undefined;
    const finishes = edge === 'end' && !animation.loops;
    if (!pace || finishes) {
      this.#timeLeft = 0;
      if (finishes) this.#finish();
      return;
    }
    if (edge) this.#cross(animation, direction, edge === 'end');
    const progress = store.numbers[this.#progress.offset];
    const seconds = Math.min((entryOf(-direction) - progress) / pace, this.#timeLeft);
    this.#properties.write(this.#progress, Math.fround(progress + seconds * pace));
    this.#timeLeft -= seconds;
  }

  #cross(animation: SpriteAnimation, direction: number, wraps: boolean): void {
    const next = wraps ? firstFrame(animation, direction) : this.#number(this.#frame) + direction;
    this.#properties.write(this.#frame, next);
    if (wraps) this.node.emit('animation_looped');
    this.#properties.write(this.#progress, entryOf(direction));
    if (this.node.isHeard('frame_changed')) this.node.emit('frame_changed');
  }

  #finish(): void {
    this.isPlaying = false;
    this.node.emit('animation_finished');
  }
}

const animatedSprite2d: NodeClass<AnimatedSprite> = {
  name: 'AnimatedSprite2D',
  signals: ['animation_changed', 'animation_finished', 'animation_looped', 'frame_changed', 'sprite_frames_changed'],
  create: (node) => new AnimatedSprite(node),
  properties: {
    animation: { set: (sprite, name: string) => sprite.setAnimation(name) },
    frame: { set: (sprite, frame: number) => sprite.show(frame, entryOf(sprite.direction)) },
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
