import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { Command } from 'commander';
import { findProjectFolder, isWithin, pathFrom } from '../importers/disk.ts';
import { fail } from '../src/base/errors.ts';
import { checkProjectOption, PROJECT_OPTION, wholeNumber } from './options.ts';
import { isScene } from './preview/project-scenes.ts';
import { startPreview } from './preview/server.ts';
import { findThree } from './preview/three-files.ts';
import { UsageError } from './run.ts';
import { colorsFor, displayPath, printable } from './terminal.ts';

interface PreviewFlags {
  project?: string;
  port?: number;
}

const USUAL_PORT = 4603;
const ANY_PORT = 0;

const HELP = `
Examples:
  animtree preview my-game/player/player.tscn
  animtree preview my-game/ --port 8080`;

async function preview(input: string, { project, port }: PreviewFlags): Promise<void> {
  checkProjectOption(project);
  if (!existsSync(input)) fail(`${input}: there is no such file or folder.`);
  const isFolder = statSync(input).isDirectory();
  const folder = isFolder ? input : dirname(input);
  const projectFolder = resolve(project ?? findProjectFolder(folder) ?? folder);
  const isWhole = isFolder || resolve(input) === join(projectFolder, 'project.godot');
  if (!isWhole && !isScene(input)) throw new UsageError(`${input} is neither a scene nor a project's folder.`);
  if (!isWithin(projectFolder, input)) throw new UsageError(`${input} is not in ${displayPath(projectFolder)}.`);
  const { url } = await startPreview({
    projectFolder,
    start: isWhole ? undefined : pathFrom(projectFolder, input),
    pageFolder: join(dirname(createRequire(import.meta.url).resolve('animtree/package.json')), 'dist/preview'),
    threeFolder: findThree(['.', projectFolder]),
    ports: port === undefined ? [USUAL_PORT, ANY_PORT] : [port],
  });
  const { cyan, dim } = colorsFor(process.stdout);
  process.stdout.write(`Previewing ${printable(input)} at ${cyan(url)}\n`);
  process.stdout.write(`${dim('The page follows what you save in Godot. Press Ctrl+C to stop.')}\n`);
}

export function previewCommand(): Command {
  return new Command('preview')
    .description('Show a scene in the browser, with its controls and state machines, and follow edits in Godot.')
    .argument('[scene]', "a scene, or a project's folder", '.')
    .option(...PROJECT_OPTION)
    .option(
      '--port <number>',
      `the port on 127.0.0.1 (default: ${USUAL_PORT}, or any that is free)`,
      wholeNumber(0, 65_535),
    )
    .addHelpText('after', HELP)
    .action(preview);
}
