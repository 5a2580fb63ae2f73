import { expect, it, vi } from 'vitest';
import { Dispatcher } from './dispatcher.ts';
import { Emitter } from './emitter.ts';

const setUp = () => ({ emitter: new Emitter<{ rang: [] }>(new Dispatcher()), listener: vi.fn() });

it.each(['on', 'once'] as const)('takes a listener off that came by %s', (subscribe) => {
  const { emitter, listener } = setUp();
  emitter[subscribe]('rang', listener);
  emitter.off('rang', listener);
  emitter.emit('rang');
  expect(listener).not.toHaveBeenCalled();
});

it('ends only its own subscription where a listener has two', () => {
  const { emitter, listener } = setUp();
  const stop = emitter.on('rang', listener);
  emitter.on('rang', listener);
  stop();
  emitter.emit('rang');
  expect(listener).toHaveBeenCalledOnce();
});
