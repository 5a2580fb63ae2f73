/**
 * What few scenes need is left out of `animtree/pixi`, and is imported when an asset that has it is loaded.
 *
 * Each module that is imported so begins by importing all of `animtree/pixi`. esbuild makes a chunk for each set of
 * modules that need the same files, and would otherwise cut a game's first load into dozens, which compress badly.
 */
import type { Asset } from '../scene/asset.ts';
import type { ObjectData } from '../values/value.ts';
import type { ViewExtra } from './view-extra.ts';

interface Feature {
  /** Is asked about each node and resource of the asset. */
  isNeededBy(object: ObjectData): boolean;
  load(): Promise<ViewExtra>;
}

/** The test for a feature that these classes and their subclasses need. */
export function anyOf(...classes: string[]): Feature['isNeededBy'] {
  return (object) => classes.some((name) => object.isClass(name));
}

/** The `light_mode` of a CanvasItemMaterial that is not seen without a light. */
const LIGHT_ONLY = 2;
/** The `background_mode` of an Environment that acts on 2D. */
export const BACKGROUND_CANVAS = 3;

/** Where two features paint the same class, the later one wins. */
const FEATURES: readonly Feature[] = [
  { isNeededBy: anyOf('Control'), load: async () => (await import('./behaviours/anchors.ts')).anchors },
  { isNeededBy: anyOf('PathFollow2D'), load: async () => (await import('./behaviours/path-follow.ts')).pathFollow },
  {
    isNeededBy: anyOf('SkeletonModificationStack2D'),
    load: async () => (await import('./behaviours/ik.ts')).ik2d,
  },
  {
    isNeededBy: anyOf('AudioStreamPlayer', 'AudioStreamPlayer2D', 'AudioStreamPlayer3D'),
    load: async () => (await import('./sound/scene-sound.ts')).sound,
  },
  {
    isNeededBy: anyOf('Camera2D'),
    load: async () => (await import('./behaviours/cameras.ts')).windowCameras,
  },
  {
    isNeededBy: anyOf('VisibleOnScreenNotifier2D'),
    load: async () => (await import('./behaviours/screen-notifiers.ts')).windowNotifiers,
  },
  {
    isNeededBy: anyOf('Parallax2D', 'ParallaxBackground', 'ParallaxLayer'),
    load: async () => (await import('./window/repeats.ts')).paintedParallax,
  },
  {
    isNeededBy: anyOf('SubViewport'),
    load: async () => (await import('./window/sub-viewports.ts')).subViewports,
  },
  { isNeededBy: anyOf('MeshInstance2D'), load: async () => (await import('./painters/mesh.ts')).meshes },
  {
    isNeededBy: anyOf('CPUParticles2D', 'GPUParticles2D'),
    load: async () => (await import('./particles/index.ts')).paintedParticles,
  },
  {
    // Only a shader for canvas items is translated, and nothing but a shader can see what a BackBufferCopy does.
    isNeededBy: (object) => object.isClass('Shader') && object.get('fragment') !== undefined,
    load: async () => (await import('./shaders/index.ts')).shaders,
  },
  {
    isNeededBy: anyOf('TileMapLayer', 'TileMap'),
    load: async () => (await import('./tiles/index.ts')).paintedTileMaps,
  },
  {
    isNeededBy: anyOf(
      ...['Container', 'BaseButton', 'Range', 'Panel', 'Separator', 'RichTextLabel'],
      ...['LineEdit', 'TextEdit', 'ItemList', 'Tree'],
    ),
    load: async () => (await import('./controls/feature.ts')).controlsFeature,
  },
  {
    isNeededBy: anyOf(
      'Label',
      'RichTextLabel',
      'Button',
      'LinkButton',
      'ProgressBar',
      'LineEdit',
      'SpinBox',
      'TabContainer',
    ),
    load: async () => (await import('./text/feature.ts')).text,
  },
  { isNeededBy: anyOf('RichTextLabel'), load: async () => (await import('./text/rich-text-feature.ts')).richText },
  {
    isNeededBy: (object) => anyOf('Light2D', 'CanvasModulate')(object) || object.get('light_mode') === LIGHT_ONLY,
    load: async () => (await import('./lights/index.ts')).lights,
  },
  {
    isNeededBy: (object) => object.isClass('Environment') && object.get('background_mode') === BACKGROUND_CANVAS,
    load: async () => (await import('./environment/index.ts')).environments,
  },
  { isNeededBy: anyOf('LightOccluder2D'), load: async () => (await import('./lights/occluder-painter.ts')).occluders },
];

export function featuresOf(asset: Asset): Feature[] {
  const objects = [...asset.template.nodes, ...asset.resources.values()];
  return FEATURES.filter(({ isNeededBy }) => objects.some(isNeededBy));
}
