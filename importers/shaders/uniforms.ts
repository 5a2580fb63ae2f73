import type { ValueJson } from '../../src/format/value-schema.ts';
import { PARAMETER_PREFIXES, type ShaderUniform } from '../../src/shaders/shader-code.ts';
import { type NumberShape, shapeOf } from '../../src/shaders/shapes.ts';
import { shortestFloat32 } from '../convert/float32.ts';
import { ImportError } from '../errors.ts';
import { constantsOf, lengthOf } from './emit-definition.ts';
import { construct, evaluate } from './evaluate.ts';
import { OLD_HINTS } from './godot3.ts';
import { type ShaderScope, symbolOf } from './scope.ts';
import type { UniformDefinition } from './syntax.ts';

const OPAQUE_BLACK = [0, 0, 0, 1];

/** The numbers in the form that the material's property has in Godot. */
function asProperty(given: readonly number[], shape: NumberShape, isColor: boolean): ValueJson {
  const { scalar, rows, columns } = shape;
  const numbers = construct(shape, given).numbers.map(
    (number) => (scalar === 'float' ? shortestFloat32(number) : number) + 0,
  );
  if (rows === 1) return scalar === 'bool' ? numbers[0] !== 0 : numbers[0];
  // A vector of truth values is a set of flags, and a mat2 is a Transform2D.
  if (scalar === 'bool') return numbers.reduce((flags, bit, i) => flags | (bit << i), 0);
  if (columns === 2) return [...numbers, 0, 0];
  return isColor && rows === 3 ? [...numbers, 1] : numbers;
}

export function describeUniform(definition: UniformDefinition, scope: ShaderScope): ShaderUniform<ValueJson> {
  const { name, type, value, place } = definition;
  const shape = shapeOf(type);
  if (!shape && type !== 'sampler2D') throw new ImportError(place, `a uniform of the type ${type} is not supported.`);
  const hints = definition.hints.map((hint) => OLD_HINTS.get(hint) ?? hint);
  const length = lengthOf(definition, scope);
  const uniform = {
    property: PARAMETER_PREFIXES[definition.scope] + name,
    symbol: symbolOf(name),
    type,
    length,
    hints,
  };
  if (!shape || (length > 0 && !value)) return { ...uniform, initial: null };
  const isColor = hints.includes('source_color') || hints.includes('color_conversion_disabled');
  const items = (value?.kind === 'array' ? value.items : [value]).map((item) => {
    const unset = shape.columns > 1 ? [1] : isColor ? OPAQUE_BLACK : [0];
    return asProperty(item ? evaluate(item, constantsOf(scope)).numbers : unset, shape, isColor);
  });
  return { ...uniform, initial: length > 0 ? items : items[0] };
}
