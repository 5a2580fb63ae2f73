import { Editable } from '../../base/editable.ts';
import { definedOf, type Settings } from '../../base/settings.ts';
import type { Curve } from '../../values/curve.ts';

export const SWITCH_SYNC = 1;
export const SWITCH_AT_END = 2;
export const ADVANCE_DISABLED = 0;
export const ADVANCE_AUTO = 2;

/** How and when a state machine goes from one state to another. */
export class AnimationNodeStateMachineTransition extends Editable {
  switchMode = 0;
  advanceMode = 1;
  xfadeTime = 0;
  xfadeCurve: Curve | null = null;
  /** Whether a loop counts as ending with its cycle. */
  breakLoopAtEnd = false;
  /** Whether the new state starts from the top. */
  reset = true;
  /** The lowest wins among automatic transitions, and it multiplies the cost for `travel`. */
  priority = 1;
  /** Whether taking the transition clears its condition. Godot has no such thing. */
  trigger = false;
  #condition = '';
  #expression = '';

  constructor(settings: Settings<AnimationNodeStateMachineTransition> = {}) {
    super();
    Object.assign(this, definedOf(settings));
  }

  /** The name of a flag, `conditions/<name>` among the machine's parameters, that an automatic transition waits for. */
  get advanceCondition(): string {
    return this.#condition;
  }

  set advanceCondition(name: string) {
    this.#condition = name;
    this.changed();
  }

  /** An expression that it waits for too, on the tree's `expressionContext`. */
  get advanceExpression(): string {
    return this.#expression;
  }

  set advanceExpression(source: string) {
    this.#expression = source;
    this.changed();
  }
}
