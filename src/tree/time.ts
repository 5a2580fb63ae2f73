/** The nodes that change their input's clock. */
import { definedOf, type Settings } from '../base/settings.ts';
import { clamp, isBelow, MAX_STEP } from '../values/approx.ts';
import { AnimationNode } from './animation-node.ts';
import type { GraphNode, Processor } from './graph-node.ts';

/** Plays its input `scale` times as fast. */
export class AnimationNodeTimeScale extends AnimationNode {
  constructor() {
    super(['in']);
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    const scale = node.declare('scale', 1);
    return {
      process: () => {
        const input = node.ask(node.inputs[0]);
        if (!input.seeked) input.delta = clamp(input.delta * node.evaluation.state[scale], -MAX_STEP, MAX_STEP);
        return input.run();
      },
    };
  }
}

/** Makes its input jump to `seek_request`, which then goes back to -1. */
export class AnimationNodeTimeSeek extends AnimationNode {
  /** Whether the jump counts as time elapsed, for root motion and for the key before it. */
  explicitElapse = true;

  constructor(settings: Settings<AnimationNodeTimeSeek> = {}) {
    super(['in']);
    Object.assign(this, definedOf(settings));
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    const request = node.declare('seek_request', -1);
    return {
      process: () => {
        const { state, out } = node.evaluation;
        const input = node.ask(node.inputs[0]);
        if (!isBelow(state[request], 0)) {
          input.time = state[request];
          input.seeked = true;
          input.external = this.explicitElapse;
          out[request] = -1;
        }
        return input.run();
      },
    };
  }
}
