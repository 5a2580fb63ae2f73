import { describe, expect, test } from 'vitest';
import recorded from '../../test/fixtures/expressions.json' with { type: 'json' };
import { compileExpression, ExpressionError } from './expression.ts';

class Foe {
  health = 7.5;
  position = { x: 0, y: 0 };
  isAlive = () => true;
}

/** The members of test/godot/expressions/record.gd, as a game would write them. */
class Game {
  speed = 2.5;
  zero = 0;
  flags = 6;
  busy = true;
  idle = false;
  tool = 'AXE';
  blank = '';
  nothing = null;
  velocity = { x: 0.1, y: 0 };
  heading = new Float32Array([-3, 4]);
  still = [0, 0];
  motion = { x: 1.5, y: -2.25, z: 0.3 };
  items = ['key', 'map'];
  none = [];
  stats = { health: 3.5, name: 'Ada' };
  empty = new Map();
  foe = new Foe();
  isOnFloor = () => false;
  twice = (x) => x * 2;
  rest() {}
}

function outcome(source) {
  let instance = 'syntax';
  try {
    const holds = compileExpression(source);
    instance = 'fails';
    return holds(new Game());
  } catch (error) {
    if (error instanceof ExpressionError) return instance;
    throw error;
  }
}

/** The value in the fixture's form, seen by passing it to a method of the game. */
function recordedForm(source) {
  let seen: unknown;
  compileExpression(`see(${source})`)(Object.assign(new Game(), { see: (value) => (seen = value) }));
  const plain = (value) => (typeof value !== 'number' ? value : Number.isFinite(value) ? value + 0 : String(value));
  return typeof seen === 'object' ? Object.values(seen).map(Math.fround).map(plain) : plain(seen);
}

/** What we give where we differ on purpose. docs/expressions.md has the reasons. */
const differences = {
  'Vector2.ZERO': false,
  'velocity != Vector2.ZERO': true,
  '~5': true,
  'items.size() / 4': true,
  '5.0 % 2': true,
  '[0, 0]': false,
  '1 in [1.0]': true,
  'stats and true': true,
  'abs(1, 2)': 'fails',
};
const otherValues = {
  'flags / 4': 1.5,
  'tool.length() / 2': 1.5,
  '"\\u00e9\\U01F600"': '\u00e9U01F600',
  '-1e-3 * min(-motion.z + zero, sqrt(-1e-3))': 'NaN',
};
/** Godot has these functions and methods, and we do not. */
const leftOut = /\b(get|direction_to|snapped|f?posmod|is_nan|bool)\(|^motion\.sign/;
/** Only part of these is read, so they cannot be an argument. */
const endsEarly = /^(1_000|speed\.1|busy idle|idle\)|idle if|foe is)/;

/** Pairs that Godot refuses and we answer, because JavaScript does not tell their types apart, or the reverse. */
const otherPairs = [
  /^(nothing|busy|2|speed|stats|foe) (and|or) stats$|^stats (and|or) (nothing|busy|2|speed|foe)$/,
  /^nothing and nothing$|^busy [<>]= busy$/,
  / in (heading|motion)$|^(?!tool).* in foe$/,
  /^(foe [=!]= stats|stats [=!]= foe|heading [=!]= items|items [=!]= heading)$/,
  /^items ([<>]=?|\+) items$/,
];

describe('as recorded in Godot', () => {
  test.each(Object.entries(recorded.cases))('%s', (source, result) => {
    const [truth, value = null] = Array.isArray(result) ? result : [result];
    const ours = leftOut.test(source) ? 'fails' : differences[source];
    if (ours !== undefined) {
      expect(truth).not.toBe(ours);
      expect(outcome(source)).toBe(ours);
      return;
    }
    expect(outcome(source)).toBe(truth);
    if (value === null || endsEarly.test(source)) return;
    // Maths libraries may differ in the last digit.
    const expected = otherValues[source] ?? value;
    expect(recordedForm(source)).toEqual(typeof expected === 'number' ? expect.closeTo(expected, 13) : expected);
  });

  test.each(Object.entries(recorded.table))('%s on every pair of types', (operator, letters) => {
    const pairs = recorded.operands.flatMap((a) => recorded.operands.map((b) => `${a} ${operator} ${b}`));
    const differing = pairs.filter((source, i) => outcome(source) !== { t: true, f: false, '.': 'fails' }[letters[i]]);
    expect(differing).toEqual(pairs.filter((source) => otherPairs.some((pattern) => pattern.test(source))));
  });
});
