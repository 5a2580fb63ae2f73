import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ImportError, Place } from '../../importers/index.ts';
import { projectPath } from '../../importers/paths.ts';
import { excerpt } from '../excerpt.ts';

interface LocatedError {
  message: string;
  stack: string;
  loc?: { file: string; line: number; column: number };
  frame?: string;
}

export function fileOf({ file }: Place, projectFolder: string): string {
  const path = projectPath(file);
  return path === undefined ? file : join(projectFolder, path);
}

/** An error as Vite's overlay shows it: with the file at fault, which may not be the one imported, and its lines. */
export function locatedError({ message, place }: ImportError, projectFolder: string): LocatedError {
  const file = fileOf(place, projectFolder);
  const { line, column = 1 } = place;
  if (line === undefined || !existsSync(file)) return { message, stack: '' };
  return { message, stack: '', loc: { file, line, column }, frame: excerpt(readFileSync(file, 'utf8'), place) };
}
