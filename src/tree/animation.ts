import { definedOf, type Settings } from '../base/settings.ts';
import type { Clip } from '../mixer/weighted-clips.ts';
import { LOOP_NONE, type LoopMode } from '../values/wrap.ts';
import { AnimationNode } from './animation-node.ts';
import { ClipPlayer, PLAY_FORWARD } from './clip-player.ts';
import type { GraphNode, Processor } from './graph-node.ts';

/** Keeps the clips of several nodes in step. `syncPhase` makes one. */
export interface PhaseGroup {
  /** @internal Returns what puts the group's time in place of the node's own, before each visit. */
  join(node: GraphNode, clip: Clip): () => void;
}

/** Plays one clip. */
export class AnimationNodeAnimation extends AnimationNode {
  playMode: number = PLAY_FORWARD;
  /** Whether the step that starts the clip also moves it on. */
  advanceOnStart = false;
  /** Whether `timelineLength` and `loopMode` stand for the clip's own. */
  useCustomTimeline = false;
  timelineLength = 1;
  loopMode: LoopMode = LOOP_NONE;
  /** Whether the clip is stretched to fill that timeline. */
  stretchTimeScale = true;
  startOffset = 0;
  #animation = '';
  #phaseGroup: PhaseGroup | undefined;

  constructor(settings: Settings<AnimationNodeAnimation> = {}) {
    super();
    Object.assign(this, definedOf(settings));
  }

  /** The clip's name. */
  get animation(): string {
    return this.#animation;
  }

  set animation(name: string) {
    this.#animation = name;
    this.changed();
  }

  /** @internal */
  get phaseGroup(): PhaseGroup | undefined {
    return this.#phaseGroup;
  }

  /** @internal */
  set phaseGroup(group: PhaseGroup | undefined) {
    this.#phaseGroup = group;
    this.changed();
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    const clip = node.graph.program.clips.get(this.animation);
    const backward = node.declare('backward', false);
    const cause = `there is no animation "${this.animation}"`;
    return clip ? new ClipPlayer(this, node, clip, backward) : { process: () => node.refuse(cause) };
  }
}
