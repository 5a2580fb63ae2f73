export type { EasedTweener as MethodTweener } from './eased-tweener.ts';
export type { PropertyTweener } from './property-tweener.ts';
export type { TweenSignals } from './sequence.ts';
export type { SubtweenTweener } from './subtween-tweener.ts';
export { Tween, useTweens } from './tween.ts';
export type { CallbackTweener, Tweener } from './tweener.ts';
