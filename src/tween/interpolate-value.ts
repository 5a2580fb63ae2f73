import { Easing } from '../values/easing.ts';
import { toValue, type Value, type ValueInput } from '../values/value.ts';
import { checkEase, checkTransition } from './eased-tweener.ts';
import { interpolationBetween } from './interpolation.ts';
import { functionTarget } from './targets.ts';

/** What a tween makes of a value that it was given. A vector comes as an array, however it was written. */
export type TweenedValue<Input> = Input extends number
  ? number
  : Input extends string
    ? string
    : Input extends boolean
      ? boolean
      : number[];

/** The value that a tween from `initial` to `initial + delta` has after `elapsed` of its `duration` seconds. */
export function interpolateValue<Input extends ValueInput>(
  initial: Input,
  delta: Input,
  elapsed: number,
  duration: number,
  transition: number,
  ease: number,
): TweenedValue<Input> {
  const interpolation = interpolationBetween(toValue(initial), toValue(delta), 'interpolateValue');
  const easing = new Easing();
  easing.fraction = duration === 0 ? 1 : elapsed / duration;
  easing.transition = checkTransition(transition);
  easing.ease = checkEase(ease);
  if (duration !== 0) easing.apply();
  const results: Value[] = [];
  interpolation.endRelatively();
  interpolation.write(
    functionTarget((value) => results.push(value)),
    easing,
  );
  return results[0] as TweenedValue<Input>;
}
