let audio: AudioContext | undefined;

/** A footstep, as a short falling tone. Browsers allow it only after a click. */
export function playThud(hertz: number): void {
  audio ??= new AudioContext();
  const end = audio.currentTime + 0.12;
  const tone = new OscillatorNode(audio, { type: 'triangle' });
  const volume = new GainNode(audio);
  tone.frequency.setValueAtTime(hertz, audio.currentTime).exponentialRampToValueAtTime(hertz / 3, end);
  volume.gain.setValueAtTime(0.3, audio.currentTime).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(end);
}
