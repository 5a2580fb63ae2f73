import { SingleBar } from 'cli-progress';
import { Command, Option } from 'commander';
import { Batch, type FileReport } from './conversion/batch.ts';
import { type Job, type PlanOptions, planJobs } from './conversion/plan.ts';
import { printReports } from './conversion/report.ts';
import { type StripFlags, Stripper } from './conversion/strip.ts';
import { convertOnChange } from './conversion/watch.ts';
import { PROJECT_OPTION } from './options.ts';
import { ExitCode } from './run.ts';
import { displayPath, printable, printMessage } from './terminal.ts';

interface ConvertFlags extends PlanOptions, StripFlags {
  all?: boolean;
  strict?: boolean;
  json?: boolean;
  types?: boolean;
  module?: boolean;
  compact?: boolean;
  share?: boolean;
  watch?: boolean;
}

const HELP = `
Examples:
  animtree convert player.tscn -o public/player.anim.json
  animtree convert my-game/ -o public/anim/ --types --watch
  animtree convert "my-game/enemies/**/*.tscn" -o public/anim/ --strict

Exit codes:
  0  everything was converted
  1  a file could not be converted, or had a warning under --strict
  2  the command line was wrong`;

async function runWithProgress(jobs: Job[], batch: Batch, share = false): Promise<FileReport[]> {
  const isShown = jobs.length > 1 && process.stderr.isTTY;
  const format = '{bar} {value}/{total} {file}';
  const bar = isShown ? new SingleBar({ format, barsize: 24, clearOnComplete: true, linewrap: true }) : undefined;
  bar?.start(jobs.length, 0, { file: '' });
  let started = 0;
  const onStart = ({ source }: Job): void => bar?.update(started++, { file: printable(displayPath(source)) });
  try {
    if (share) return await batch.runSharing(jobs, onStart);
    const reports: FileReport[] = [];
    for (const job of jobs) {
      onStart(job);
      reports.push(await batch.run(job));
    }
    return reports;
  } finally {
    bar?.stop();
  }
}

async function convertJobs(jobs: Job[], options: ConvertFlags): Promise<FileReport[]> {
  const stripper = new Stripper(options);
  const batch = new Batch({ ...options, edit: (asset) => stripper.strip(asset) });
  const files = await runWithProgress(jobs, batch, options.share);
  const ok = files.every(({ status }) => status !== 'failed');
  const { copies, sharedFile: shared } = batch;
  if (options.json) process.stdout.write(`${JSON.stringify({ ok, files, copies, shared }, null, 2)}\n`);
  else printReports(files, copies);
  if (shared && !options.json) process.stdout.write(`What they have in common is in ${printable(shared)}.\n`);
  if (ok && stripper.warning) printMessage('warning', stripper.warning);
  if (!ok || (options.strict && stripper.warning)) process.exitCode = ExitCode.failure;
  return files;
}

async function convert(inputs: string[], options: ConvertFlags): Promise<void> {
  const plan = (): Job[] => planJobs(inputs, options);
  if (options.watch) await convertOnChange(plan, (jobs) => convertJobs(jobs, options));
  else await convertJobs(plan(), options);
}

export function convertCommand(): Command {
  return new Command('convert')
    .description('Convert Godot scenes, clips, libraries and graphs to JSON, with their pictures and sounds.')
    .argument('<inputs...>', 'files, folders or glob patterns')
    .option('-o, --output <path>', 'the file or folder to write (default: beside each source, copying nothing)')
    .option(...PROJECT_OPTION)
    .option('--all', "also convert a folder's scenes in which nothing is animated, such as levels and menus")
    .option('--strip-root-motion <track>', 'make the clips play in place: name the root, as in Skeleton3D:root')
    .option('--strip-axes <axes>', 'strip only some of x,y,z,yaw,rotation (default: all)')
    .option('--compact', 'round dense 3D keys, by too little to see, to less than half their size')
    .addOption(
      new Option('--share', 'write the clips and resources that assets have in common once').conflicts('watch'),
    )
    .option('--module', 'also write NAME.anim.js, which exports the Asset and imports only the code that it needs')
    .option('--types', "also write NAME.anim.d.ts, so that TypeScript checks the scene's names")
    .option('--watch', 'keep running, and convert again what a change affects')
    .option('--strict', 'fail, and write nothing, for a file that has warnings')
    .option('--json', 'print the result as JSON, for tools')
    .addHelpText('after', HELP)
    .action(convert);
}
