/** What the preview's server tells its page. Paths are from the project's folder. */
import type { AssetJson } from '../../src/format/schema.ts';

export interface SceneEntry {
  path: string;
  /** The most capable thing in it. */
  kind: 'tree' | 'player' | 'sprite' | 'still' | 'broken';
  nodes: number;
}

/** `GET /api/project` */
export interface ProjectReply {
  name: string;
  /** The scene that the command line named. */
  start?: string;
}

/** A glTF file that a scene instances. */
export interface ModelEntry {
  /** The node that is the model's root. */
  node: string;
  path: string;
  url: string;
  rootScale: number;
}

/** `GET /api/scene?path=…`. `GET /api/scenes` gives every `SceneEntry`. */
export type SceneReply =
  | { asset: AssetJson; warnings: string[]; notes: string[]; models: ModelEntry[]; dependencies: string[] }
  | { error: string; excerpt?: string };

/** An event of `GET /api/changes`. */
export interface ChangeEvent {
  paths: string[];
  isStructural: boolean;
}
