/** The nodes that mix their inputs by one amount. Each takes its timing from the input that counts most. */
import { definedOf, type Settings } from '../base/settings.ts';
import { AnimationNodeSync } from './animation-node.ts';
import { FILTER_BLEND, FILTER_IGNORE, FILTER_PASS, type GraphNode, type Processor } from './graph-node.ts';

/** From `in` to `blend`, as `blend_amount` goes from 0 to 1. Tracks outside the filter stay with `in`. */
export class AnimationNodeBlend2 extends AnimationNodeSync {
  constructor(settings: Settings<AnimationNodeBlend2> = {}) {
    super(['in', 'blend']);
    Object.assign(this, definedOf(settings));
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    const slot = node.declare('blend_amount', 0);
    return {
      process: () => {
        const { inputs } = node;
        const amount = node.evaluation.state[slot];
        node.ask(inputs[0]).weight = 1 - amount;
        node.ask(inputs[1]).weight = amount;
        const first = inputs[0].run(FILTER_BLEND, this.sync);
        const second = inputs[1].run(FILTER_PASS, this.sync);
        return amount > 0.5 ? second : first;
      },
    };
  }
}

/** From `-blend` through `in` to `+blend`, as `blend_amount` goes from -1 to 1. */
export class AnimationNodeBlend3 extends AnimationNodeSync {
  constructor(settings: Settings<AnimationNodeBlend3> = {}) {
    super(['-blend', 'in', '+blend']);
    Object.assign(this, definedOf(settings));
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    const slot = node.declare('blend_amount', 0);
    return {
      process: () => {
        const { inputs } = node;
        const amount = node.evaluation.state[slot];
        node.ask(inputs[0]).weight = Math.max(-amount, 0);
        node.ask(inputs[1]).weight = 1 - Math.abs(amount);
        node.ask(inputs[2]).weight = Math.max(amount, 0);
        const low = inputs[0].run(FILTER_IGNORE, this.sync);
        const middle = inputs[1].run(FILTER_IGNORE, this.sync);
        const high = inputs[2].run(FILTER_IGNORE, this.sync);
        return amount > 0.5 ? high : amount < -0.5 ? low : middle;
      },
    };
  }
}

/** `in`, plus `add_amount` times `add`. */
export class AnimationNodeAdd2 extends AnimationNodeSync {
  constructor(settings: Settings<AnimationNodeAdd2> = {}) {
    super(['in', 'add']);
    Object.assign(this, definedOf(settings));
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    const slot = node.declare('add_amount', 0);
    return {
      process: () => {
        const { inputs } = node;
        node.ask(inputs[1]).weight = node.evaluation.state[slot];
        const base = node.ask(inputs[0]).run(FILTER_IGNORE, this.sync);
        inputs[1].run(FILTER_PASS, this.sync);
        return base;
      },
    };
  }
}

/** `in`, plus `-add` for an `add_amount` below 0, or `+add` for one above. */
export class AnimationNodeAdd3 extends AnimationNodeSync {
  constructor(settings: Settings<AnimationNodeAdd3> = {}) {
    super(['-add', 'in', '+add']);
    Object.assign(this, definedOf(settings));
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    const slot = node.declare('add_amount', 0);
    return {
      process: () => {
        const { inputs } = node;
        const amount = node.evaluation.state[slot];
        node.ask(inputs[0]).weight = Math.max(-amount, 0);
        node.ask(inputs[2]).weight = Math.max(amount, 0);
        inputs[0].run(FILTER_PASS, this.sync);
        const base = node.ask(inputs[1]).run(FILTER_IGNORE, this.sync);
        inputs[2].run(FILTER_PASS, this.sync);
        return base;
      },
    };
  }
}

/** `in`, less `sub_amount` times `sub`. */
export class AnimationNodeSub2 extends AnimationNodeSync {
  constructor(settings: Settings<AnimationNodeSub2> = {}) {
    super(['in', 'sub']);
    Object.assign(this, definedOf(settings));
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    const slot = node.declare('sub_amount', 0);
    return {
      process: () => {
        const { inputs } = node;
        // It goes first because rotations do not commute.
        node.ask(inputs[1]).weight = -node.evaluation.state[slot];
        inputs[1].run(FILTER_PASS, this.sync);
        return node.ask(inputs[0]).run(FILTER_IGNORE, this.sync);
      },
    };
  }
}
