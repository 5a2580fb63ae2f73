import { basename, dirname, join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { stringifyAsset } from '../importers/index.ts';
import { convertFile } from '../importers/node.ts';
import { type KernelName, useKernel } from '../src/index.ts';
import { ExitCode, isExpected } from './run.ts';
import { printMessage } from './terminal.ts';
import { readCase } from './trace/case.ts';
import { loadForCase, Recording } from './trace/recording.ts';
import { writeAtomically } from './write-file.ts';

interface TraceOptions {
  outDir: string;
  kernel?: KernelName;
  verbose?: boolean;
}

async function trace(files: string[], { outDir, kernel, verbose }: TraceOptions): Promise<void> {
  if (kernel) useKernel(kernel);
  let last = { scene: '', text: '' };
  for (const file of files) {
    const warn = (message: string): void => void (verbose && printMessage('warning', `${file}: ${message}`));
    try {
      const testCase = readCase(file);
      const projectFolder = resolve(dirname(file), testCase.project);
      const scene = `${projectFolder} ${testCase.scene}`;
      if (last.scene !== scene)
        last = { scene, text: stringifyAsset((await convertFile(testCase.scene, { projectFolder })).asset) };
      const recording = new Recording(loadForCase(last.text, testCase, warn), testCase, warn);
      const name = basename(file).replace(/(\.case)?\.json$/i, '');
      writeAtomically(join(outDir, `${name}.trace.json`), JSON.stringify(recording.play()));
    } catch (error) {
      printMessage('error', `${file}: ${isExpected(error) ? error.message : (error as Error).stack}`);
      process.exitCode = ExitCode.failure;
    }
  }
}

export function traceCommand(): Command {
  return new Command('trace')
    .description('Play recorded cases, and write the values and events of every frame.')
    .argument('<cases...>', 'case files, such as the one that verify saves')
    .requiredOption('--out-dir <folder>', 'where NAME.trace.json goes for each NAME.case.json')
    .addOption(
      new Option('--kernel <name>', 'the blending kernel').choices(['simd', 'javascript']).env('ANIMTREE_KERNEL'),
    )
    .option('--verbose', 'also print what cannot be played')
    .addHelpText('after', '\nExample:\n  animtree trace --out-dir traces jump.case.json')
    .action(trace);
}
