import { fail, UnknownNameError } from '../base/errors.ts';
import { AnimationMixer } from '../mixer/mixer.ts';
import { RootPlacement } from './placement.ts';
import { RootPoser } from './poser.ts';
import { Root } from './root.ts';

/** A scene, or just the one of its players and trees whose clips are meant. */
export type ClipSource = AnimationMixer | { readonly mixers: readonly AnimationMixer[] };

export function mixersOf(source: ClipSource): readonly AnimationMixer[] {
  const mixers = source instanceof AnimationMixer ? [source] : source.mixers;
  return mixers.length > 0 ? mixers : fail('Root motion needs a scene with an AnimationPlayer or an AnimationTree.');
}

/** One of the things that a sampler poses: the character, or a mirror of it. */
export class RootPart {
  /** A mirror need not have one. */
  readonly root: Root | undefined;
  readonly #posers: readonly RootPoser[];
  readonly #undo: (() => void)[] = [];

  constructor(source: ClipSource, path: string, up?: readonly number[]) {
    const mixers = mixersOf(source);
    const finder = mixers.find((mixer) => Root.exists(mixer, path));
    const root = finder && new Root(finder, path, up);
    // Where two mixers have a clip of the same name, the one that moves the root is meant.
    const rank = (mixer: AnimationMixer): number => (root?.spellingIn(mixer) === undefined ? 1 : 0);
    this.root = root;
    this.#posers = [...mixers].sort((a, b) => rank(a) - rank(b)).map((mixer) => new RootPoser(mixer));
  }

  poserOf(clip: string): RootPoser {
    const posers = this.#posers;
    for (let i = 0; i < posers.length; i++) if (posers[i].hasAnimation(clip)) return posers[i];
    const known = posers.flatMap((poser) => poser.getAnimationList());
    throw new UnknownNameError('animation', clip, known);
  }

  /** Puts the root at rest, and stops the mixers from writing it. */
  detach(): void {
    const { root } = this;
    if (!root) return;
    for (const poser of this.#posers) {
      const { owner } = poser;
      const before = owner.rootMotionTrack;
      poser.rootMotionTrack = root.pathIn(owner);
      if (before && root.spellingIn(owner) === undefined) continue;
      owner.rootMotionTrack = poser.rootMotionTrack;
      this.#undo.push(() => Object.assign(owner, { rootMotionTrack: before }));
    }
    root.write(new RootPlacement());
    root.instance.dispatcher.run(() => root.instance.store.notify());
  }

  reattach(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }
}
