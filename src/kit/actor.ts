/** Something that an actor animates: a bone, or one property of a node. */
export interface ActorTrack {
  /** As in `Skeleton3D:hip` or `Body/Arm:rotation`. A layer's `filter` names these. */
  readonly path: string;
  /** The name of its bone or node, then of each one above that. A layer's `bones` names these. */
  readonly lineage: readonly string[];
}

/** What `applyWeights` needs of a character. Each method should throw for a clip that does not exist. */
export interface Actor {
  /** Needed only for filtered layers. The list is replaced when it changes, never edited. */
  readonly tracks?: readonly ActorTrack[];
  /** Starts the clip from its beginning, even if it is playing. */
  play(clip: string): void;
  stop(clip: string): void;
  /**
   * Called for every playing clip, lower layers first. A clip adds its weight times its difference from the rest pose,
   * so additive layers take the total past 1. Under a filter, `shares[i]` scales the weight on `tracks[i]`.
   */
  setWeight(clip: string, weight: number, shares?: Float32Array): void;
}

/** One clip of one character, or of one part of it, whose time the game decides. */
export interface ClipControl {
  /** In seconds. */
  readonly length: number;
  pose(time: number): void;
}
