import { expect, test } from 'vitest';
import { ExpressionError } from './expression.ts';
import { namesUsed } from './names-used.ts';

test.each([
  ['speed > 1 and speed < 2 or busy', ['speed', 'busy']],
  ['!get_parent().busy', ['get_parent().busy']],
  ['self.body.sees(foe.position, abs(range)).near', ['body.sees().near', 'foe.position', 'range']],
  ['self["parameters/a/b"] > stats["health"]', ['self["parameters/a/b"]', 'stats.health']],
  ['slots[i].ready', ['slots', 'i']],
  ['(to - from).length() in [1, {key: 2}]', ['to', 'from', 'key']],
  ['Vector2.UP.dot(aim) > PI or Vector3(1, 2, 3).x == null or self', ['aim']],
])('%s', (source, texts) => {
  expect(namesUsed(source).map(({ text }) => text)).toEqual(texts);
});

test("steps tell the game's methods from Godot's", () => {
  expect(namesUsed('size().length()')[0].steps).toEqual([
    { name: 'size', isCall: true, isBuiltIn: false },
    { name: 'length', isCall: true, isBuiltIn: true },
  ]);
});

test('bad syntax throws', () => {
  expect(() => namesUsed('a +')).toThrow(ExpressionError);
});
