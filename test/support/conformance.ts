import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import type { Trace } from '../../cli/trace/case.ts';
import { stringifyAsset } from '../../importers/index.ts';
import { convertFile } from '../../importers/node.ts';

export const CONFORMANCE = fileURLToPath(new URL('../conformance', import.meta.url));

/** What Godot did in a case, such as `written/curves-1`. */
export function recordedTrace(name: string): Trace {
  return JSON.parse(gunzipSync(readFileSync(`${CONFORMANCE}/${name}.trace.json.gz`)).toString());
}

export async function assetText(scene: string, projectFolder = CONFORMANCE): Promise<string> {
  return stringifyAsset((await convertFile(scene, { projectFolder })).asset);
}
