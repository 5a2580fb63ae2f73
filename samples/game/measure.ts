// Builds the game, and prints its size and its time to the first frame. docs/performance.md has the method.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { mimeType } from '../../importers/mime-type.ts';
import { launchChromium } from '../../scripts/chromium.ts';
import { buildGame } from './build.ts';

const RUNS = 5;
const CONNECTIONS = [
  { megabits: 1.6, latency: 150 },
  { megabits: 9, latency: 60 },
];
const PAGE_TYPES: Record<string, string> = { '.html': 'text/html', '.css': 'text/css' };
/** The game is set going by the line that names it, and its first frame has been shown when a second one begins. */
const MARK_FIRST_FRAME = `globalThis.firstFrame = new Promise((resolve) => Object.defineProperty(globalThis, 'game', {
  set: () => requestAnimationFrame(() => requestAnimationFrame(() => resolve(performance.now()))),
}));`;

async function compressedBuild(): Promise<Map<string, Buffer>> {
  const folder = mkdtempSync(join(tmpdir(), 'animtree-game-'));
  try {
    await buildGame(folder);
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    const files = paths.filter((path) => statSync(join(folder, path)).isFile());
    return new Map(
      files.map((path) => [`/${path.replaceAll('\\', '/')}`, brotliCompressSync(readFileSync(join(folder, path)))]),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The milliseconds to the last byte and to the first frame, with an empty cache. */
async function visit(browser: Browser, url: string, { megabits, latency }: (typeof CONNECTIONS)[0]): Promise<number[]> {
  const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
  const session = await page.context().newCDPSession(page);
  const rate = (megabits * 1e6) / 8;
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', {
    offline: false,
    latency,
    downloadThroughput: rate,
    uploadThroughput: rate,
  });
  await page.addInitScript(MARK_FIRST_FRAME);
  await page.goto(url, { timeout: 0 });
  const firstFrame = await page.evaluate<number>('firstFrame');
  const ends = await page.evaluate<number[]>(
    "performance.getEntriesByType('resource').map((file) => file.responseEnd)",
  );
  await page.close();
  return [Math.max(...ends), firstFrame];
}

const files = await compressedBuild();
const fetched = new Set<string>();
const server = createServer(({ url = '' }, response) => {
  const body = files.get(url);
  fetched.add(url);
  if (!body) response.writeHead(404).end();
  else
    response
      .writeHead(200, { 'Content-Type': PAGE_TYPES[extname(url)] ?? mimeType(url), 'Content-Encoding': 'br' })
      .end(body);
}).listen(0, '127.0.0.1');
const browser = await launchChromium();
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`;
for (const connection of CONNECTIONS) {
  const runs: number[][] = [];
  while (runs.length < RUNS) runs.push(await visit(browser, url, connection));
  const [lastByte, firstFrame] = [0, 1].map((i) => {
    const seconds = runs.map((run) => run[i] / 1000).sort((a, b) => a - b);
    return `${seconds[RUNS >> 1].toFixed(1)} s (${seconds[0].toFixed(1)} to ${seconds[RUNS - 1].toFixed(1)})`;
  });
  console.log(
    `${connection.megabits} Mbit/s, ${connection.latency} ms: last byte ${lastByte}, first frame ${firstFrame}`,
  );
}
await browser.close();
server.close();

const kilobytes = (paths: string[]): number =>
  Math.round(paths.reduce((sum, path) => sum + (files.get(path)?.length ?? 0), 0) / 1000);
for (const [name, paths] of [
  ['built', [...files.keys()]],
  ['fetched', [...fetched]],
] as const)
  console.log(
    `${name}: ${kilobytes([...paths])} KB, of which JavaScript ${kilobytes(paths.filter((path) => path.endsWith('.js')))} KB`,
  );
