import { ImportError } from './errors.ts';
import type { Reference, ResourceFile, Variant } from './resource.ts';

function* holders(file: ResourceFile): Generator<[values: Iterable<Variant>, line: number | undefined]> {
  for (const { properties, line } of [...file.subResources.values(), file.main, ...(file.scene?.nodes ?? [])]) {
    yield [properties.values(), line];
  }
  for (const { binds = [], line } of file.scene?.connections ?? []) yield [binds, line];
}

function visitReferences(value: Variant, visit: (reference: Reference) => void): void {
  if (typeof value !== 'object' || value === null) return;
  if (Array.isArray(value)) for (const item of value) visitReferences(item, visit);
  else if (value.type === 'Dictionary') visitReferences(value.entries, visit);
  else if ('id' in value) visit(value);
}

/** Every reference in a file's values. An id that the file does not declare is an error, as in Godot. */
export function checkedReferences(file: ResourceFile): Reference[] {
  const references: Reference[] = [];
  const check = (reference: Reference, line: number | undefined): void => {
    const { type, id } = reference;
    references.push(reference);
    if ((type === 'ExtResource' ? file.externals : file.subResources).has(id)) return;
    throw new ImportError({ file: file.path, line }, `${type}("${id}") is used, but the file declares no such id.`);
  };
  for (const [values, line] of holders(file)) {
    for (const value of values) visitReferences(value, (reference) => check(reference, reference.line ?? line));
  }
  for (const { instance, line } of file.scene?.nodes ?? []) {
    if (instance !== undefined) check({ type: 'ExtResource', id: instance }, line);
  }
  return references;
}
