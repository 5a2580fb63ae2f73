/** Assets from JSON that nothing has checked. This brings the validator, and every kind of mixer and graph node. */
import { FORMAT_VERSION, type NodeJson } from '../format/schema.ts';
import { validateAsset } from '../format/validate.ts';
import { Asset, type AssetOptions } from './asset.ts';
import { ALL_LOADERS } from './loaders/all.ts';
import type { InstantiateOptions, Scene } from './scene.ts';
import { reject } from './value-loader.ts';

/**
 * Checks and loads what `animtree convert` wrote. Throws a `FormatError` with the JSON path of the first fault.
 *
 *     const scene = parseAsset(await (await fetch('hero.anim.json')).json()).instantiate();
 */
export function parseAsset(json: unknown, options: AssetOptions = {}): Asset {
  try {
    return new Asset(validateAsset(json), ALL_LOADERS, options);
  } catch (error) {
    if (error instanceof RangeError) reject([], 'is nested too deeply.');
    throw error;
  }
}

/**
 * A scene with no Godot file behind it. Nodes are described as in the asset format, parents first, and the root may be
 * left out. They take any property that a track or the game gives them.
 *
 *     const asset = createAsset([{ path: 'Body', type: 'Node2D' }, { path: 'Player', type: 'AnimationPlayer' }]);
 */
export function createAsset(nodes: readonly NodeJson[], options: AssetOptions = {}): Asset {
  const root = nodes[0]?.path === '.' ? [] : [{ path: '.', type: 'Node' }];
  return parseAsset({ format: 'animtree', version: FORMAT_VERSION, nodes: [...root, ...nodes] }, options);
}

/** One copy of `createAsset(nodes)`. */
export function createScene(nodes: readonly NodeJson[], options: AssetOptions & InstantiateOptions = {}): Scene {
  return createAsset(nodes, options).instantiate(options);
}
