import { expect, it } from 'vitest';
import { firstDifference } from './compare.ts';

const channel = (name: string, ...samples: unknown[]) => ({ channels: { [name]: samples }, events: [] });
const events = (...list) => ({ channels: {}, events: list });

it("allows a ten-thousandth of a channel's largest value", () => {
  expect(firstDifference(channel('x', 0, 1000), channel('x', 0.09, 1000))).toBeUndefined();
  expect(firstDifference(channel('x', 0, 1000), channel('x', 0, 1000.2))).toMatchObject({ frame: 1, what: 'x' });
  expect(firstDifference(channel('x', 0), channel('x', null))).toMatchObject({ frame: 0 });
  expect(firstDifference(channel('x', 0), channel('y', 0))).toMatchObject({ frame: 0, actual: undefined });
});

it('takes a rotation and its negation as one', () => {
  expect(firstDifference(channel('a@rotation', [0, 0, 0, 1]), channel('a@rotation', [0, 0, 0, -1]))).toBeUndefined();
  expect(firstDifference(channel('a:color', [0, 0, 0, 1]), channel('a:color', [0, 0, 0, -1]))).toBeDefined();
});

it('finds an event that is late, missing or extra', () => {
  expect(firstDifference(events([3, 'a']), events([4, 'a']))).toEqual({ frame: 3, what: 'event', expected: ['a'] });
  expect(firstDifference(events([3, 'a']), events())).toEqual({ frame: 3, what: 'event', expected: ['a'] });
  expect(firstDifference(events(), events([5, 'b', 1]))).toEqual({ frame: 5, what: 'event', actual: ['b', 1] });
});
