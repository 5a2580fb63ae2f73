import * as v from 'valibot';
import { FormatError } from '../base/errors.ts';
import { jsonPath } from './json-path.ts';
import { type AssetJson, assetSchema, FORMAT_VERSION } from './schema.ts';

/** Checks the shape of an asset. References between its parts are checked as they are followed. */
export function validateAsset(json: unknown): AssetJson {
  const { format, version } = Object(json) as Partial<Record<string, unknown>>;
  if (format !== 'animtree') throw new FormatError('$', 'not an animtree asset. Give parseAsset the parsed JSON.');
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new FormatError('$.version', `version ${version} is newer than this animtree reads (${FORMAT_VERSION}).`);
  }
  const issue = v.safeParse(assetSchema, json, { abortEarly: true }).issues?.[0];
  if (issue) throw new FormatError(jsonPath(...(issue.path ?? []).map((step) => step.key)), issue.message);
  return json as AssetJson;
}
