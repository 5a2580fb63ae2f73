import type { ResourceJson } from '../../src/format/schema.ts';
import { isA, isEngineClass } from '../classes.ts';
import type { LoadedResource, ReferenceTarget } from '../loader.ts';
import { isNative } from '../paths.ts';
import type { Reference } from '../resource.ts';
import { asBytes } from '../variant.ts';
import type { ResourceContent } from './class-converter.ts';
import { converterOfFile, convertersOf } from './class-converters.ts';
import type { Context } from './context.ts';
import { defined } from './json.ts';
import { weigh } from './values.ts';

/** Classes whose content nothing needs, unless a converter takes them. Their files are not read, and may be missing. */
const STUBS = [
  ...['Script', 'GDScript', 'CSharpScript', 'Shader', 'ShaderInclude', 'Theme', 'PackedScene'],
  ...['ArrayMesh', 'MultiMesh', 'MeshLibrary', 'Skin', 'Image', 'BitMap', 'VideoStream', 'OggPacketSequence'],
  ...['ConcavePolygonShape3D', 'ConvexPolygonShape3D', 'HeightMapShape3D', 'Occluder3D', 'NavigationMesh'],
  ...['NavigationPolygon', 'LightmapGIData', 'VoxelGIData', 'Animation', 'AnimationLibrary', 'AnimationNode'],
];
/** Classes whose pictures are not drawn, unless a converter takes them. */
const UNDRAWN_PICTURES = ['BaseMaterial3D', 'Environment', 'Sky'];

function resourceConverterOf(
  type: string,
): ((resource: LoadedResource, context: Context) => ResourceContent) | undefined {
  return convertersOf(type).find(({ resource }) => resource)?.resource;
}

function isStub(type: string): boolean {
  return isA(type, ...STUBS) && !resourceConverterOf(type);
}

/** Whether a file in no format that we read, or a missing one, would be missed. */
function isNeeded({ key, type, path }: ReferenceTarget): boolean {
  // What a plugin imports or loads is opaque to us.
  if (!isNative(key)) return isA(type, 'Texture2D', 'AudioStream', 'SpriteFrames');
  return path !== undefined || (isEngineClass(type) && !isA(type, 'Material'));
}

function plainContent(
  { type, properties }: LoadedResource,
  context: Context,
  undrawn: Set<ReferenceTarget>,
): ResourceContent {
  const keepWithoutPictures = (reference: Reference): string => {
    const target = context.loader.target(reference);
    if (!isA(target.type, 'Texture')) return context.keep(reference);
    undrawn.add(target);
    return target.key;
  };
  const kept = new Map([...properties].filter(([, value]) => !asBytes(value)));
  return { properties: context.properties(kept, isA(type, ...UNDRAWN_PICTURES) ? keepWithoutPictures : context.keep) };
}

function convertResource(target: ReferenceTarget, context: Context, undrawn: Set<ReferenceTarget>): ResourceJson {
  const { loader } = context;
  const { key, type, path, embedded } = target;
  const entry = (own: string, convert: () => ResourceContent | undefined): ResourceJson => {
    const content = context.tolerate(convert);
    context.spend(weigh(content?.url ?? ''));
    return defined({ type: own, ...content });
  };

  const foreign = embedded ? undefined : converterOfFile(key, type);
  if (foreign && (foreign.type === type || !isStub(type))) {
    if (path === undefined) loader.warnMissing(target);
    return entry(foreign.type, () =>
      path === undefined ? {} : foreign.converter.file?.({ type: foreign.type, path }, context),
    );
  }
  if (isStub(type) || !(embedded || isNeeded(target))) return { type };
  const resource = loader.tolerate(() => loader.load(target));
  if (!resource || isStub(resource.type)) return { type: resource?.type ?? type };
  const convert = resourceConverterOf(resource.type);
  return entry(resource.type, () => (convert ? convert(resource, context) : plainContent(resource, context, undrawn)));
}

/** Converts the resources that the asset's values refer to, and those that they refer to in turn. */
export function addResources(context: Context): void {
  const { referenced, resources } = context;
  const undrawn = new Set<ReferenceTarget>();
  // A Map's iterator also visits what is added on the way.
  for (const [key, target] of referenced) resources.set(key, convertResource(target, context, undrawn));
  for (const { key, type } of undrawn) {
    if (!resources.has(key)) resources.set(key, { type: converterOfFile(key)?.type ?? type });
  }
}
