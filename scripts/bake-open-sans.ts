/** Writes src/text/open-sans.ts from the font's files. Run it when the package changes: `tsx scripts/bake-open-sans.ts`. */
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { SUBSETS, subsetFile } from '../importers/fonts/default-font.ts';
import { measure, readFont } from '../importers/fonts/open-type.ts';
import { packMetrics } from '../importers/fonts/pack-metrics.ts';
import { repertoireOf } from '../importers/fonts/repertoire.ts';

const { resolve } = createRequire(import.meta.url);
const parts = SUBSETS.map(subsetFile).map((file) =>
  readFont(readFileSync(resolve(file)), { file }, (font) =>
    measure(font, { axes: {}, features: {} }, repertoireOf([])),
  ),
);
const metrics = packMetrics({ ...parts[0], advances: new Map(parts.flatMap(({ advances }) => [...advances])) });
const fields = Object.entries(metrics).map(([name, value]) => `  ${name}: ${JSON.stringify(value)},\n`);

writeFileSync(
  new URL('../src/text/open-sans.ts', import.meta.url),
  `// Written by scripts/bake-open-sans.ts.
import type { MetricsJson } from './metrics.ts';

/** The metrics of Godot's default font. They are here and not in assets, so that every asset has them at no cost. */
// biome-ignore format: the numbers would fill hundreds of lines.
export const OPEN_SANS: MetricsJson = {\n${fields.join('')}};
`,
);
