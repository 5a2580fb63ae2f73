import { FormatError } from '../base/errors.ts';
import { jsonPath } from './json-path.ts';
import { DEFINITIONS, type Schema } from './json-schema.ts';
import { type AssetJson, assetSchema, definitions, FORMAT_VERSION } from './schema.ts';

type Json = Record<string, unknown>;

/** The cause, after the keys that lead to it. */
type Fault = unknown[] | undefined;

function typeOf(json: unknown): string {
  if (Array.isArray(json)) return 'array';
  return json === null || Number.isNaN(json) ? `${json}` : typeof json;
}

function isFormOf(json: unknown, { type, required, properties }: Schema): boolean {
  const key = required?.[0];
  if (type !== typeOf(json) || key === undefined) return type === typeOf(json);
  return properties?.[key].enum?.includes((json as Json)[key]) ?? key in (json as Json);
}

function faultInArray(json: unknown[], { items, minItems = json.length }: Schema): Fault {
  if (json.length !== minItems) return [`needs ${minItems} items.`];
  // Most of a large asset is lists of numbers, and where the first is in order the others are too.
  const isUniform = (!Array.isArray(items) || items.every((item) => item === items[0])) && json.every(Number.isFinite);
  for (let i = 0; i < json.length && (i === 0 || !isUniform); i++) {
    const fault = faultIn(json[i], Array.isArray(items) ? items[i] : items);
    if (fault) return [i, ...fault];
  }
  return undefined;
}

function faultInObject(json: Json, { properties = {}, required, additionalProperties }: Schema): Fault {
  for (const key of Object.keys(json)) {
    const isKnown = Object.hasOwn(properties, key);
    if (isKnown && json[key] === undefined) continue;
    const schema = isKnown ? properties[key] : additionalProperties;
    const fault = schema ? faultIn(json[key], schema) : ['is not part of the format.'];
    if (fault) return [key, ...fault];
  }
  const missing = required?.find((key) => json[key] === undefined);
  return missing === undefined ? undefined : [missing, 'is missing.'];
}

function faultIn(json: unknown, schema: Schema): Fault {
  const { $ref, anyOf, type } = schema;
  if ($ref) return faultIn(json, definitions[$ref.slice(DEFINITIONS.length)]);
  if (anyOf) {
    const form = anyOf.find((option) => isFormOf(json, option));
    if (form) return faultIn(json, form);
    const kind = Object(json).type;
    return kind ? ['type', `"${kind}" is not allowed here.`] : ['has a form that is not allowed here.'];
  }
  if (schema.enum) return schema.enum.includes(json) ? undefined : [`must be one of ${schema.enum.join(', ')}.`];
  if (type !== typeOf(json)) return [`must be of type ${type}, not ${typeOf(json)}.`];
  if (type === 'array') return faultInArray(json as unknown[], schema);
  return type === 'object' ? faultInObject(json as Json, schema) : undefined;
}

/** Checks the shape of an asset. References between its parts are checked as they are followed. */
export function validateAsset(json: unknown): AssetJson {
  const { format, version } = Object(json) as Json;
  if (format !== 'animtree') throw new FormatError('$', 'not an animtree asset. Give parseAsset the parsed JSON.');
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new FormatError('$.version', `version ${version} is newer than this animtree reads (${FORMAT_VERSION}).`);
  }
  const fault = faultIn(json, assetSchema);
  if (fault) throw new FormatError(jsonPath(...fault.slice(0, -1)), `${fault.at(-1)}`);
  return json as AssetJson;
}
