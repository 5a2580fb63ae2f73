import type { Warn } from '../errors.ts';
import { folderOf, projectPath, RES } from '../paths.ts';
import type { Project } from '../project.ts';
import type { ResourceFile, StoredProperties } from '../resource.ts';
import { asText } from '../variant.ts';
import { parseGltf } from './document.ts';
import { readGltf } from './read-gltf.ts';

/** What reading a model needs of the loader. */
interface ModelFiles {
  project: Project;
  warn: Warn;
  bytes(path: string): Uint8Array | undefined;
}

/** A project's `.glb` or `.gltf`, read directly. */
export function loadModel(path: string, importSettings: StoredProperties, loader: ModelFiles): ResourceFile {
  const { project } = loader;
  const gltf = parseGltf(loader.bytes(path) ?? new Uint8Array(), RES + path, (name) => {
    const buffer = projectPath(name, folderOf(path));
    return buffer === undefined ? undefined : loader.bytes(buffer);
  });
  const params = [...importSettings].filter(([name]) => name.startsWith('params/'));
  return readGltf(gltf, RES + path, {
    params: new Map(params.map(([name, value]) => [name.slice('params/'.length), value])),
    asLibrary: asText(importSettings.get('remap/importer')) === 'animation_library',
    exists: (file) =>
      (file.startsWith('uid://') ? project.findUid(file, undefined) : project.find(projectPath(file) ?? '..')) !==
      undefined,
    warn: loader.warn,
  });
}
