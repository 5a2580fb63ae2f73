/** Compiles as `tsc` does, with three rewrites of the runtime that make it quicker and leave its meaning alone. */
import { resolve } from 'node:path';
import ts from 'typescript';
import { inlineConstants } from './constants.ts';
import { plainFields } from './fields.ts';
import { inlineHelpers } from './helpers.ts';
import { findPublic } from './public.ts';

const ENTRY_POINTS = ['', 'pixi/', 'spine/', 'three/'].map((folder) => resolve(`src/${folder}index.ts`));

function refuse(diagnostics: readonly ts.Diagnostic[]): void {
  if (diagnostics.length > 0) throw new Error(`\n${ts.formatDiagnostics(diagnostics, ts.createCompilerHost({}))}`);
}

export function compile(configFile: string): void {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (fault: ts.Diagnostic) => refuse([fault]) };
  const config = ts.getParsedCommandLineOfConfigFile(resolve(configFile), {}, host) as ts.ParsedCommandLine;
  const program = ts.createProgram(config.fileNames, config.options);
  const checker = program.getTypeChecker();
  refuse([...config.errors, ...ts.getPreEmitDiagnostics(program)]);
  const before = [
    inlineHelpers(checker),
    plainFields(checker, findPublic(program, ENTRY_POINTS)),
    inlineConstants(checker),
  ];
  refuse(program.emit(undefined, undefined, undefined, false, { before }).diagnostics);
}
