import { parse } from 'node:path';
import { Command, Option } from 'commander';
import { stringifyAsset } from '../importers/index.ts';
import { AnimtreeError, fail } from '../src/base/errors.ts';
import { parseAsset } from '../src/index.ts';
import { PROJECT_OPTION, wholeNumber } from './options.ts';
import { graphNodes } from './outline/graph.ts';
import { drivenMixers, type MixerOutline, type Outline, outlineScene } from './outline/outline.ts';
import { ExitCode } from './run.ts';
import { convertScene, readAsset } from './scene-file.ts';
import { inTemporaryFolder } from './temporary-folder.ts';
import { printMessage } from './terminal.ts';
import type { Case } from './trace/case.ts';
import { saveBugReport } from './verify/bug-report.ts';
import { inFrameLoop } from './verify/frame-case.ts';
import { canSupply, generateCase } from './verify/generate-case.ts';
import { Godot } from './verify/godot.ts';
import { firstDiffering, print, type RunVerdicts, reportLimits, reportMixer } from './verify/report.ts';
import { isGodot3, stageProject, textFiles } from './verify/stage.ts';
import { judge, type Verdict } from './verify/verdict.ts';

interface VerifyFlags {
  godot?: string;
  project?: string;
  asset?: string;
  runs: number;
  frames: number;
  seed: number;
  save: string;
}

const FOLLOWED_MINOR = 6;

const HELP = `
Examples:
  animtree verify player.tscn
  animtree verify player.tscn --godot ~/bin/godot-4.6 --runs 10 --seed 7

Exit codes:
  0  Godot and animtree agree
  1  they differ, or could not be compared
  2  the command line was wrong`;

/** The mixers that can be compared. Warns of what the comparison leaves out. */
function comparableMixers(outline: Outline): MixerOutline[] {
  return drivenMixers(outline).filter(({ path, graph, variables }) => {
    const scripted = graphNodes(graph).find(({ script }) => script);
    const unsupplied = variables.filter((variable) => !canSupply(variable)).map(({ name }) => name);
    if (scripted) printMessage('warning', `${path} is left out, since its graph runs the script ${scripted.script}.`);
    else if (unsupplied.length > 0) {
      printMessage('note', `${path}: expressions that use ${unsupplied.join(', ')} count as false on both sides.`);
    }
    return !scripted;
  });
}

async function compare(file: string, options: VerifyFlags, scratch: string, signal: AbortSignal): Promise<void> {
  const { asset, dependencies, projectFolder } = await convertScene(file, options.project);
  if (!asset.nodes) fail(`${file} is not a scene. Verify a scene that uses it.`);
  if (isGodot3(file))
    fail(`${file} is Godot 3's, and Godot 4 would not play it as Godot 3 does. verify needs a Godot 4 scene.`);
  const played = options.asset === undefined ? asset : readAsset(options.asset);
  if (played.source !== asset.source)
    fail(`${options.asset} was converted from ${played.source}, not ${asset.source}.`);
  const outline = outlineScene(asset);
  const mixers = comparableMixers(outline);
  if (mixers.length === 0) fail(`${file} has no AnimationTree or AnimationPlayer to compare.`);

  const godot = await Godot.find(options.godot, signal);
  if (godot.minor !== FOLLOWED_MINOR) {
    printMessage('note', `animtree plays as Godot 4.${FOLLOWED_MINOR} does, so ${godot.version} may differ from it.`);
  }
  print(`Playing ${asset.source} in Godot ${godot.version} and in animtree.`);
  const { runs, seed, frames } = options;
  const seeds = Array.from({ length: runs }, (_, i) => seed + i);
  const scene = parseAsset(asset, { onWarning: () => {} }).instantiate();
  const stopped = drivenMixers(outline).flatMap((mixer) => (mixers.includes(mixer) ? [] : mixer.path));
  const plans = mixers.map((mixer) =>
    seeds.map((one) => {
      const manual = generateCase(outline, mixer, one, frames);
      return { seed: one, live: inFrameLoop(manual, scene, one, stopped), manual };
    }),
  );
  const cases = plans.flat().flatMap(({ live, manual }) => [live, manual]);
  stageProject(projectFolder, [...dependencies, ...textFiles(projectFolder)], scratch);
  await godot.import(scratch);
  const recorded = await godot.record(scratch, cases);

  const text = stringifyAsset(played);
  const verdictOn = (one: Case): Verdict => judge(text, one, recorded[cases.indexOf(one)], godot.minor);
  const results = plans.map((ofMixer) =>
    ofMixer.map((run): RunVerdicts => ({ seed: run.seed, live: verdictOn(run.live), manual: verdictOn(run.manual) })),
  );
  const passes = mixers.map(({ path }, i) => reportMixer(path, results[i]));
  reportLimits(results.flat());
  if (passes.includes(false)) process.exitCode = ExitCode.failure;
  const differing = firstDiffering(results.flat())?.verdict;
  if (!differing?.trace || !differing.difference) return;
  const { trace, difference } = differing;
  const evidence = { case: differing.case, trace, lastFrame: difference.frame, projectFolder, dependencies };
  const saved = saveBugReport(options.save, { ...evidence, name: parse(file).name });
  print(`Saved ${saved} for a bug report. Its folder has your scene, without scripts, pictures or sounds.`);
}

async function verify(file: string, options: VerifyFlags): Promise<void> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(new AnimtreeError('Interrupted.'));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    await inTemporaryFolder((scratch) => compare(file, options, scratch, controller.signal));
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

export function verifyCommand(): Command {
  return new Command('verify')
    .description('Play a scene in your Godot and in animtree with the same random input, and compare every frame.')
    .argument('<scene>', 'a scene or a model')
    .addOption(new Option('--godot <program>', 'Godot 4.3 or later, if it is not on the PATH').env('GODOT'))
    .option(...PROJECT_OPTION)
    .option('--asset <file>', 'play this converted asset instead of converting the scene anew')
    .option('--runs <count>', 'how many runs each tree and player gets', wholeNumber(1, 1000), 3)
    .option('--frames <count>', 'the length of a run', wholeNumber(1, 10_000), 240)
    .option('--seed <number>', "the first run's seed", wholeNumber(0, 2 ** 30), 1)
    .option('--save <folder>', 'where a case that differs is saved', 'animtree-report')
    .addHelpText('after', HELP)
    .action(verify);
}
