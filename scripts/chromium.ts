import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

// The headless shell comes first, since it opens a page with a third of the work.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];
// Software rendering gives the same pixels with a GPU and without one.
const FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];

/** With these, Chromium has WebGPU without a GPU. */
export const WEBGPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];

export const NO_CHROMIUM = 'Chromium was not found. Install it, or set CHROMIUM to its path.';

export function findChromium(): string | undefined {
  const { CHROMIUM, PATH = '' } = process.env;
  const onPath = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return (CHROMIUM ? [CHROMIUM] : [...onPath, ...USUAL_PLACES]).find(existsSync);
}

export function launchChromium(flags: string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_CHROMIUM);
  // The processor puts a page together sooner than the emulated GPU does, but WebGPU's canvas then stays empty.
  const compositing = flags.includes(WEBGPU_FLAGS[0]) ? [] : ['--disable-gpu-compositing'];
  return chromium.launch({ executablePath, args: [...FLAGS, ...compositing, ...flags] });
}
