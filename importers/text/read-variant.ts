import { decodeBase64 } from '../base64.ts';
import { LIMITS } from '../limits.ts';
import { BOXED_VALUE } from '../read-budget.ts';
import { int, PACKED_STRIDES, type PackedType, TUPLE_SIZES, type TupleType, type Variant } from '../resource.ts';
import { NAMED_NUMBERS, type Scanner } from './scanner.ts';

const CONSTANTS = new Map<string, Variant>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['nil', null],
  ...NAMED_NUMBERS,
]);

const OLDER_NAMES = new Map([
  ['Quat', 'Quaternion'],
  ['Matrix32', 'Transform2D'],
  ['Matrix3', 'Basis'],
  ['Rect3', 'AABB'],
  ['Transform', 'Transform3D'],
  ['PackedIntArray', 'PackedInt32Array'],
  ['PackedRealArray', 'PackedFloat32Array'],
  ['PoolIntArray', 'PackedInt32Array'],
  ['PoolRealArray', 'PackedFloat32Array'],
  // Godot 2's names have no prefix. Blender's exporter for Godot still writes them.
  ['IntArray', 'PackedInt32Array'],
  ['FloatArray', 'PackedFloat32Array'],
  ...['ByteArray', 'StringArray', 'Vector2Array', 'Vector3Array', 'Vector4Array', 'ColorArray'].flatMap((name) =>
    [name, `Pool${name}`].map((old) => [old, `Packed${name}`] as const),
  ),
]);

const HEX_COLOR = /#(?:[\da-f]{8}|[\da-f]{6}|[\da-f]{3,4})/iy;
const COMMA = 0x2c;
const CLOSING_PARENTHESIS = 0x29;

/** Reads one value in Godot's text syntax, of version 3 or 4. */
export function readVariant(scanner: Scanner, depth = 0): Variant {
  if (depth > LIMITS.nesting) scanner.fail(`values are nested more than ${LIMITS.nesting} deep.`);
  scanner.spend(BOXED_VALUE);
  const next = scanner.peek();
  switch (next) {
    case '"':
      return scanner.string();
    case '&':
    case '@':
    case '^':
      scanner.offset++;
      return { type: next === '^' ? 'NodePath' : 'StringName', text: scanner.string() };
    case '[':
      return readList(scanner, '[', ']', () => readVariant(scanner, depth + 1));
    case '{':
      return { type: 'Dictionary', entries: readList(scanner, '{', '}', () => readEntry(scanner, depth + 1)) };
    case '#':
      return readHexColor(scanner);
  }
  if (next !== '-' && !(next >= '0' && next <= '9')) return readNamed(scanner, depth + 1);
  const value = scanner.number();
  return scanner.wasInteger ? int(value + 0) : value;
}

function readList<Item>(scanner: Scanner, open: string, close: string, readItem: () => Item): Item[] {
  const items: Item[] = [];
  scanner.expect(open);
  while (!scanner.accept(close)) {
    items.push(readItem());
    if (!scanner.accept(',') && scanner.peek() !== close) scanner.unexpected(`"," or "${close}"`);
  }
  return items;
}

function readEntry(scanner: Scanner, depth: number): [Variant, Variant] {
  const key = readVariant(scanner, depth);
  scanner.expect(':');
  return [key, readVariant(scanner, depth)];
}

function readString(scanner: Scanner): string {
  scanner.spend(BOXED_VALUE);
  return scanner.string();
}

/** Steps over what follows a number in parentheses. */
function skipComma(scanner: Scanner): void {
  const next = scanner.peekCode();
  if (next === COMMA) scanner.offset++;
  else if (next !== CLOSING_PARENTHESIS) scanner.unexpected('"," or ")"');
}

/** Most of a large file is read by this loop. */
function readNumbers(scanner: Scanner): number[] {
  const numbers: number[] = [];
  scanner.expect('(');
  while (scanner.peekCode() !== CLOSING_PARENTHESIS && numbers.length <= scanner.budget.left) {
    numbers.push(scanner.number());
    skipComma(scanner);
  }
  scanner.spend(numbers.length);
  scanner.offset++;
  // An array that has grown keeps spare room, which for a vector is more than its content.
  return numbers.slice();
}

function readHexColor(scanner: Scanner): Variant {
  const digits = (scanner.match(HEX_COLOR) ?? scanner.unexpected('a colour')).slice(1);
  const full = (digits.length > 4 ? digits : digits.replace(/./g, '$&$&')).padEnd(8, 'f');
  return { type: 'Color', numbers: [0, 2, 4, 6].map((at) => Number.parseInt(full.slice(at, at + 2), 16) / 255) };
}

function readBytes(scanner: Scanner): Uint8Array {
  const start = scanner.offset;
  scanner.expect('(');
  if (scanner.peek() === '"') {
    const base64 = scanner.string();
    scanner.expect(')');
    return decodeBase64(base64) ?? scanner.fail('this PackedByteArray is not valid base64.', start);
  }
  let bytes = new Uint8Array(64);
  let length = 0;
  while (!scanner.accept(')')) {
    if (length === bytes.length) {
      const full = bytes;
      bytes = new Uint8Array(2 * length);
      bytes.set(full);
    }
    bytes[length++] = scanner.number();
    skipComma(scanner);
  }
  return bytes.slice(0, length);
}

function inParentheses<Content>(scanner: Scanner, read: () => Content): Content {
  scanner.expect('(');
  const content = read();
  scanner.expect(')');
  return content;
}

/** A class's name, or a script's reference, as in `Array[int]` and `Object(Node, …)`. */
function skipTypeName(scanner: Scanner, depth: number): void {
  scanner.word('a type');
  if (scanner.peek() === '(') readList(scanner, '(', ')', () => readVariant(scanner, depth));
}

function readNamed(scanner: Scanner, depth: number): Variant {
  const start = scanner.offset;
  const word = scanner.word('a value');
  const constant = CONSTANTS.get(word);
  if (constant !== undefined) return constant;

  const type = OLDER_NAMES.get(word) ?? word;
  if (Object.hasOwn(TUPLE_SIZES, type)) {
    const numbers = readNumbers(scanner);
    const size = TUPLE_SIZES[type as TupleType];
    if (numbers.length !== size) scanner.fail(`a ${type} has ${size} numbers, not ${numbers.length}.`, start);
    return { type: type as TupleType, numbers };
  }
  if (Object.hasOwn(PACKED_STRIDES, type)) {
    const numbers = readNumbers(scanner);
    const stride = PACKED_STRIDES[type as PackedType];
    if (numbers.length % stride) scanner.fail(`a ${type} has ${stride} numbers for each element.`, start);
    return { type: type as PackedType, numbers };
  }
  switch (type) {
    case 'NodePath':
      return { type, text: inParentheses(scanner, () => scanner.string()) };
    case 'ExtResource':
    case 'SubResource': {
      const { line } = scanner;
      const id = inParentheses(scanner, () => (scanner.peek() === '"' ? scanner.string() : `${scanner.number()}`));
      return { type, id, line };
    }
    case 'PackedByteArray':
      return { type, bytes: readBytes(scanner) };
    case 'PackedStringArray':
      return { type, strings: readList(scanner, '(', ')', () => readString(scanner)) };
    case 'Array':
    case 'Dictionary':
      if (scanner.peek() === '[') readList(scanner, '[', ']', () => skipTypeName(scanner, depth));
      return inParentheses(scanner, () => readVariant(scanner, depth));
    case 'Object': {
      let count = 0;
      readList(scanner, '(', ')', () => (count++ ? readEntry(scanner, depth) : skipTypeName(scanner, depth)));
      return null;
    }
    case 'Resource':
    case 'RID':
    case 'Callable':
    case 'Signal':
      readList(scanner, '(', ')', () => readVariant(scanner, depth));
      return null;
  }
  if (scanner.peek() === '') scanner.unexpected('the rest of a value');
  return scanner.fail(`"${word.slice(0, 40)}" is not a value that Godot writes.`, start);
}
