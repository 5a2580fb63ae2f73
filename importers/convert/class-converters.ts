import { bakedTextures } from '../baked/index.ts';
import { isA } from '../classes.ts';
import { controls } from '../controls/index.ts';
import { fonts, texts } from '../fonts/fonts.ts';
import { meshInstances } from '../meshes/converter.ts';
import { particleMaterials } from '../particles/converter.ts';
import { endingOf } from '../paths.ts';
import { pictures } from '../pictures/converter.ts';
import { shaders } from '../shaders/index.ts';
import { sounds } from '../sounds/converter.ts';
import { tileMaps, tileSets } from '../tiles/converter.ts';
import type { ClassConverter } from './class-converter.ts';

/** A class that is not here has its stored properties copied as they are. */
export const CLASS_CONVERTERS: ClassConverter[] = [
  controls,
  fonts,
  pictures,
  texts,
  bakedTextures,
  shaders,
  // Each converter has a line of its own.
  meshInstances,
  particleMaterials,
  sounds,
  tileMaps,
  tileSets,
];

export function convertersOf(type: string): ClassConverter[] {
  return CLASS_CONVERTERS.filter(({ classes }) => isA(type, ...classes));
}

/** The converter that reads this kind of file, and the class that Godot loads the file as. */
export function converterOfFile(path: string, claimed = ''): { converter: ClassConverter; type: string } | undefined {
  const ending = endingOf(path);
  // A picture may be imported as a font, which only the class that its users claim for it tells.
  if (isA(claimed, 'Font') && Object.hasOwn(pictures.endings ?? {}, ending))
    return { converter: fonts, type: 'FontFile' };
  for (const converter of CLASS_CONVERTERS) {
    const { endings = {} } = converter;
    if (Object.hasOwn(endings, ending)) return { converter, type: endings[ending] };
  }
  return undefined;
}
