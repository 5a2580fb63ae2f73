import { afterEach, expect, it, vi } from 'vitest';
import { WebAudioOutput } from './web-audio.ts';

afterEach(() => vi.unstubAllGlobals());

it('asks to be heard at each gesture while the browser keeps it silent, however often that happens', () => {
  const listeners = new Map();
  vi.stubGlobal('addEventListener', (type, listener) => listeners.set(type, listener));
  vi.stubGlobal('removeEventListener', (type) => listeners.delete(type));
  vi.stubGlobal(
    'AudioContext',
    class extends EventTarget {
      state = 'suspended';
      resume = vi.fn();
    },
  );
  const { context } = new WebAudioOutput();
  const asked = ['suspended', 'suspended', 'running', 'interrupted', 'running', 'suspended', 'closed'].map((state) => {
    context.state = state;
    context.dispatchEvent(new Event('statechange'));
    listeners.get('keydown')?.();
    return context.resume.mock.calls.length;
  });
  expect(asked).toEqual([1, 2, 2, 3, 3, 4, 4]);
});
