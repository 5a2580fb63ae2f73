import fc from 'fast-check';
import { Vector2, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createScene } from '../scene/parse.ts';
import { compileExpression, ExpressionError } from './expression.ts';

const holds = (source: string, self: unknown = {}) => compileExpression(source)(self);

function errorOf(run: () => unknown) {
  try {
    run();
  } catch (error) {
    return error;
  }
  return undefined;
}

describe("the game's object", () => {
  class Actor {
    #health = 3;
    get isAlive() {
      return this.#health > 0;
    }
  }
  class Hero extends Actor {
    target = undefined;
    range = 5;
    canSee(a, b, c, d) {
      return a + b + c + d < this.range;
    }
  }

  test('has getters and methods, inherited and in camelCase', () => {
    expect(holds('is_alive and can_see(1, 1, 1, 1) and not can_see(1, 1, 1, 2)', new Hero())).toBe(true);
  });

  test('a field that is undefined is null', () => {
    expect(holds('target == null', new Hero())).toBe(true);
  });

  test('is read afresh each time', () => {
    const fast = compileExpression('abs(speed) > 1');
    expect([{ speed: 2 }, { speed: 0 }, { speed: -2 }].map(fast)).toEqual([true, false, true]);
  });

  test('may be a node, which has its properties, its bound object and its parent', () => {
    const scene = createScene([{ path: 'Tree', type: 'Node', properties: { 'parameters/a/b': 0.5 } }]);
    const tree = scene.node('Tree');
    scene.node().bind({ busy: true });
    expect(holds('get_parent() and get_parent().busy and self["parameters/a/" + "b"] == 0.5', tree)).toBe(true);
    expect(() => holds('idle', tree)).toThrow(ExpressionError);
  });

  test('its errors pass through', () => {
    const fault = new RangeError();
    const raise = () => {
      throw fault;
    };
    expect(errorOf(() => holds('act()', { act: raise }))).toBe(fault);
    expect(errorOf(() => holds('mood', Object.defineProperty({}, 'mood', { get: raise })))).toBe(fault);
  });

  test('may run the same expression from a getter', () => {
    const ahead = compileExpression('(a + a).x > (b + b).x');
    const outer = {
      a: [2, 0],
      get b() {
        return [+ahead({ a: [-5, 0], b: [-6, 0] }), 0];
      },
    };
    expect(ahead(outer)).toBe(true);
  });

  test.each([
    ...['constructor', '_constructor', '__proto__', 'self["__pro" + "to__"]', 'self["constructor"]', 'toString()'],
    ...['to_string', 'hasOwnProperty("a")', '__defineGetter__', 'act.name', 'act.call()', 'act["prototype"]'],
    ...['items.pop()', 'items["map"]', 'text.repeat(2)', 'table.clear()', 'steps.next()', 'items.constructor'],
    ...['globalThis', 'Math.PI', 'process', 'eval("1")', 'valueOf()', 'Vector2.constructor', 'size()'],
  ])('%s is out of reach', (source) => {
    const self = { act() {}, items: ['a'], text: 'a', table: new Map([[1, 1]]), steps: [1].values() };
    expect(() => holds(source, self)).toThrow(ExpressionError);
  });
});

describe('vectors', () => {
  class Observed {
    _x = 3;
    _y = 4;
    get x() {
      return this._x;
    }
    get y() {
      return this._y;
    }
  }

  test.each([[[3, 4]], [new Float32Array([3, 4])], [{ x: 3, y: 4 }], [new Vector2(3, 4)], [new Observed()]])(
    '%o',
    (v) => {
      expect(holds('v == Vector2(3, 4) and v.length() == 5 and v.y == 4 and v[0] == 3', { v })).toBe(true);
    },
  );

  test("Godot's methods come first, and the game's own still work", () => {
    expect(holds('v.length_squared() == 14 and v.manhattan_length() == 6', { v: new Vector3(1, 2, 3) })).toBe(true);
  });

  test('a sprite at the origin is no zero vector', () => {
    const self = { a: { x: 0, y: 0, alpha: 1 }, b: { x: 0, y: 0, alpha: 1 } };
    expect(holds('a and a != b', self)).toBe(true);
  });

  test('constants', () => {
    expect(holds('Vector2.UP == Vector2(0, -1) and Vector3.UP == Vector3(0, 1, 0)')).toBe(true);
    expect(holds('Vector3.FORWARD.z == -1 and Vector2.LEFT + Vector2.ONE == Vector2.DOWN')).toBe(true);
    expect(() => holds('Vector2.SIDEWAYS')).toThrow(ExpressionError);
  });
});

describe('errors', () => {
  test.each([
    ['speed >', 'Expected a name or value at column 8.'],
    ['(a or b', 'Expected ")" at column 8.'],
    ['speed = 1', 'Unexpected "=" at column 7.'],
    ['', 'Expected a name or value at column 1.'],
  ])('syntax: %s', (source, message) => {
    expect(() => compileExpression(source)).toThrow(message);
  });

  test.each([
    ['body.speed', 'No "speed" in null.'],
    ['can_jump()', 'No "can_jump" in object.'],
    ['1 == "a"', 'Cannot apply "==" to (number,string).'],
    ['abs(true)', 'Cannot apply "abs" to (boolean).'],
    ['1 / 0', 'Division by zero.'],
  ])('evaluation: %s', (source, message) => {
    const run = compileExpression(source);
    expect(() => run({ body: null })).toThrow(message);
  });

  test('a repeated failure makes no new error', () => {
    const run = compileExpression('absent');
    const first = errorOf(() => run(undefined));
    expect(first).toBeInstanceOf(ExpressionError);
    expect(errorOf(() => run(undefined))).toBe(first);
  });

  test.each(['(', '[', '-', '!', 'f(', '1+', 'a.', '{'])('endless %s is refused', (piece) => {
    for (const count of [600, 1e6]) expect(() => compileExpression(`${piece.repeat(count)}1`)).toThrow(ExpressionError);
  });

  test('an endless string is refused', () => {
    expect(() => compileExpression(`"${'a'.repeat(2e7)}"`)).toThrow(ExpressionError);
  });

  test('the deepest expression runs', () => {
    expect(holds(`${'-'.repeat(498)}a`, { a: 1 })).toBe(true);
  });

  test('any text gives an answer or an ExpressionError', () => {
    const words =
      'a v s f self 1 0.5 "x" null ( ) [ ] { } , : . + - * / % ** & << == < in not and abs Vector2 size dot';
    const text = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 7 }).map((tokens) => tokens.join(' '));
    const self = { a: ['x'], v: [1, 2], s: 'text', f: () => self };
    fc.assert(
      fc.property(fc.oneof(text, fc.string({ unit: 'binary' })), (source) => {
        const error = errorOf(() => holds(source, self));
        return error === undefined || error instanceof ExpressionError;
      }),
      { numRuns: 5000 },
    );
  });
});
