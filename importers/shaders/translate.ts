/** Godot's shading language to GLSL ES 3.00: preprocess, parse, emit each definition, and link those of each stage. */
import type { ValueJson } from '../../src/format/value-schema.ts';
import type { ShaderCode, ShaderUniform } from '../../src/shaders/shader-code.ts';
import { shapeOf } from '../../src/shaders/shapes.ts';
import { ImportError, type Warn } from '../errors.ts';
import { POLYFILLS, RENDER_MODES, type Stage } from './built-ins.ts';
import { EmittedDefinition, lengthOf, type Snippet, stageOf } from './emit-definition.ts';
import { screenTexture, withOldColor } from './godot3.ts';
import { parseShader } from './parse-shader.ts';
import { type Includer, preprocess, type ShaderSource } from './preprocess.ts';
import { ShaderScope, symbolOf } from './scope.ts';
import type { Definition } from './syntax.ts';
import { describeUniform } from './uniforms.ts';

export interface TranslateOptions {
  include: Includer;
  warn: Warn;
  /** The major version of Godot that the shader was written for. */
  engine: 3 | 4;
}

type Varying = Extract<Definition, { kind: 'varying' }>;

/** What a program's vertex or fragment half is made of. */
interface Half {
  definitions: EmittedDefinition[];
  uses: Set<string>;
}

/** A half has only what it uses, since a function that takes derivatives or discards does not compile in the other. */
function halfOf(all: EmittedDefinition[], stages: Stage[]): Half {
  const uses = new Set<string>();
  // A definition refers only to those before it, so one pass from the end finds all.
  const needed = all.toReversed().filter((emitted) => {
    const { definition } = emitted;
    const stage = stages.find((name) => name === stageOf(definition));
    const isAlwaysKept = definition.kind === 'struct' || definition.kind === 'constant';
    if (!stage && !isAlwaysKept && !uses.has(symbolOf(definition.name))) return false;
    if (stage) uses.add(stage);
    for (const name of emitted.uses) uses.add(name);
    return true;
  });
  return { definitions: needed.reverse(), uses };
}

/** `#line` directives make the GPU's messages name the lines of the user's files, and 0 stands for our own code. */
function joinSnippets(snippets: Snippet[], files: string[]): string {
  const pieces = snippets.map(({ text, place }, i) => {
    const last = snippets[i - 1]?.place;
    const gap = last?.file === place.file ? place.line - last.line : -1;
    if (gap >= 0 && gap < 8) return ('\n'.repeat(gap) || ' ') + text;
    if (!files.includes(place.file)) files.push(place.file);
    return `\n#line ${place.line} ${files.indexOf(place.file) + 1}\n${text}`;
  });
  return `${pieces.join('')}\n#line 1 0`;
}

/**
 * A varying is a plain variable in each half, since `fragment()` may write one for `light()`. What `vertex()` leaves in
 * it is carried over in a second variable, where truth values travel as whole numbers.
 */
function carrier(
  varying: Varying,
  index: number,
  scope: ShaderScope,
): Record<'declaration' | 'send' | 'receive', string> {
  const { type, name, isFlat } = varying;
  const shape = shapeOf(type);
  const carried = shape?.scalar === 'bool' ? type.replace('bool', 'int').replace('bvec', 'ivec') : type;
  const length = lengthOf(varying, scope);
  const cast = (to: string, value: string): string => (carried === type ? value : `${to}(${value})`);
  return {
    declaration: `${isFlat || shape?.scalar !== 'float' ? 'flat ' : ''}$ ${carried} vCarried${index}${length ? `[${length}]` : ''};`,
    send: `vCarried${index} = ${cast(carried, symbolOf(name))};`,
    receive: `${symbolOf(name)} = ${cast(type, `vCarried${index}`)};`,
  };
}

function link(
  all: EmittedDefinition[],
  scope: ShaderScope,
  file: string,
  engine: 3 | 4,
): Omit<ShaderCode, 'uniforms'> & { symbols: Set<string> } {
  const [vertex, fragment] = [halfOf(all, ['vertex']), halfOf(all, ['fragment', 'light'])];
  const carriers = vertex.definitions.flatMap(({ definition }, i) =>
    definition.kind === 'varying' && fragment.uses.has(symbolOf(definition.name)) ? carrier(definition, i, scope) : [],
  );
  const files = [file];
  const source = ({ definitions, uses }: Half, direction: string, entries: string[]): string => {
    const polyfills = [...POLYFILLS].flatMap(([name, code]) => (uses.has(name) ? code : []));
    const declarations = carriers.map(({ declaration }) => declaration.replace('$', direction));
    const body = joinSnippets(
      definitions.flatMap(({ snippets }) => snippets),
      files,
    );
    return [...polyfills, ...declarations, body, ...entries].join('\n');
  };
  const call = (half: Half, stage: Stage): string => (half.uses.has(stage) ? `${symbolOf(stage)}();` : '');
  const shade = engine === 3 ? withOldColor(call(fragment, 'fragment'), fragment.uses) : call(fragment, 'fragment');
  const symbols = new Set([...vertex.uses, ...fragment.uses]);
  return {
    vertex: source(vertex, 'out', [
      `void shadeVertex() { ${call(vertex, 'vertex')} ${carriers.map(({ send }) => send).join(' ')} }`,
    ]),
    fragment: source(fragment, 'in', [
      `void shadeFragment() { ${carriers.map(({ receive }) => receive).join(' ')} ${shade} }`,
      `void shadeLight() { ${call(fragment, 'light')} }`,
    ]),
    uses: [...symbols].filter((name) => /^([A-Z]|vertex$|fragment$|light$)/.test(name)),
    files,
    symbols,
  };
}

/** `undefined` for a shader that is not a `canvas_item`. Throws an ImportError at the first fault. */
export function translateShader(source: ShaderSource, options: TranslateOptions): ShaderCode<ValueJson> | undefined {
  const { include, warn, engine } = options;
  const tokens = preprocess(source, include);
  const { type, renderModes, definitions } = parseShader(tokens, source.file);
  if (type !== 'canvas_item') return undefined;
  const unknown = renderModes.find(({ name }) => !RENDER_MODES.includes(name));
  if (unknown) throw new ImportError(unknown.place, `${unknown.name} is not a render mode of canvas items.`);
  const isOldScreen = ({ text }: { text: string }): boolean => text === 'SCREEN_TEXTURE';
  if (tokens.some(isOldScreen) && !definitions.some(({ name }) => name === 'SCREEN_TEXTURE')) {
    definitions.unshift(screenTexture(source.file));
  }

  const scope = new ShaderScope();
  const uniforms: ShaderUniform<ValueJson>[] = [];
  const emitted: EmittedDefinition[] = [];
  for (const definition of definitions) {
    if (engine === 3 && stageOf(definition) === 'light') {
      warn(definition.place, "Godot 3's light() is left out, and the usual lighting applies.");
      continue;
    }
    if (definition.kind === 'uniform') uniforms.push(describeUniform(definition, scope));
    emitted.push(new EmittedDefinition(definition, scope));
  }
  const { symbols, uses, ...code } = link(emitted, scope, source.file, engine);
  // Copying the screen is costly, so a uniform that asks for it and is never read is dropped.
  const isIdle = ({ hints, symbol }: ShaderUniform<ValueJson>): boolean =>
    hints.includes('hint_screen_texture') && !symbols.has(symbol);
  return {
    ...code,
    uses: [...renderModes.map(({ name }) => name), ...uses],
    uniforms: uniforms.filter((uniform) => !isIdle(uniform)),
  };
}
