import type { Action } from '../../../cli/trace/case.ts';

/** Adds a copy of another scene under a node. */
export interface Spawn {
  frame: number;
  spawn: string;
  under: string;
}

/** A scene that Godot ran by its own frame loop, at 60 frames a second. test/films/README.md describes the file. */
export interface Film {
  project: string;
  scene: string;
  frames: number;
  variables?: Record<string, boolean | number>;
  actions: (Action | Spawn)[];
  watch: string[];
  at?: number[];
  view?: [x: number, y: number, width: number, height: number];
  zoom?: number;
  camera?: boolean;
  hide?: string[];
  takes?: number;
  panel?: number;
  exact?: boolean;
}
