/** The expressions that Godot is asked about. They name the members of record.gd. */

import fc from 'fast-check';

const chosen = String.raw`
1 ; 0 ; 0.0 ; .5 ; 1. ; 1e3 ; 1E-2 ; 0x1F ; 0XfE / 4 ; 0b101 ; 010 ; 1_000 ; PI ; TAU ; INF ; -INF ; NAN ; null ; self
"a" ; '' ; 'it\'s' ; "a\tb\n\q\\" ; "\u00e9\U01F600" ; "open ; "a" + 'b' ; "a" < "b" ; "" in "a" ; "X" in tool
1 + ; (1 ; [1 ; {1 ; {1: ; speed = 1 ; speed. ; speed.1 ; ) ; * 2 ; +1 ; speed # note ; $Node ; &"a" ; in ; twice(,) ; [1 2]
busy idle ; idle) ; idle if busy else busy ; foe is Foe ; busy not in items ; busy ! idle ; twice(2,) ; [1,].size()
-2 ** 2 ; 2 ** 3 ** 2 ; 2 ** -1 ; 2 ** (-1) ; 2.0 ** (-1) ; 2 * -3 ; - -3 ; 1 - -1 ; not not 2 ; not -1 ; !1 == 2
busy == !idle ; busy == (!idle) ; busy and not idle ; busy or idle and idle ; 1 < 2 == true ; 1 == 1 in [true] ; !"key" in items
7 / 2 ; -7 / 2 ; 7 / 2.0 ; 7 / 2 * 2.0 ; 1 / 0 ; 1.0 / 0 ; 0 / 0.0 ; speed / 2 ; speed / zero ; -7 % 3 ; 7 % 0 ; speed % 2
flags % 4 / 4 ; flags & 2 ; flags & 1 == 0 ; flags | 1 ^ 3 ; flags >> 1 ; 1 << 40 ; (1 << 40 | 1) & 1 << 40 ; -1 << 1 ; 1 >> -1
items.size() / 4 ; tool.length() / 2 ; int(speed) / 4 ; abs(-3) / 2 ; max(1, 3) / 2 ; floor(speed) / 4 ; floori(speed) / 4 ; floor(3) / 2
true or missing ; false and missing ; missing ; missing() ; foe.missing ; foe.missing() ; nothing.health ; nothing.size() ; speed()
foe.health ; foe["health"] ; foe["hea" + "lth"] ; foe.is_alive() ; foe.position ; self.speed ; self["speed"] ; rest() ; twice(speed)
"health" in foe ; "mana" in foe ; foe == foe ; foe != self ; foe.get("health") ; get("speed") ; is_instance_valid(foe) ; is_instance_valid(nothing)
stats.health ; stats["name"] ; stats.mana ; "health" in stats ; stats.has("mana") ; stats.size() ; stats.is_empty() ; stats.get("mana")
empty == {} ; stats != {} ; {"a": 1}.a ; {1: 2}[1] ; {"a": null}.has("a") ; {} ; {0: 0} ; [] ; [0] ; none == [] ; items == ["key", "map"]
items[0] ; items[-1] ; items[2] ; items[-3] ; items[0.9] ; items.has("map") ; none.is_empty() ; 2 in [1, 2] ; still in [Vector2(0, 0)]
tool[0] ; tool[-1] ; tool[3] ; tool.begins_with("A") ; tool.ends_with("A") ; tool.contains("XE") ; blank.is_empty() ; tool.begins_with(1)
velocity == Vector2(0.1, 0) ; velocity.x == 0.1 ; velocity.x > 0.1 ; velocity.z ; motion.z ; heading[1] ; heading["x"] ; heading[2]
Vector2() ; Vector3() ; Vector2(1) ; Vector2(1, 2, 3) ; Vector2(true, 2) ; Vector2("a", 2) ; Vector3(1, 2, 3).z ; -heading ; heading / 0
velocity.length() ; motion.length() ; motion.length_squared() ; motion.normalized() ; still.normalized() ; heading.angle() ; motion.angle()
heading.dot(velocity) ; heading.dot(motion) ; heading.dot(1) ; heading.dot() ; heading.length(1) ; heading.distance_to(velocity)
heading.distance_squared_to(velocity) ; velocity.direction_to(heading) ; motion.abs() ; motion.sign() ; still.is_zero_approx()
velocity.is_zero_approx() ; velocity.is_equal_approx(Vector2(0.100001, 0)) ; heading < Vector2(-3, 5) ; heading >= heading
abs(true) ; absf(true) ; absi(-2.5) ; abs("a") ; abs(heading) ; floor(motion) ; sin(true) ; sin(null) ; sin(heading) ; sign(NAN)
round(-2.5) ; roundi(2.5) ; ceili(-0.5) ; floori(-0.5) ; min(3, 2, 1) ; max(1, speed) ; max(1, true) ; min(1) ; mini(2.5, 3) ; maxf(1, 2)
clamp(5, 0, 1) ; clamp(0, 2, 1) ; clampf(speed, 0, 1) ; lerp(1, 2, 0.5) ; snapped(2.3, 0.5) ; fmod(-5.5, 2) ; fposmod(-5.5, 2) ; posmod(-5, 3)
sqrt(-1) ; pow(2, 0.5) ; log(0) ; exp(1) ; acos(2) ; asin(0.5) ; atan2(1, -1) ; deg_to_rad(45) ; rad_to_deg(1) ; is_nan(NAN)
is_zero_approx(0.000001) ; is_equal_approx(1000, 1000.001) ; int(-2.7) ; int(true) ; float(3) / 2 ; bool(0.5) ; NAN == NAN ; !NAN
Vector2.ZERO ; velocity != Vector2.ZERO ; ~5 ; 5.0 % 2 ; flags / 4 ; [0, 0] ; stats and true ; 1 in [1.0] ; abs(1, 2)
`;

/** One value of each type, for the table of every operator on every pair. */
export const operands = ['nothing', 'busy', '2', 'speed', 'tool', 'heading', 'motion', 'items', 'stats', 'foe'];
export const binaryOperators = 'or and in == != < <= > >= | ^ & << >> + - * / % **'.split(' ');

const oneOf = (words: string): fc.Arbitrary<string> => fc.constantFrom(...words.split(' '));

/** Fills each `_` of a template with a sample. */
const form = (template: string, ...parts: fc.Arbitrary<string>[]): fc.Arbitrary<string> =>
  fc.tuple(...parts).map((texts) => template.split('_').reduce((text, piece, i) => text + texts[i - 1] + piece));

// Few forms have brackets, so that precedence decides what the text means.
const { truth, number, integer, vector } = fc.letrec<Record<string, string>>((tie) => {
  const [t, n, i, v] = ['truth', 'number', 'integer', 'vector'].map((name) => tie(name));
  const limits = { maxDepth: 3, depthIdentifier: 'expression' };
  return {
    integer: fc.oneof(
      limits,
      oneOf('0 1 2 3 7 12 0x1f'),
      form('_ _ _', i, oneOf('+ - * / % & | ^'), i),
      form('-_', i),
      form('(_ _ 2)', i, oneOf('<< >> **')),
    ),
    number: fc.oneof(
      limits,
      oneOf('speed zero 0.1 3 1e-3 PI velocity.x motion.z foe.health stats.health'),
      form('_ _ _', n, oneOf('+ - * /'), n),
      form('-_', n),
      form('(_)', i),
      form('_(_)', oneOf('abs sign floor ceil round sqrt atan'), n),
      form('_(_, _)', oneOf('min max'), n, n),
      form('(_)._', v, oneOf('x y length() length_squared()')),
      form('(_)._(_)', v, oneOf('dot distance_to'), v),
    ),
    vector: fc.oneof(
      limits,
      oneOf('velocity heading still'),
      form('Vector2(_, _)', n, n),
      form('_ _ _', v, oneOf('+ - *'), v),
      form('_ * _', v, n),
      form('(_)._()', v, oneOf('normalized abs')),
    ),
    truth: fc.oneof(
      limits,
      oneOf('busy idle is_on_floor() nothing foe zero'),
      form('_ _ _', n, oneOf('== != < <= > >='), n),
      form('_ _ _', v, oneOf('== != < >='), v),
      form('_ _ _', t, oneOf('and or && || =='), t),
      form('_ _', oneOf('! not'), t),
      form('(_)', t),
    ),
  };
});

export function sources(seed: number, count: number): string[] {
  const random = fc.sample(
    fc.oneof(
      form('_ _ _', truth, oneOf('and or'), truth),
      form('_ _ _', number, oneOf('+ * / <'), number),
      form('_ _ _', integer, oneOf('- / % & |'), integer),
      vector,
    ),
    { seed, numRuns: count, unbiased: true },
  );
  const prefixed = operands.flatMap((operand) => [`-${operand}`, `!${operand}`]);
  const truths = ['blank', 'still', 'none', 'empty', 'busy\nand\tidle'];
  return [...new Set([...chosen.trim().split(/ ; |\n/), ...prefixed, ...truths, ...random])];
}
