import * as tween from './tween.ts';

export type { EasedTweener as MethodTweener } from './eased-tweener.ts';
export type { PropertyTweener } from './property-tweener.ts';
export type { TweenSignals } from './sequence.ts';
export type { SubtweenTweener } from './subtween-tweener.ts';
export type { CallbackTweener, Tweener } from './tweener.ts';

// Pixi's loader imports tweens late. Were these exported straight from their own file, esbuild would load it with every
// game that imports anything from `animtree`.
export const Tween: typeof tween.Tween = tween.Tween;
export type Tween = tween.Tween;
export const useTweens: typeof tween.useTweens = tween.useTweens;
