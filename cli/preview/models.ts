/** Finds the glTF files that a scene instances, so that the page can draw their meshes. */
import { unescape as unescapeUri } from 'node:querystring';
import { ImportSettings } from '../../importers/gltf/settings.ts';
import { Loader } from '../../importers/loader.ts';
import { endingOf, folderOf, projectPath, RES } from '../../importers/paths.ts';
import type { Project } from '../../importers/project.ts';
import { resolveScene, type TreeNode } from '../../importers/scene-tree.ts';

export interface ModelFile {
  /** The node that is the model's root. */
  node: string;
  path: string;
  /** The buffers and pictures that lie in files of their own. */
  companions: string[];
  rootScale: number;
}

const GLTF_ENDINGS = ['glb', 'gltf'];
/** A `.glb` has the length of its JSON in the word before that, which follows the file's header. */
const GLB_JSON_START = 20;

function companionsOf(path: string, bytes: Uint8Array): string[] {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const isGlb = endingOf(path) === 'glb' && file.length >= GLB_JSON_START;
  const json = isGlb ? file.subarray(GLB_JSON_START, GLB_JSON_START + file.readUInt32LE(GLB_JSON_START - 8)) : file;
  const uris = json.toString().matchAll(/"uri"\s*:\s*"(?!data:)([^"]{1,1000}\.(?:bin|png|jpe?g|webp))"/gi);
  return [...uris].flatMap(([, uri]) => projectPath(unescapeUri(uri), folderOf(path)) ?? []);
}

/** A model's own root scale, or nothing if its import changes the skeleton so that the file no longer fits. */
function rootScaleOf(path: string, loader: Loader): number | undefined {
  const imported = `${path}.import`;
  if (Buffer.from(loader.bytes(imported) ?? []).includes('retarget/bone_map')) return undefined;
  const settings = new ImportSettings(loader.settings(imported));
  const isApplied = settings.flag('params/nodes/apply_root_scale', !settings.has('params/nodes/storage'));
  return isApplied ? settings.number('params/nodes/root_scale', 1) : 1;
}

export function findModels(project: Project, scene: string): ModelFile[] {
  // The conversion has reported whatever is wrong.
  const loader = new Loader(project, () => {});
  const file = loader.source(RES + scene);
  const described = new Map<string, Omit<ModelFile, 'node'> | undefined>();

  function describe(path: string): Omit<ModelFile, 'node'> | undefined {
    const bytes = GLTF_ENDINGS.includes(endingOf(path)) ? loader.bytes(path) : undefined;
    const rootScale = bytes && rootScaleOf(path, loader);
    return bytes && rootScale ? { path, companions: companionsOf(path, bytes), rootScale } : undefined;
  }

  function below(tree: TreeNode, node: string, path = tree.model): ModelFile[] {
    if (path !== undefined && !described.has(path))
      described.set(
        path,
        loader.tolerate(() => describe(path)),
      );
    const own = path === undefined ? undefined : described.get(path);
    const inner = tree.children.flatMap((child) => below(child, node === '.' ? child.name : `${node}/${child.name}`));
    return own ? [{ ...own, node }, ...inner] : inner;
  }

  if (!file.scene) return [];
  const { root } = resolveScene(file, loader);
  return below(root, '.', root.model ?? scene);
}
