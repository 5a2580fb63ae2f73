import type { AudioOutput, LoadedSound, PlayOptions, Voice } from './output.ts';

const GESTURES = ['pointerup', 'keydown'];
/** Volume comes once a frame, and a step in it would click. */
const SMOOTHING_SECONDS = 0.005;

/** Plays sounds through Web Audio. */
export class WebAudioOutput implements AudioOutput {
  #context: BaseAudioContext | undefined;
  readonly #buses = new Map<string, GainNode>();

  /** By default it makes a context of its own, when the first sound plays. */
  constructor(context?: BaseAudioContext) {
    this.#context = context;
  }

  get context(): BaseAudioContext {
    this.#context ??= createContext();
    return this.#context;
  }

  /** What the players of one of Godot's buses go through. Every bus leads to `Master`, and that to the speakers. */
  bus(name = 'Master'): GainNode {
    const known = this.#buses.get(name);
    if (known) return known;
    const bus = this.context.createGain();
    bus.connect(name === 'Master' ? this.context.destination : this.bus());
    this.#buses.set(name, bus);
    return bus;
  }

  async load(url: string): Promise<LoadedSound> {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
    const decoder = this.#context ?? new OfflineAudioContext(1, 1, 48_000);
    const buffer = await decoder.decodeAudioData(await response.arrayBuffer());
    return { duration: buffer.duration, play: (options) => this.#play(buffer, options) };
  }

  #play(buffer: AudioBuffer, options: PlayOptions): Voice {
    const { context } = this;
    const { start, loop, volume, pitch, bus, onEnd } = options;
    const isLocked = context instanceof AudioContext && context.state !== 'running';
    if (isLocked && !loop && navigator.userActivation?.hasBeenActive === false) return silence(buffer, options);
    const gain = new GainNode(context, { gain: volume });
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: pitch, loop: !!loop });
    source.loopStart = loop?.start ?? 0;
    source.loopEnd = loop?.end ?? 0;
    source.connect(gain).connect(this.bus(bus));
    source.onended = () => {
      gain.disconnect();
      onEnd();
    };
    source.start(0, start);
    return {
      setVolume: (value) => void gain.gain.setTargetAtTime(value, context.currentTime, SMOOTHING_SECONDS),
      setPitch: (value) => void source.playbackRate.setValueAtTime(value, context.currentTime),
      stop() {
        source.onended = null;
        source.stop();
        gain.disconnect();
      },
    };
  }
}

/** A browser keeps a page silent until the user has touched it, and may silence it again, as a phone call does. */
function createContext(): AudioContext {
  const context = new AudioContext();
  // Not every gesture counts: after Escape, say, the promise waits on, and the next gesture has to ask again.
  const resume = (): void => void context.resume();
  const listen = (): void => {
    const isSilenced = context.state !== 'running' && context.state !== 'closed';
    for (const gesture of GESTURES) (isSilenced ? addEventListener : removeEventListener)(gesture, resume, true);
  };
  context.addEventListener('statechange', listen);
  listen();
  return context;
}

/** Stands for a sound that may not be heard yet. Left to wait, all such would burst out at the first touch. */
function silence({ duration }: AudioBuffer, { start, pitch, onEnd }: PlayOptions): Voice {
  const timer = setTimeout(onEnd, (1000 * (duration - start)) / pitch);
  return { setVolume() {}, setPitch() {}, stop: () => clearTimeout(timer) };
}

/** The output that assets use unless they are given another. */
export const webAudio: WebAudioOutput = new WebAudioOutput();
