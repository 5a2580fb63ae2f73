export { ModelBinding, type ModelBindingOptions } from './binding.ts';
export type { ClipOptions, ThreeClips } from './convert-clips.ts';
export { convertClips, convertModel } from './convert-model.ts';
