import type { Page } from 'playwright-core';
import type { Side } from './rounds.ts';

/** Gives what makes a side of a task in the page. The cost is the milliseconds that its main thread ran for, a frame. */
export async function pageTimer(page: Page): Promise<(task: () => Promise<unknown>, frames: number) => Side> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadTime = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * Number(metrics.find(({ name }) => name === 'ThreadTime')?.value);
  };
  return (task, frames) => async () => {
    const start = await threadTime();
    await task();
    return ((await threadTime()) - start) / frames;
  };
}
