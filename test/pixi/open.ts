import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { stringifyAsset } from '../../importers/index.ts';
import type { Open } from '../support/browser.ts';
import { type BundleOptions, openBundle } from '../support/bundle.ts';
import { convertFiles, type Files, sceneText } from '../support/projects.ts';

/** The JSON of a scene of these lines. */
export function assetOf(lines: string, files: Files = {}): string {
  return stringifyAsset(convertFiles({ 'scene.tscn': sceneText(lines), ...files }).asset);
}

/** A square Polygon2D, with more of its properties after it. */
export function square(name: string, parent: string, [x, y, side]: number[], properties = ''): string {
  const corners = [x, y, x + side, y, x + side, y + side, x, y + side];
  return `[node name="${name}" type="Polygon2D" parent="${parent}"]\npolygon = PackedVector2Array(${corners})\n${properties}`;
}

export async function openStage(open: Open, options: BundleOptions, preference = 'webgl'): Promise<Page> {
  const page = await openBundle(open, fileURLToPath(new URL('page.ts', import.meta.url)), options);
  expect(await page.evaluate((name) => start(name), preference)).toBe(preference);
  return page;
}
