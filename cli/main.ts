#!/usr/bin/env node
import { Command } from 'commander';
import { convertCommand } from './convert.ts';
import { inspectCommand } from './inspect.ts';
import { previewCommand } from './preview.ts';
import { isEntryPoint, packageVersion, run } from './run.ts';
import { traceCommand } from './trace.ts';
import { verifyCommand } from './verify.ts';

export function buildProgram(): Command {
  return new Command('animtree')
    .description("Brings Godot's AnimationTree and AnimationPlayer to the web.")
    .version(packageVersion())
    .addHelpText(
      'after',
      '\nExamples:\n  animtree preview player.tscn\n  animtree convert player.tscn -o public/player.anim.json',
    )
    .addCommand(previewCommand())
    .addCommand(convertCommand())
    .addCommand(inspectCommand())
    .addCommand(verifyCommand())
    .addCommand(traceCommand());
}

if (isEntryPoint(import.meta.url)) await run(buildProgram(), process.argv);
