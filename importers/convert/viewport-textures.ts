import type { NodeJson } from '../../src/format/schema.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import { folderOf, projectPath } from '../paths.ts';
import { vectorOf } from './json.ts';

const DEFAULT_SIZE = [512, 512];

/**
 * A ViewportTexture's path starts at the root of the scene that it is local to. The runtime has one scene, so this gives
 * the path from that one's root, with the viewport's size. `undefined` if there is no such viewport.
 */
export function locateViewport(
  path: string,
  scene: string,
  viewports: ReadonlyMap<string, NodeJson>,
): Record<string, ValueJson> | undefined {
  // The texture of an instance's root may have been set by any of the scenes around it.
  for (let root = scene === '.' ? '' : scene; ; root = folderOf(root)) {
    const viewport = viewports.get(projectPath(path, root) ?? '');
    if (viewport) return { viewport_path: viewport.path, size: vectorOf(viewport, 'size', DEFAULT_SIZE) };
    if (root === '') return undefined;
  }
}
