/** Options that several commands take. */
import { statSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { UsageError } from './run.ts';

export const PROJECT_OPTION = [
  '--project <folder>',
  'the folder that res:// stands for (default: the nearest with a project.godot)',
] as const;

export function checkProjectOption(project: string | undefined): void {
  if (project !== undefined && !statSync(project, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`--project: ${project} is not a folder.`);
  }
}

/** Reads an option's value as a whole number within bounds. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}
