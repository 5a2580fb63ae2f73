/** Copies what a scene needs to another folder, without the project's code, pictures or sounds, or most of its settings. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isBinary, readBinary } from '../../importers/binary/read-binary.ts';
import { diskFiles } from '../../importers/disk.ts';
import { LIMITS, Project } from '../../importers/index.ts';
import { endingOf, folderOf, isNative, MODEL_ENDINGS, projectPath, RES } from '../../importers/paths.ts';
import { readResourceFile } from '../../importers/read-file.ts';
import { fail } from '../../src/base/errors.ts';
import { writeAtomically } from '../write-file.ts';

const PROJECT_FILE = 'config_version=5\n\n[debug]\n\nfile_logging/enable_file_logging.pc=false\n\n[display]\n\n';
/** The only settings that are kept, since controls are anchored to the window. */
const WINDOW_SIZE = /^window\/size\/viewport_(width|height)(\.web)?=\d+/gm;

/** Detaches the scripts of a scene or resource in text, and empties those that are built into it. */
export function withoutScripts(text: string): string {
  return text
    .replace(/^[ \t]*script\s*=\s*(Ext|Sub)Resource\s*\([^)]*\)/gm, '')
    .replace(/^[ \t]*script\/source\s*=\s*"[^"\\]*(?:\\.[^"\\]*)*"/gms, '')
    .replaceAll('"script/source"', '"script/unused"');
}

function withoutCode(path: string, bytes: Uint8Array): Uint8Array | string {
  if (!isNative(path)) return bytes;
  if (!isBinary(bytes)) return withoutScripts(new TextDecoder().decode(bytes));
  const { subResources, main } = readBinary(bytes, RES + path);
  if ([main, ...subResources.values()].some(({ properties }) => properties.has('script/source'))) {
    fail(`${RES}${path} has a built-in script, which Godot would run. Save it as text (.tscn or .tres) to verify it.`);
  }
  return bytes;
}

/** The buffers of a `.gltf`, and the checksum that keeps Godot from importing a model again. */
function companionsOf(path: string, bytes: Uint8Array): string[] {
  if (path.startsWith('.godot/imported/')) return [path.replace(/\.\w+$/, '.md5')];
  if (endingOf(path) !== 'gltf') return [];
  const names = new TextDecoder().decode(bytes).matchAll(/"uri"\s*:\s*"([^"]{1,1000}\.bin)"/gi);
  return [...names].flatMap(([, name]) => projectPath(name.replaceAll('%20', ' '), folderOf(path)) ?? []);
}

export function isGodot3(file: string): boolean {
  return isNative(file) && readResourceFile(readFileSync(file), file, () => {}).engine === 3;
}

/** Every text scene and resource of the project, since Godot may need one that the conversion did not read. */
export function textFiles(projectFolder: string): string[] {
  return new Project(diskFiles(projectFolder)).paths().filter((path) => /\.(tscn|tres)$/i.test(path));
}

/** Copies these project paths, where they exist. */
export function stageProject(projectFolder: string, paths: readonly string[], to: string): void {
  const files = diskFiles(projectFolder);
  const wanted = new Set(paths);
  for (const path of wanted) {
    const isModel = MODEL_ENDINGS.has(endingOf(path.replace(/\.import$/, '')));
    const isNeeded = isModel || isNative(path) || ['bin', 'md5'].includes(endingOf(path));
    const bytes = isNeeded ? files.read(path, LIMITS.fileBytes) : undefined;
    if (!bytes) continue;
    if (isModel) wanted.add(path.replace(/\.import$/, ''));
    for (const companion of companionsOf(path, bytes)) wanted.add(companion);
    writeAtomically(join(to, path), withoutCode(path, bytes));
  }
  const size = new TextDecoder().decode(files.read('project.godot', LIMITS.fileBytes)).match(WINDOW_SIZE) ?? [];
  // Of two lines for one setting the later counts, so the web's override goes last.
  const lines = size
    .toSorted((a, b) => Number(a.includes('.web')) - Number(b.includes('.web')))
    .map((line) => `${line.replace('.web', '')}\n`);
  writeAtomically(join(to, 'project.godot'), PROJECT_FILE + lines.join(''));
}
