import { afterEach, expect, it, vi } from 'vitest';
import { WebAudioOutput } from './web-audio.ts';

afterEach(() => vi.unstubAllGlobals());

it('asks to be heard at each gesture until the browser agrees, and then no more', async () => {
  const listeners = new Map();
  const resume = vi.fn().mockReturnValueOnce(new Promise(() => {}));
  vi.stubGlobal('addEventListener', (type, listener) => listeners.set(type, listener));
  vi.stubGlobal('removeEventListener', (type) => listeners.delete(type));
  vi.stubGlobal(
    'AudioContext',
    class {
      resume = resume;
    },
  );
  const { context } = new WebAudioOutput();
  listeners.get('keydown')();
  await listeners.get('pointerup')?.();
  expect(context.resume).toHaveBeenCalledTimes(2);
  expect(listeners.size).toBe(0);
});
