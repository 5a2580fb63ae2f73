import type { ClassConverter } from '../convert/class-converter.ts';
import { PLACEMENT, replayPlacement } from './placement.ts';
import { resolveThemes } from './themes.ts';

export const controls: ClassConverter = {
  classes: ['Control'],
  replaces: PLACEMENT,
  node: ({ layers }) => replayPlacement(layers),
  scene: resolveThemes,
};
