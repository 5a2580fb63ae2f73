import type { GraphJson } from '../../src/format/graph-schema.ts';
import type { Variant } from '../resource.ts';

/** Converts the graph node that a value refers to. `undefined`, after a warning, for one that cannot be had. */
export type ConvertChild = (value: Variant | undefined) => GraphJson | undefined;
