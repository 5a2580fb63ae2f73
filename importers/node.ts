import { dirname, resolve } from 'node:path';
import { type Conversion, type ConvertOptions, convert } from './convert/asset.ts';
import { diskFiles, findProjectFolder, pathFrom } from './disk.ts';
import { RES } from './paths.ts';
import { Project } from './project.ts';

export { diskFiles, findProjectFolder };

export interface ConvertFileOptions extends ConvertOptions {
  /** The folder that `res://` stands for. By default the nearest above the file with a `project.godot`, or its own. */
  projectFolder?: string;
}

/**
 * Converts a file on disk, in memory. `file` may be a `res://` path if `projectFolder` is given.
 *
 *     const { asset, dependencies, projectFolder } = await convertFile('game/player/player.tscn');
 */
export async function convertFile(
  file: string,
  options: ConvertFileOptions = {},
): Promise<Conversion & { projectFolder: string }> {
  const projectFolder = resolve(options.projectFolder ?? findProjectFolder(dirname(file)) ?? dirname(file));
  const path = /^(res|uid):\/\//.test(file) ? file : RES + pathFrom(projectFolder, file);
  const project = new Project(diskFiles(projectFolder));
  return { ...convert(project, path, options), projectFolder };
}
