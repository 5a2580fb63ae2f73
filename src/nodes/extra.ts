import type { Archive } from '../base/archive.ts';
import type { SceneInstance } from './instance.ts';

/** What an extra does for one scene. */
export interface Behaviour {
  /** Runs in `scene.advance`, after the mixers. */
  advance?(clock: { readonly delta: number }): void;
  serialize?(archive: Archive): void;
  dispose?(): void;
}

/** Something that a scene does only when it is asked to, as in `instantiate({ use: [ik2d] })`. */
export interface Extra {
  /** A scene takes one extra of each name. It is also where its state goes in a snapshot. */
  readonly name: string;
  /** @internal Behaviours advance in ascending order, and then in the order of their arrival. The default is 0. */
  readonly order?: number;
  /** @internal Returns nothing where the scene has no use for it. */
  attach(instance: SceneInstance): Behaviour | undefined;
}
