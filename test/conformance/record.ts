/** Has Godot play cases, and writes each one's trace beside it. README.md has the command. */
import { cpSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { inTemporaryFolder } from '../../cli/temporary-folder.ts';
import { readCase } from '../../cli/trace/case.ts';
import { Godot } from '../../cli/verify/godot.ts';

const shorten = (_: string, value: unknown): unknown =>
  typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(7)) : value;

const godot = await Godot.find(process.env.GODOT, new AbortController().signal);
for (const file of process.argv.slice(2)) {
  const testCase = readCase(file);
  await inTemporaryFolder(async (copy) => {
    cpSync(resolve(dirname(file), testCase.project), copy, { recursive: true });
    const [{ trace, errors }] = await godot.record(copy, [testCase]);
    if (!trace || errors.length > 0) throw new Error(`${file}: ${errors[0]?.message ?? 'Godot wrote no trace.'}`);
    writeFileSync(file.replace(/\.case\.json$/i, '.trace.json.gz'), gzipSync(JSON.stringify(trace, shorten)));
  });
}
