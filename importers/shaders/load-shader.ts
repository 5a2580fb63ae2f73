/** Finds a shader's source, its includes and the project's global uniforms, and has it translated. */

import { memoize } from '../../src/base/memoize.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import { PARAMETER_PREFIXES, type ShaderCode, type ShaderUniform } from '../../src/shaders/shader-code.ts';
import type { Context } from '../convert/context.ts';
import { ImportError, type Place } from '../errors.ts';
import type { LoadedResource, Loader, ReferenceTarget } from '../loader.ts';
import { endingOf, isNative, RES } from '../paths.ts';
import { decodeText } from '../text/decode.ts';
import { asMap, asText } from '../variant.ts';
import type { ShaderSource } from './preprocess.ts';
import { translateShader } from './translate.ts';

type Translated = ShaderCode<ValueJson>;

/** What a VisualShader's code calls the textures that the nodes of its graph hold. */
const GRAPH_TEXTURE = /^(?:tex|curve|curve3d)_(vtx|frg|lgt)_(\d+)$/;
const GRAPH_STAGES: Record<string, string> = { vtx: 'vertex', frg: 'fragment', lgt: 'light' };

const translationsOf = memoize((_: Context) => new Map<string, Translated | undefined>());

function readSource(
  target: ReferenceTarget,
  loader: Loader,
): (ShaderSource & { resource?: LoadedResource }) | undefined {
  const { key: file, path, embedded } = target;
  if (!embedded && !isNative(file)) {
    const bytes = path === undefined ? undefined : loader.bytes(path);
    return bytes && { file, code: decodeText(bytes) };
  }
  const resource = embedded || path !== undefined ? loader.load(target) : undefined;
  const code = asText(resource?.properties.get('code'));
  if (resource?.type === 'VisualShader' && code === undefined) {
    throw new ImportError(resource.place, 'this VisualShader was saved without its code. Convert it to a text shader.');
  }
  return resource && { file, code: code ?? '', resource };
}

function globalValue({ property, type }: ShaderUniform<ValueJson>, place: Place, context: Context): ValueJson {
  const { loader } = context;
  const value = asMap(loader.settings('project.godot').get(property))?.get('value');
  if (value === undefined) {
    const name = property.slice(PARAMETER_PREFIXES.global.length);
    context.warn(place, `the global uniform ${name} is not in the project's settings, and starts as zero.`);
    return null;
  }
  if (type !== 'sampler2D') return typeof value === 'object' && value && 'id' in value ? null : context.value(value);
  const path = asText(value);
  return path ? { resource: context.keepTarget(loader.targetOfPath(path, 'Texture2D', place)) } : null;
}

function graphTexture({ property }: ShaderUniform<ValueJson>, shader: LoadedResource, context: Context): ValueJson {
  const [, stage, id] = GRAPH_TEXTURE.exec(property.slice(PARAMETER_PREFIXES.material.length)) ?? [];
  const node = stage ? context.follow(shader.properties.get(`nodes/${GRAPH_STAGES[stage]}/${id}/node`)) : undefined;
  return context.value(node?.properties.get('texture') ?? null);
}

function translate(target: ReferenceTarget, context: Context): Translated | undefined {
  const { loader, warn } = context;
  const source = readSource(target, loader);
  // An empty shader is what the editor starts with, and draws its node plain.
  if (!source?.code.trim()) return undefined;
  const include = (path: string, from: Place): ShaderSource => {
    const included = readSource(loader.targetOfPath(path, 'ShaderInclude', from), loader);
    if (included) return included;
    throw new ImportError(from, `the include file ${path} is missing.`);
  };
  const engine = endingOf(source.file) === 'shader' ? 3 : loader.loadedFiles()[0].engine;
  const code = translateShader(source, { include, warn, engine });
  for (const uniform of code?.uniforms ?? []) {
    if (uniform.property.startsWith(PARAMETER_PREFIXES.global))
      uniform.initial = globalValue(uniform, { file: source.file }, context);
    else if (source.resource) uniform.initial ??= graphTexture(uniform, source.resource, context);
  }
  return code;
}

/** Translates each shader once for a conversion. One that cannot be translated gives a warning and `undefined`. */
export function loadShader(target: ReferenceTarget, context: Context): Translated | undefined {
  const translations = translationsOf(context);
  if (translations.has(target.key)) return translations.get(target.key);
  translations.set(target.key, undefined);
  try {
    translations.set(target.key, translate(target, context));
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    context.warn(
      error.place,
      `${error.reason} What uses the shader ${target.key.replace(RES, '')} is drawn without it.`,
    );
  }
  return translations.get(target.key);
}
