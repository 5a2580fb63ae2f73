/** Playwright drives only its own build of Firefox, so the system's is driven by Puppeteer. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { launch, type Page } from 'puppeteer-core';
import { onTestFinished } from 'vitest';

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

const executablePath = process.env.FIREFOX ?? onPath('firefox-esr', 'firefox');
/** On Linux, even a headless Firefox has WebGL only through a display. */
const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY;

/** What stands in the way of running Firefox, if anything. */
export function missingForFirefox(): string | undefined {
  if (!executablePath) return 'Firefox was not found. Install it, or set FIREFOX to its path.';
  return needsDisplay && !onPath('Xvfb') ? 'Firefox needs a display. Install Xvfb, or set DISPLAY.' : undefined;
}

async function startDisplay(): Promise<string> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void server.kill());
  const [number] = await once(server.stdout, 'data');
  return `:${Number(number)}`;
}

/** Opens an empty page. The browser closes when the test ends. */
export async function openFirefox(): Promise<Page> {
  const missing = missingForFirefox();
  if (missing) throw new Error(missing);
  const env = { ...process.env, ...(needsDisplay && { DISPLAY: await startDisplay() }) };
  const extraPrefsFirefox = { 'webgl.force-enabled': true };
  const browser = await launch({ browser: 'firefox', executablePath, env, extraPrefsFirefox, timeout: 90_000 });
  onTestFinished(() => browser.close());
  return browser.newPage();
}
