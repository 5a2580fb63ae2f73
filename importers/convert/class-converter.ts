import type { NodeJson, ResourceJson } from '../../src/format/schema.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import type { Place } from '../errors.ts';
import type { LoadedResource } from '../loader.ts';
import type { StoredProperties } from '../resource.ts';
import type { Context } from './context.ts';

/** A resource's entry in the asset. Its `type` may be left out, and is then the resource's own class. */
export type ResourceContent = Partial<ResourceJson>;

/** A file of the project that is not in one of Godot's resource formats, such as a font or a shader's text. */
export interface ForeignFile {
  /** The class that Godot loads it as. */
  type: string;
  /** Its path in the project. The file exists. */
  path: string;
}

/** A node as its scenes store it, with the overrides of every instance applied. */
export interface SourceNode {
  type: string;
  /** The path from the scene's root. */
  path: string;
  properties: StoredProperties;
  /** What each file sets on it, in the order that Godot applies them. */
  layers: readonly StoredProperties[];
  place: Place;
}

/**
 * How some classes, and their subclasses, get into an asset. Each hook is optional. An ImportError that `resource` or
 * `file` throws becomes a warning, and the resource is then kept without its content.
 */
export interface ClassConverter {
  classes: string[];
  /** Converts a resource that is embedded, or has a `.tres` or `.res` file. The first converter that fits is used. */
  resource?(resource: LoadedResource, context: Context): ResourceContent;
  /** The class that Godot makes of each kind of file that `file` reads, by its ending, as in `{ ttf: 'FontFile' }`. */
  endings?: Record<string, string>;
  file?(file: ForeignFile, context: Context): ResourceContent;
  /** The stored properties of a node that are not copied as they are, since `node` gives them another form. */
  replaces?: RegExp;
  /** Gives properties to add to a node's own. Every converter that fits is used. */
  node?(node: SourceNode, context: Context): Record<string, ValueJson> | undefined;
  /** Runs once all nodes are converted, if any is of these classes. It is given all, in tree order, and may edit them. */
  scene?(nodes: NodeJson[], context: Context): void;
}
