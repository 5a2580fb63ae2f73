/** A case: a scene, what to do to it on which frame, and what to record. docs/contributing.md describes the file. */
import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { fail } from '../../src/base/errors.ts';
import { jsonPath } from '../../src/format/json-path.ts';

const frame = v.number();

const caseSchema = v.object({
  project: v.string(),
  scene: v.string(),
  mixers: v.array(v.string()),
  /** Whether the engine's own frame runs the whole scene. Otherwise only `mixers` are advanced, by hand. */
  frameLoop: v.optional(v.boolean()),
  frames: v.pipe(v.number(), v.integer(), v.minValue(0)),
  deltas: v.pipe(v.array(v.number()), v.nonEmpty()),
  variables: v.optional(v.record(v.string(), v.unknown()), {}),
  actions: v.optional(
    v.array(
      v.union([
        v.object({ frame, set: v.string(), value: v.unknown() }),
        v.object({ frame, call: v.string(), args: v.optional(v.array(v.unknown()), []) }),
        v.object({ frame, variable: v.string(), value: v.unknown() }),
      ]),
    ),
    [],
  ),
  watch: v.array(v.string()),
});

export type Case = v.InferOutput<typeof caseSchema>;
export type Action = Case['actions'][number];

export interface Trace {
  channels: Record<string, unknown[]>;
  events: [frame: number, address: string, ...args: unknown[]][];
}

export function readCase(file: string): Case {
  const json = v.safeParse(v.pipe(v.string(), v.parseJson(), caseSchema), readFileSync(file, 'utf8').trimStart());
  if (json.success) return json.output;
  const [{ path = [], message }] = json.issues;
  return fail(`${jsonPath(...path.map((step) => step.key))}: ${message}`);
}
