import type { Loader } from '../loader.ts';
import { folderOf, projectPath, RES } from '../paths.ts';
import type { ResourceFile, StoredProperties } from '../resource.ts';
import { asText } from '../variant.ts';
import { parseGltf } from './document.ts';
import { readGltf } from './read-gltf.ts';

/** A project's `.glb` or `.gltf`, read directly. `undefined` outside `Project.withModels`, and on its first run. */
export function loadModel(path: string, importSettings: StoredProperties, loader: Loader): ResourceFile | undefined {
  const { project } = loader;
  const beside = (name: string): string | undefined => projectPath(name, folderOf(path));
  const gltf = project.models?.get(path, () =>
    parseGltf(loader.bytes(path) ?? new Uint8Array(), RES + path, (name) => {
      const buffer = beside(name);
      return buffer === undefined ? undefined : loader.bytes(buffer);
    }),
  );
  if (!gltf) return undefined;
  for (const file of [path, ...gltf.buffers.flatMap((name) => beside(name) ?? [])]) loader.dependencies.add(file);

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
