/**
 * Clips in a phase group have no clocks of their own. They share a phase, which counts strides: a stride runs from one
 * marker to the next, or is the whole cycle. It passes in the average of the clips' times for it, by their weights.
 *
 *     evaluation   L───────R───────L      phase 0.5 is halfway from L to R in both,
 *     run      L───R─────L          and phase 1 is R
 */
import { AnimtreeError, fail } from '../base/errors.ts';
import type { MixerExtension } from '../mixer/extension.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { Clip } from '../mixer/weighted-clips.ts';
import { AnimationNodeAnimation, type PhaseGroup } from '../tree/animation.ts';
import type { Graph } from '../tree/graph.ts';
import type { GraphNode } from '../tree/graph-node.ts';
import type { AnimationTree } from '../tree/tree.ts';
import { isWeightless, modulo } from '../values/approx.ts';
import { LOOP_LINEAR } from '../values/wrap.ts';
import { Cycle } from './cycle.ts';

// The group's slots. The weights' sum, and the weighted seconds of each stride, are gathered in one step for the next.
const NAMES = ['phase', 'last_phase', 'lead', 'weight'];
const [PHASE, LAST_PHASE, LEAD, WEIGHT, STRIDES] = [0, 1, 2, 3, 4];
// In `LEAD`: whether a clip has yet moved the phase on in this step, and if so whether it jumped.
const [NOT_LED, RESUMED, JUMPED] = [0, 1, 2];
/** Keeps steps from ending exactly on a loop's seam, where rounding would fire a key twice or not at all. */
const NUDGE = 1e-9;
/** Keys fire a little early, by a margin in seconds. A phase this near a marker goes on to it, so that all clips agree. */
const REACH = 2e-4;

/** Where each stride starts, and the seconds that it takes. */
function stridesOf({ animation, length, loopMode, name }: Clip, markers: readonly string[]): [number, Float64Array] {
  if (loopMode !== LOOP_LINEAR) fail(`"${name}" cannot keep a phase: it does not loop.`);
  const missing = markers.find((marker) => !animation.hasMarker(marker));
  if (missing !== undefined) fail(`"${name}" has no marker "${missing}".`);
  const times = markers.length > 0 ? markers.map((marker) => animation.getMarkerTime(marker)) : [0];
  const strides = Float64Array.from(times, (time, i) => modulo(times[(i + 1) % times.length] - time, length) || length);
  if (strides.reduce((sum, stride) => sum + stride) > length * 1.001)
    fail(`The markers of "${name}" are out of order.`);
  return [times[0], strides];
}

class SyncGroup implements PhaseGroup {
  readonly #name: string;
  readonly #markers: readonly string[];
  readonly #slots = new WeakMap<Graph, number>();

  constructor(name: string, markers: readonly string[]) {
    this.#name = name;
    this.#markers = markers;
  }

  join(node: GraphNode, clip: Clip): () => void {
    try {
      return this.#follower(node, clip, ...stridesOf(clip, this.#markers));
    } catch (error) {
      // The clip has been edited since it joined, or another character's library has one of the same name.
      if (!(error instanceof AnimtreeError)) throw error;
      node.graph.warn(`"${node.path}" keeps its own time. ${error.message}`);
      return () => {};
    }
  }

  #follower(node: GraphNode, { length }: Clip, origin: number, strides: Float64Array): () => void {
    const first = this.#slots.get(node.graph) ?? this.#declare(node.graph, strides.length);
    const own = new Cycle(strides);
    const blended = new Cycle(new Float64Array(strides.length));

    /** The first clip of a step moves the phase on. If none played in the last, it also says where the phase is. */
    const lead = (state: number[]): void => {
      const total = state[first + WEIGHT];
      const resumes = total > 0 && !(node.seeked && node.external);
      const cycle = resumes ? blended : own;
      for (let i = 0; i < strides.length; i++) {
        blended.strides[i] = state[first + STRIDES + i] / total;
        state[first + STRIDES + i] = 0;
      }
      if (resumes) {
        cycle.phase = state[first + PHASE] - strides.length * Math.floor(state[first + PHASE] / strides.length);
        cycle.phaseToTime();
      } else {
        cycle.time = node.time - origin - node.delta;
        cycle.timeToPhase();
      }
      state[first + LAST_PHASE] = cycle.phase;
      cycle.time += node.delta;
      cycle.timeToPhase();
      const ahead = (Math.round(cycle.phase) - cycle.phase) * Math.sign(node.delta);
      state[first + PHASE] = resumes && ahead > 0 && ahead < REACH ? Math.round(cycle.phase) : cycle.phase;
      state[first + WEIGHT] = 0;
      state[first + LEAD] = resumes ? RESUMED : JUMPED;
    };

    return () => {
      const { state } = node.evaluation;
      const weight = Math.abs(node.share);
      const counts = !node.looksAhead && !isWeightless(weight);
      const leads = counts && state[first + LEAD] === NOT_LED;
      if (leads) lead(state);
      if (!counts && !state[first + WEIGHT]) return;
      for (let i = 0; counts && i < strides.length; i++) state[first + STRIDES + i] += strides[i] * weight;
      if (counts) state[first + WEIGHT] += weight;
      const resumes = state[first + LEAD] === RESUMED;
      if (leads && !resumes) return;
      // A clip that joins a running group is not rewound, so the keys of this step fire as the others' do.
      if (counts && resumes && !node.external) node.seeked = false;
      own.phase = state[first + LAST_PHASE];
      own.phaseToTime();
      const before = own.time;
      own.phase = state[first + PHASE];
      own.phaseToTime();
      const time = origin + own.time + (node.seeked ? 0 : NUDGE);
      node.time = time - length * Math.floor(time / length);
      node.delta = own.time - before;
    };
  }

  #declare(graph: Graph, strideCount: number): number {
    const names = [...NAMES, ...Array.from({ length: strideCount }, (_, i) => `stride_${i}`)];
    const [first] = names.map((name) => graph.declare(`phases/${this.#name}/${name}`, 0, 'read'));
    this.#slots.set(graph, first);
    graph.extensions.add(
      (mixer: AnimationMixer): MixerExtension => ({
        stepped() {
          const { state } = mixer as AnimationTree;
          if (state[first + LEAD] === NOT_LED) state[first + WEIGHT] = 0;
          state[first + LEAD] = NOT_LED;
        },
        reset() {
          const { state } = mixer as AnimationTree;
          state[first + WEIGHT] = 0;
          state[first + LEAD] = NOT_LED;
        },
      }),
    );
    return first;
  }
}

export interface PhaseOptions {
  /** Markers that every clip has, in the order in which they come. Without them, the clips' starts line up. */
  markers?: readonly string[];
}

/**
 * Keeps looping clips of different lengths in step, wherever the tree's graph plays them: in a blend space, under a
 * Blend2, or on both sides of a transition. It edits the graph, so it holds for every character that shares that.
 * Returns a function that gives the clips their own time back.
 *
 *     syncPhase(scene.tree(), ['walk', 'run'], { markers: ['left', 'right'] });
 */
export function syncPhase(
  tree: AnimationTree,
  clips: readonly string[],
  { markers = [] }: PhaseOptions = {},
): () => void {
  for (const clip of clips) stridesOf(tree.clip(clip), markers);
  const group = new SyncGroup([...[...clips].sort(), ...markers].join('+'), [...markers]);
  const members = [...tree.graph.descriptions.values()].filter(
    (node): node is AnimationNodeAnimation => node instanceof AnimationNodeAnimation && clips.includes(node.animation),
  );
  if (members.length === 0) fail(`The graph of "${tree.node.path}" plays none of "${clips.join('", "')}".`);
  const reshaped = members.find((node) => node.useCustomTimeline || node.playMode || node.startOffset);
  if (reshaped) fail(`"${reshaped.animation}" cannot keep a phase where it plays backwards, or on a custom timeline.`);
  for (const node of members) node.phaseGroup = group;
  return () => {
    for (const node of members) if (node.phaseGroup === group) node.phaseGroup = undefined;
  };
}
