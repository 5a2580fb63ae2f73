import { expect, it } from 'vitest';
import { outlineVariables } from './variables.ts';

it.each([
  ['hurt and not is_on_floor()', ['hurt: bool', 'is_on_floor(): bool']],
  ['abs(speed) > limit * 2', ['speed: float', 'limit: float']],
  ['velocity.y < 0 or aim.length() > 1', ['velocity: Vector2', 'aim: Vector2']],
  ['velocity.x > 0 and velocity.z > 0', ['velocity: Vector3']],
  ['input != Vector2.ZERO or Vector3(0, 1, 0) == up', ['input: Vector2', 'up: Vector3']],
  ['mood == "sad" or mood in ["glad", "mad"]', ['mood: String sad glad mad']],
  ['state == State.IDLE', ['state: enum State.IDLE', 'State.IDLE: constant']],
  ['target and target.stats.health > 0', ['target.stats.health: float']],
  ['get_parent().busy == true', ['get_parent().busy: bool']],
  ['items.is_empty() or sees(range)', ['items: Array', 'sees(): bool', 'range: float']],
  ['speed > (', []],
])('reads %s', (expression, expected) => {
  const found = outlineVariables([expression]);
  expect(found.map(({ name, type, choices }) => [`${name}:`, type, ...choices].join(' '))).toEqual(expected);
});
