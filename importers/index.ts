export { compactKeys } from './compact-keys.ts';
export { type Conversion, type ConvertOptions, convert, convertIfAnimated, type Warning } from './convert/asset.ts';
export type { AddedFile } from './convert/media-files.ts';
export type { Note } from './convert/notes.ts';
export { ImportError, type Place } from './errors.ts';
export { type FolderEntry, memoryFiles, type ProjectFiles } from './files.ts';
export { LIMITS } from './limits.ts';
export { Project } from './project.ts';
export { stringifyAsset } from './stringify.ts';
