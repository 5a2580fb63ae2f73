export { SpineDriver, type SpineDriverOptions } from './driver.ts';
export { boneFilter } from './filters.ts';
export type { SpineSkeleton, SpineSkeletonData, SpineView } from './runtime.ts';
