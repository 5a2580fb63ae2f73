/** Godot's interface nodes, with no renderer. A SceneView loads this by itself for an asset that needs it. */
export { getFocusOwner, pushAction } from './actions.ts';
export { controls } from './classes.ts';
export type { UiAction } from './interactive.ts';
export { labels } from './label.ts';
export { richText } from './rich-text-label.ts';
export { updateLayout } from './update-layout.ts';
