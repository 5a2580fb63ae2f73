/** What the options of Godot's WAV importer do to a sound. */
import type { Samples } from './wav.ts';

/** Trimming takes anything under -50 dB for silence, and fades out what then comes last. */
const SILENCE = 10 ** (-50 / 20);
const FADE_FRAMES = 500;

function mapChannels(samples: Samples, change: (channel: Float32Array) => Float32Array): Samples {
  return { ...samples, channels: samples.channels.map(change) };
}

/** A Catmull-Rom curve through the samples, read at the new rate. */
export function resampled(samples: Samples, rate: number): Samples {
  const step = samples.rate / rate;
  return mapChannels({ ...samples, rate }, (channel) => {
    const at = (frame: number): number => channel[Math.min(Math.max(frame, 0), channel.length - 1)];
    return new Float32Array(Math.floor(channel.length / step)).map((_, frame) => {
      const index = Math.floor(frame * step);
      const t = frame * step - index;
      const [before, from, to, after] = [at(index - 1), at(index), at(index + 1), at(index + 2)];
      const bend = 2 * before - 5 * from + 4 * to - after + t * (3 * (from - to) + after - before);
      return from + 0.5 * t * (to - before + t * bend);
    });
  });
}

export function normalized(samples: Samples): Samples {
  const peakOf = (channel: Float32Array): number => channel.reduce((peak, x) => Math.max(peak, Math.abs(x)), 0);
  const peak = Math.max(...samples.channels.map(peakOf));
  return peak > 0 ? mapChannels(samples, (channel) => channel.map((x) => x / peak)) : samples;
}

function average(channels: Float32Array[], measure: (sample: number) => number): Float32Array {
  const [left, right = left] = channels;
  return left.map((sample, frame) => (measure(sample) + measure(right[frame])) / 2);
}

export function trimmed(samples: Samples): Samples {
  const loudness = average(samples.channels, Math.abs);
  const first = loudness.findIndex((level) => level > SILENCE);
  const last = loudness.findLastIndex((level) => level > SILENCE);
  if (first >= last) return samples;
  const fade = (sample: number, frame: number): number => {
    const remaining = last - first - frame;
    return remaining < FADE_FRAMES ? (sample * (remaining - 1)) / FADE_FRAMES : sample;
  };
  return mapChannels(samples, (channel) => channel.subarray(first, last).map(fade));
}

export function inMono(samples: Samples): Samples {
  return { ...samples, channels: [average(samples.channels, (sample) => sample)] };
}
