import type { NodeJson } from '../../src/format/schema.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import { PARAMETER_PREFIXES } from '../../src/shaders/shader-code.ts';
import { isA } from '../classes.ts';
import type { ClassConverter, ResourceContent } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { weigh } from '../convert/values.ts';
import type { LoadedResource, ReferenceTarget } from '../loader.ts';
import { RES } from '../paths.ts';
import type { Variant } from '../resource.ts';
import { asReference } from '../variant.ts';
import { loadShader } from './load-shader.ts';

/** The layout is what `shaderCodeOf` reads. */
function shaderContent(key: string, context: Context): ResourceContent {
  const code = loadShader(context.referenced.get(key) as ReferenceTarget, context);
  if (!code) return {};
  context.spend(weigh(code.vertex) + weigh(code.fragment));
  const uniforms = code.uniforms.map(({ property, symbol, type, length, hints, initial }) => [
    property,
    symbol,
    type,
    length,
    hints,
    initial,
  ]);
  return { properties: { ...code, uniforms } };
}

/** The shader's defaults for the uniforms whose properties have this prefix. */
function defaultsOf(shader: Variant | undefined, prefix: string, context: Context): Record<string, ValueJson> {
  const reference = asReference(shader);
  const uniforms = (reference && loadShader(context.loader.target(reference), context)?.uniforms) ?? [];
  const own = uniforms.filter(
    ({ property, hints }) => property.startsWith(prefix) && !hints.includes('hint_screen_texture'),
  );
  context.spend(own.reduce((sum, { length }) => sum + 16 * (1 + length), 0));
  return Object.fromEntries(own.map(({ property, initial }) => [property, initial]));
}

/** A parameter that the file leaves out, or has as null, gets the shader's default, so that it can be read and tweened. */
function materialContent({ properties }: LoadedResource, context: Context): ResourceContent {
  const defaults = defaultsOf(properties.get('shader'), PARAMETER_PREFIXES.material, context);
  const stored = new Map([...properties].filter(([name, value]) => value !== null || !Object.hasOwn(defaults, name)));
  return { properties: { ...defaults, ...context.propertiesExcept(stored) } };
}

/** Gives each node the defaults of its shader's instance uniforms. */
function addInstanceParameters(nodes: NodeJson[], context: Context): void {
  const shaders = new Map<string, Variant | undefined>();
  for (const node of nodes) {
    const { material, use_parent_material: isInherited } = node.properties ?? {};
    const target = context.referenced.get(Object(material).resource);
    const isShaded = target && (target.embedded || target.path !== undefined) && isA(target.type, 'Material');
    const own = isShaded ? context.tolerate(() => context.loader.load(target))?.properties.get('shader') : undefined;
    const shader = isInherited === true ? shaders.get(node.path.replace(/\/?[^/]+$/, '') || '.') : own;
    if (!shader) continue;
    shaders.set(node.path, shader);
    node.properties = { ...defaultsOf(shader, PARAMETER_PREFIXES.instance, context), ...node.properties };
  }
}

export const shaders: ClassConverter = {
  classes: ['Shader', 'ShaderMaterial', 'CanvasItem'],
  endings: { gdshader: 'Shader', shader: 'Shader' },
  file: ({ path }, context) => shaderContent(RES + path, context),
  resource: (resource, context) =>
    resource.type === 'ShaderMaterial' ? materialContent(resource, context) : shaderContent(resource.key, context),
  scene: addInstanceParameters,
};
