import type { Slot } from '../../nodes/layout.ts';
import { type Properties, propertiesOf } from '../../nodes/properties.ts';
import type { SceneNode } from '../../nodes/scene-node.ts';
import { Resource } from '../../values/value.ts';
import type { Media } from '../media.ts';
import type { LoadedSound, PlayOptions, Voice } from './output.ts';

const MAX_NESTING = 8;
const SEQUENTIAL = 2;

function loopOf(stream: Resource, { duration }: LoadedSound): PlayOptions['loop'] {
  if (stream.get('loop')) {
    // Music that is counted in beats loops after its last one, whatever rings on.
    const beats = (60 * Number(stream.get('beat_count'))) / Number(stream.get('bpm'));
    return { start: Number(stream.get('loop_offset') ?? 0), end: beats > 0 && beats < duration ? beats : duration };
  }
  if (!stream.get('loop_mode')) return undefined;
  const [start, end] = ['loop_begin', 'loop_end'].map(
    (name) => Number(stream.get(name)) / Number(stream.get('mix_rate')),
  );
  return { start, end: end > start ? end : duration };
}

/** One sound that a player is playing. */
export interface Sound {
  readonly voice: Voice;
  readonly duration: number;
  /** What an AudioStreamRandomizer adds, and the weight of the clip that started it. */
  readonly volume: number;
  readonly pitch: number;
  weight: number;
  isOver: boolean;
}

/** An AudioStreamPlayer of any kind. Where it stands makes no difference to what is heard. */
export class Speaker {
  readonly #node: SceneNode;
  readonly #media: Media;
  readonly #properties: Properties;
  readonly #playing: Slot;
  /** All that it is playing, and those among them that are its own `stream`. */
  readonly #sounds = new Set<Sound>();
  #own: Sound[] = [];
  readonly #lastPicks = new Map<Resource, number>();

  constructor(node: SceneNode, media: Media) {
    const { store } = node.instance;
    this.#node = node;
    this.#media = media;
    this.#properties = propertiesOf(node.instance);
    this.#playing = store.slot(node.data, 'playing', false);
    node.watch('stream', () => this.stopAll());
    node.watch('volume_db', () => this.#retune());
    node.watch('pitch_scale', () => this.#retune());
  }

  get isPlaying(): boolean {
    return this.#sounds.size > 0;
  }

  startAutoplay(): void {
    const { data } = this.#node;
    if (!this.isPlaying && (data.get('autoplay') || this.#properties.flag(data, 'playing'))) this.play(0);
  }

  start(stream: Resource, start: number, weight: number): Sound | undefined {
    let [volume, pitch] = [1, 1];
    let file: Resource | undefined = stream;
    for (let depth = 0; file?.type === 'AudioStreamRandomizer' && depth < MAX_NESTING; depth++) {
      volume *= 10 ** ((Number(file.get('random_volume_offset_db')) * (2 * Math.random() - 1)) / 20);
      pitch *= Number(file.get('random_pitch')) ** (2 * Math.random() - 1);
      file = this.#pick(file);
    }
    const loaded = file && this.#media.sound(file);
    if (!file || !loaded) return undefined;
    const voice = loaded.play({
      start: Math.max(start, 0),
      loop: loopOf(file, loaded),
      volume: this.#volume() * volume * weight,
      pitch: this.#pitch() * pitch,
      bus: this.#properties.text(this.#node.data, 'bus'),
      onEnd: () => this.#ended(sound),
    });
    const sound = { voice, duration: loaded.duration, volume, pitch, weight, isOver: false };
    this.#sounds.add(sound);
    this.report();
    return sound;
  }

  weigh(sound: Sound, weight: number): void {
    sound.weight = weight;
    sound.voice.setVolume(this.#volume() * sound.volume * weight);
  }

  stop(sound: Sound): void {
    if (!sound.isOver) sound.voice.stop();
    this.#forget(sound);
  }

  stopAll(): void {
    for (const sound of this.#sounds) this.stop(sound);
  }

  #volume(): number {
    return 10 ** (this.#properties.number(this.#node.data, 'volume_db') / 20);
  }

  #pitch(): number {
    return this.#properties.number(this.#node.data, 'pitch_scale', 1);
  }

  play(from: number): void {
    const stream = this.#properties.resource(this.#node.data, 'stream');
    const sound = stream && this.start(stream, from, 1);
    if (sound) this.#own.push(sound);
    const polyphony = Math.max(this.#properties.number(this.#node.data, 'max_polyphony', 1), 1);
    while (this.#own.length > polyphony) this.stop(this.#own[0]);
    this.report();
  }

  seek(to: number): void {
    if (this.#own.length === 0) return;
    this.stopAll();
    this.play(to);
  }

  #retune(): void {
    for (const sound of this.#sounds) {
      this.weigh(sound, sound.weight);
      sound.voice.setPitch(this.#pitch() * sound.pitch);
    }
  }

  #ended(sound: Sound): void {
    const wasOwn = this.#own.includes(sound);
    this.#forget(sound);
    if (wasOwn) this.#node.instance.dispatcher.run(() => this.#node.emit('finished'), true);
  }

  #forget(sound: Sound): void {
    sound.isOver = true;
    this.#sounds.delete(sound);
    this.#own = this.#own.filter((other) => other !== sound);
    this.report();
  }

  /** Keeps `playing` true to what is heard. */
  report(): void {
    this.#properties.write(this.#playing, Number(this.#sounds.size > 0));
  }

  #pick(randomizer: Resource): Resource | undefined {
    const entries = [...randomizer.properties].flatMap(([name, stream]) => {
      const weight = Number(randomizer.get(name.replace(/stream$/, 'weight')) ?? 1);
      return /^stream_\d+\/stream$/.test(name) && stream instanceof Resource && weight > 0 ? { stream, weight } : [];
    });
    const mode = randomizer.get('playback_mode');
    const last = this.#lastPicks.get(randomizer) ?? -1;
    const weights = entries.map(({ weight }, i) => (mode === 0 && i === last && entries.length > 1 ? 0 : weight));
    let lot = Math.random() * weights.reduce((sum, weight) => sum + weight, 0);
    const drawn = weights.findIndex((weight) => {
      lot -= weight;
      return lot < 0;
    });
    const pick = mode === SEQUENTIAL ? (last + 1) % entries.length : drawn;
    this.#lastPicks.set(randomizer, pick);
    return entries[pick]?.stream;
  }
}
