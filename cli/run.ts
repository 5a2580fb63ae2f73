import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type Command, CommanderError } from 'commander';
import { AnimtreeError } from '../src/base/errors.ts';
import { printMessage } from './terminal.ts';

export const ExitCode = { success: 0, failure: 1, usage: 2 } as const;

/** The command line asks for something that cannot be. */
export class UsageError extends AnimtreeError {
  override name = 'UsageError';
}

/** An error that the user can act on, and that so needs no stack trace: ours, or one of the file system's. */
export function isExpected(error: unknown): error is Error {
  return error instanceof AnimtreeError || (error instanceof Error && 'syscall' in error);
}

export function packageVersion(): string {
  return (createRequire(import.meta.url)('animtree/package.json') as { version: string }).version;
}

/** Whether Node was started on this module, perhaps through the link that npm makes for a bin. */
export function isEntryPoint(moduleUrl: string): boolean {
  try {
    return realpathSync(process.argv[1]) === realpathSync(new URL(moduleUrl));
  } catch {
    return false;
  }
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

/** Runs a command line, and sets the process's exit code. */
export async function run(program: Command, argv: string[]): Promise<void> {
  for (const command of [program, ...program.commands])
    command.exitOverride().showHelpAfterError('Add --help for usage.');
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? ExitCode.success : ExitCode.usage;
      return;
    }
    if (!isExpected(error)) throw error;
    printMessage('error', error.message);
    process.exitCode = error instanceof UsageError ? ExitCode.usage : ExitCode.failure;
  }
}
