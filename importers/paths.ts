/** Godot's `res://` paths. A "project path" is the same without the prefix, and normalised. */

export const RES = 'res://';

export const SCENE_ENDINGS = new Set(['tscn', 'scn', 'escn']);
/** Some classes have an ending of their own for the binary format. */
const RESOURCE_ENDINGS = new Set([
  ...['tres', 'res', 'anim', 'material', 'mesh', 'shape', 'phymat'],
  ...['atlastex', 'curvetex', 'meshtex', 'tex', 'stylebox', 'theme', 'fontdata'],
]);
export const MODEL_ENDINGS = new Set(['glb', 'gltf', 'fbx', 'blend', 'dae']);

/** In lower case, without the dot. */
export function endingOf(path: string): string {
  return /\.([^./\\]*)$/.exec(path)?.[1].toLowerCase() ?? '';
}

/** Whether the file is in one of Godot's own formats, which need no import. */
export function isNative(path: string): boolean {
  const ending = endingOf(path);
  return SCENE_ENDINGS.has(ending) || RESOURCE_ENDINGS.has(ending);
}

/** Whether the file's ending allows it to hold animation. */
export function isConvertible(path: string): boolean {
  const ending = endingOf(path);
  return SCENE_ENDINGS.has(ending) || MODEL_ENDINGS.has(ending) || ['tres', 'res', 'anim'].includes(ending);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function joinPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** The project path for a path as a file in `folder` spells it. `undefined` if it leads out of the project. */
export function projectPath(written: string, folder = ''): string | undefined {
  const path = written.replaceAll('\\', '/');
  const relative = path.startsWith(RES) ? path.slice(RES.length) : joinPath(folder, path);
  if (/^(\/|\w+:)/.test(path) && !path.startsWith(RES)) return undefined;
  const parts: string[] = [];
  for (const part of relative.split('/')) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (part !== '..' && part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** The percent-encoded URL that leads from a folder to a file, both given from the same root. */
export function relativeUrl(folder: string, file: string): string {
  const from = folder.split('/').filter(Boolean);
  const to = file.split('/');
  let shared = 0;
  while (shared < from.length && shared < to.length - 1 && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).fill('..'), ...to.slice(shared).map(encodeURIComponent)].join('/');
}
