/** What makes the sound. A game with its own mixer gives one of these to `Assets.load` or `loadMedia`. */
export interface AudioOutput {
  load(url: string): Promise<LoadedSound>;
}

export interface LoadedSound {
  /** In seconds. */
  readonly duration: number;
  play(options: PlayOptions): Voice;
  unload?(): void;
}

export interface PlayOptions {
  /** The seconds into the sound at which to start. */
  readonly start: number;
  /** The seconds that it repeats between, if it loops. */
  readonly loop: { readonly start: number; readonly end: number } | undefined;
  /** A factor, where 1 is the sound as it is. */
  readonly volume: number;
  readonly pitch: number;
  /** The name of the player's audio bus in Godot. */
  readonly bus: string;
  /** To be called when the sound has run out, but not when it is stopped. */
  onEnd(): void;
}

/** A sound that is playing. */
export interface Voice {
  setVolume(volume: number): void;
  setPitch(pitch: number): void;
  stop(): void;
}
