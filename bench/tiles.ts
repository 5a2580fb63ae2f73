/** Converting, loading and scrolling tile maps of three sizes. */
import { readFileSync } from 'node:fs';
import { tileLayerOf } from 'animtree/tiles';
import { convert, memoryFiles, Project, stringifyAsset } from '../importers/index.ts';
import { launchChromium } from '../scripts/chromium.ts';
import { openBundle } from '../test/support/bundle.ts';
import { inRepository, load } from './suite/assets.ts';
import { pageTimer } from './suite/browser.ts';
import { expectAtMost, report, rounded, spread } from './suite/report.ts';
import { ratios, type Side, takeTurns, timed } from './suite/rounds.ts';
import type {} from './tiles/page.ts';

const SIDES = [100, 316, 1000];
const FRAMES = 120;
const MOST_FRAME_RATIO = 1.5;

const art = ['tiles.tres', 'prop.tscn', 'atlas.png'].map(
  (name) => [name, readFileSync(inRepository(`test/films/tiles/${name}`))] as const,
);

function levelOf(side: number): string {
  const numbers = new Uint16Array(1 + side * side * 6);
  for (let i = 0; i < side * side; i++) {
    const [x, y] = [i % side, Math.floor(i / side)];
    numbers.set([x, y, 3, (x * x + y * 7) % 6], 1 + i * 6);
  }
  return `[gd_scene format=4]
[ext_resource type="TileSet" path="res://tiles.tres" id="1"]
[node name="Tiles" type="TileMapLayer"]
tile_set = ExtResource("1")
tile_map_data = PackedByteArray("${Buffer.from(numbers.buffer).toString('base64')}")`;
}

function converted(level: string): string {
  const project = new Project(memoryFiles([...art, ['level.tscn', level]]));
  return stringifyAsset(convert(project, 'res://level.tscn').asset);
}

function inTurns(side: (map: number) => Side): Promise<Record<number, number[]>> {
  return takeTurns(Object.fromEntries(SIDES.map((_, map) => [map, side(map)])), { rounds: 7 });
}

const levels = SIDES.map(levelOf);
const assets = levels.map(converted);
const converting = await inTurns((map) => timed(() => converted(levels[map]), 1, SIDES[map] ** 2));
const loading = await inTurns((map) =>
  timed(() => tileLayerOf(load(assets[map]).instantiate().node()), 1, SIDES[map] ** 2),
);

const browser = await launchChromium();
try {
  const files = Object.fromEntries(art);
  const page = await openBundle(() => browser.newPage(), inRepository('bench/tiles/page.ts'), { files });
  await page.evaluate((texts) => showMaps(texts), assets);
  const timedInPage = await pageTimer(page);
  const frames = await inTurns((map) =>
    timedInPage(() => page.evaluate((lap) => scrollMap(...lap), [map, FRAMES] as const), FRAMES),
  );
  for (const [map, side] of SIDES.entries()) {
    const growth = ratios(frames[map], frames[0]);
    report(`A map of ${side} by ${side} cells`, {
      'converting a cell': spread(converting[map], 'µs'),
      'loading a cell': spread(loading[map], 'µs'),
      'JSON for a cell': `${rounded(assets[map].length / side ** 2)} B`,
      'a frame': spread(frames[map], 'ms'),
      "against the smallest map's": spread(growth),
    });
    expectAtMost(MOST_FRAME_RATIO, growth, "a frame against the smallest map's");
  }
} finally {
  await browser.close();
}
