/** Seeded mutation fuzzing: `npm run fuzz -- [target…] [--runs 100000] [--seed 1]`. Faulty inputs go to .out/fuzz/. */
import { parseArgs } from 'node:util';
import { writeAtomically } from '../../cli/write-file.ts';
import { UnknownNameError } from '../../src/base/errors.ts';
import { fuzz } from './campaign.ts';
import { TARGETS } from './targets.ts';

/** The script's command line caps the heap. This also catches buffers, which lie outside it. */
const MEMORY_LIMIT_MIB = 1024;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '100000' }, seed: { type: 'string', default: '1' } },
});

for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
  if (!Object.hasOwn(TARGETS, name)) throw new UnknownNameError('target', name, Object.keys(TARGETS));
  const { accepted, refused, slowestMs, faults } = await fuzz(TARGETS[name], Number(values.runs), Number(values.seed));
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  const costs = `slowest ${Math.round(slowestMs)} ms, peak memory ${peak} MiB`;
  console.log(`${name}: ${accepted} accepted, ${refused} refused, ${faults.length} kinds of fault; ${costs}`);
  for (const { index, input, error } of faults) {
    const file = `.out/fuzz/${name}-${values.seed}-${index}`;
    writeAtomically(file, input);
    console.error(file, error);
  }
  if (faults.length > 0 || peak > MEMORY_LIMIT_MIB) process.exitCode = 1;
}
