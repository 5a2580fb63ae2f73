// Times converting, loading and scrolling tile maps of three sizes:  tsx bench/tiles.ts
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { convert, memoryFiles, Project, stringifyAsset } from '../importers/index.ts';
import { launchChromium } from '../scripts/chromium.ts';
import { parseAsset } from '../src/index.ts';
import { tileLayerOf } from '../src/tiles/index.ts';
import { openBundle } from '../test/support/bundle.ts';
import type {} from './tiles/page.ts';

const SIDES = [100, 316, 1000];
const FRAMES = 120;
const MOST_FRAME_RATIO = 1.5;

const art = ['tiles.tres', 'prop.tscn', 'atlas.png'].map(
  (name) => [name, readFileSync(new URL(`../test/films/tiles/${name}`, import.meta.url))] as const,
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

/** For each map, the least microseconds by which a clock went on during a task. The maps take turns. */
async function leastCosts(
  rounds: number,
  clock: () => Promise<number> | number,
  task: (map: number) => unknown,
): Promise<number[]> {
  const least = SIDES.map(() => Infinity);
  for (let turn = 0; turn < rounds * SIDES.length; turn++) {
    const [map, start] = [turn % SIDES.length, await clock()];
    await task(map);
    least[map] = Math.min(least[map], (await clock()) - start);
  }
  return least;
}

const processTime = (): number => process.cpuUsage().user + process.cpuUsage().system;
const levels = SIDES.map(levelOf);
const assets = levels.map(converted);
const load = (text: string): unknown => tileLayerOf(parseAsset(JSON.parse(text)).instantiate().node('.'));
const converting = await leastCosts(2, processTime, (map) => converted(levels[map]));
const loading = await leastCosts(3, processTime, (map) => load(assets[map]));

const browser = await launchChromium();
try {
  const entry = fileURLToPath(new URL('tiles/page.ts', import.meta.url));
  const page = await openBundle(() => browser.newPage(), entry, { files: Object.fromEntries(art) });
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadTime = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return Number(metrics.find(({ name }) => name === 'ThreadTime')?.value) * 1e6;
  };
  await page.evaluate((texts) => showMaps(texts), assets);
  const laps = await leastCosts(6, threadTime, (map) =>
    page.evaluate((lap) => scrollMap(lap[0], lap[1]), [map, FRAMES]),
  );
  const frames = laps.map((time) => time / FRAMES / 1000);
  const rows = SIDES.map((side, i) => ({
    cells: side * side,
    'convert, µs a cell': Number((converting[i] / side ** 2).toFixed(2)),
    'load, µs a cell': Number((loading[i] / side ** 2).toFixed(2)),
    'bytes a cell': Number((assets[i].length / side ** 2).toFixed(2)),
    'a frame, ms': Number(frames[i].toFixed(3)),
    'against the first': Number((frames[i] / frames[0]).toFixed(2)),
  }));
  console.table(rows);
  if (!(Math.max(...frames) <= MOST_FRAME_RATIO * frames[0])) process.exitCode = 1;
} finally {
  await browser.close();
}
