import type { Emitter } from '../base/emitter.ts';
import type { Finish, MixerSignals } from './signals.ts';

interface Wait {
  /** The clip that is waited for, or none for any. */
  readonly name: string | undefined;
  settle(finish: Finish): void;
}

/** Looks out for a clip that will not finish. Returns a function that stops this. */
type Lookout = (abandoned: (clip: string) => void) => (() => void) | undefined;

/** The promises that one mixer's `finished` has made. */
export class Waits {
  // Replaced, never changed, since settling one removes it.
  #open: readonly Wait[] = [];

  add(mixer: Emitter<MixerSignals>, name: string | undefined, lookout: Lookout): Promise<Finish> {
    return new Promise((resolve) => {
      const settle = (finish: Finish): void => {
        for (const stop of stops) stop?.();
        this.#open = this.#open.filter((other) => other.settle !== settle);
        resolve(finish);
      };
      const stops = [
        mixer.on(
          'animation_finished',
          (ended) => (name ?? ended) === ended && settle({ reason: 'finished', name: ended }),
        ),
        lookout((cut) => settle({ reason: 'interrupted', name: cut })),
      ];
      this.#open = [...this.#open, { name, settle }];
    });
  }

  /** Tells those who wait for the clip that it will not finish. One that never played concerns nobody else. */
  abandon(clip: string, hasPlayed = true): void {
    for (const { name, settle } of this.#open) {
      if (name === clip || (hasPlayed && name === undefined)) settle({ reason: 'interrupted', name: clip });
    }
  }

  settleAll(reason: Finish['reason']): void {
    for (const { settle } of this.#open) settle({ reason, name: '' });
  }
}
