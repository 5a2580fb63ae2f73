import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { InlineConfig } from 'vite';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { type Site, serve } from '../../samples/server.ts';
import { findChromium, launchChromium, NO_CHROMIUM } from '../../scripts/chromium.ts';

/** Opens a path of the served folder, or any URL. The page closes after the test, which fails if the page threw. */
export type Open = (path: string, options?: BrowserContextOptions) => Promise<Page>;

export interface BrowserOptions {
  /** Added to Vite's configuration. `root` is the folder to serve, by default the samples. `false` serves nothing. */
  vite?: InlineConfig | false;
  /** Added to Chromium's command line. */
  flags?: string[];
  /** Whether pages stay open until the suite's end, so that its tests can share one. */
  keepsPages?: boolean;
}

/**
 * A suite that runs in Chromium. Without one it is skipped, with a notice, except in CI.
 *
 *     describeInBrowser('the crowd sample', (open) => {
 *       it('draws', async () => { const page = await open('crowd/'); … });
 *     });
 */
export function describeInBrowser(name: string, suite: (open: Open) => void, options: BrowserOptions = {}): void {
  const isSkipped = !findChromium() && !process.env.CI;
  if (isSkipped) process.stderr.write(`Skipping "${name}": ${NO_CHROMIUM}\n`);
  describe.skipIf(isSkipped)(name, () => {
    let browser: Browser;
    let site: Site | undefined;
    const errors: string[] = [];

    beforeAll(async () => {
      const quiet = { port: 0, hmr: false, watch: null };
      if (options.vite !== false)
        site = await serve({ ...options.vite, server: { ...quiet, ...options.vite?.server } });
      browser = await launchChromium(options.flags);
    });
    afterEach(async () => {
      if (!options.keepsPages) await Promise.all(browser.contexts().map((context) => context.close()));
      expect(errors.splice(0)).toEqual([]);
    });
    afterAll(() => Promise.all([browser?.close(), site?.close()]));

    suite(async (path, pageOptions) => {
      const page = await browser.newPage({ viewport: { width: 1100, height: 720 }, ...pageOptions });
      page.setDefaultTimeout(90_000);
      page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
      await page.goto(new URL(path, site?.url).href);
      return page;
    });
  });
}
