/** What few scenes need is left out of `animtree/pixi`, and is imported when an asset that has it is loaded. */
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

/** Where two features paint the same class, the later one wins. */
const FEATURES: readonly Feature[] = [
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
    isNeededBy: anyOf('Container', 'BaseButton', 'Range', 'Panel', 'Separator', 'LineEdit'),
    load: async () => (await import('./controls/feature.ts')).controlsFeature,
  },
];

export function loadFeatures(asset: Asset): Promise<ViewExtra[]> {
  const objects = [...asset.template.nodes, ...asset.resources.values()];
  return Promise.all(FEATURES.filter(({ isNeededBy }) => objects.some(isNeededBy)).map(({ load }) => load()));
}
