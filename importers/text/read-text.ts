import { ImportError } from '../errors.ts';
import type { ReadBudget } from '../read-budget.ts';
import type { ResourceFile, StoredConnection, StoredNode, StoredScene } from '../resource.ts';
import { asArray, asNumber, asNumbers, asReference, asText } from '../variant.ts';
import { decodeResourceText } from './decode.ts';
import { Scanner } from './scanner.ts';
import { peekEntry, readSections, type Section } from './sections.ts';

const HEADER = /(?=\[\s*gd_(?:scene|resource)\b)/y;
const NEWEST_FORMAT = 4;
const GODOT_3_FORMAT = 2;

/** A section's attributes, with errors that name its line. */
class Heading {
  readonly #section: Section;
  readonly #file: string;

  constructor(section: Section, file: string) {
    this.#section = section;
    this.#file = file;
  }

  /** Godot 3 writes ids as numbers. */
  optional(name: string): string | undefined {
    const value = this.#section.attributes.get(name);
    return asText(value) ?? asNumber(value)?.toString();
  }

  required(name: string): string {
    return this.optional(name) ?? this.fail(`[${this.#section.tag}] has no ${name}.`);
  }

  /** `index` is written as a string. */
  integer(name: string): number | undefined {
    const value = Number(this.optional(name));
    return Number.isInteger(value) ? value : undefined;
  }

  fail(reason: string): never {
    throw new ImportError({ file: this.#file, line: this.#section.line }, reason);
  }
}

function readNode({ attributes, properties, line }: Section, heading: Heading): StoredNode {
  return {
    name: heading.required('name'),
    type: attributes.has('instance_placeholder') ? 'InstancePlaceholder' : heading.optional('type'),
    parent: heading.optional('parent'),
    owner: heading.optional('owner'),
    instance: asReference(attributes.get('instance'))?.id,
    index: heading.integer('index'),
    uniqueId: heading.integer('unique_id'),
    parentIds: asNumbers(attributes.get('parent_id_path')),
    groups: asArray(attributes.get('groups'))?.flatMap((group) => asText(group) ?? []),
    properties,
    line,
  };
}

function readConnection({ attributes, line }: Section, heading: Heading): StoredConnection {
  return {
    signal: heading.required('signal'),
    from: heading.required('from'),
    to: heading.required('to'),
    method: heading.required('method'),
    flags: heading.integer('flags'),
    binds: asArray(attributes.get('binds')),
    unbinds: heading.integer('unbinds'),
    line,
  };
}

function readHeader(section: Section, path: string): ResourceFile {
  const heading = new Heading(section, path);
  const format = heading.integer('format') ?? NEWEST_FORMAT;
  if (format > NEWEST_FORMAT) heading.fail(`format ${format} is newer than this animtree reads (${NEWEST_FORMAT}).`);
  if (format < GODOT_3_FORMAT) heading.fail(`format ${format} is from before Godot 3. Save it in a newer Godot.`);
  const isScene = section.tag === 'gd_scene';
  return {
    path,
    engine: format === GODOT_3_FORMAT ? 3 : 4,
    uid: heading.optional('uid'),
    externals: new Map(),
    subResources: new Map(),
    main: { type: isScene ? 'PackedScene' : heading.required('type'), properties: new Map() },
    scene: isScene ? { nodes: [], connections: [], editable: [] } : undefined,
  };
}

function addSection(file: ResourceFile, section: Section): void {
  const { tag, properties, line } = section;
  const heading = new Heading(section, file.path);
  const scene = (): StoredScene => file.scene ?? heading.fail(`[${tag}] belongs in a scene, and this is a resource.`);
  switch (tag) {
    case 'ext_resource': {
      const uid = heading.optional('uid');
      const path = heading.optional('path') ?? uid ?? heading.required('path');
      file.externals.set(heading.required('id'), { type: heading.required('type'), path, uid, line });
      break;
    }
    case 'sub_resource':
      file.subResources.set(heading.required('id'), { type: heading.required('type'), properties, line });
      break;
    case 'resource':
      if (file.scene) heading.fail('[resource] belongs in a resource, and this is a scene.');
      file.main = { type: file.main.type, properties, line };
      break;
    case 'node':
      scene().nodes.push(readNode(section, heading));
      break;
    case 'connection':
      scene().connections.push(readConnection(section, heading));
      break;
    case 'editable':
      scene().editable.push(heading.required('path'));
      break;
    default:
      heading.fail(`[${tag.slice(0, 40)}] is not a section that Godot writes.`);
  }
}

/** Reads a `.tscn` or a `.tres`, of Godot 3 or 4. */
export function readText(bytes: Uint8Array, path: string, budget?: ReadBudget): ResourceFile {
  const scanner: Scanner = new Scanner(decodeResourceText(bytes), path, budget);
  if (scanner.peek() === '') scanner.fail('the file is empty.');
  const sections = readSections(scanner);
  const header = peekEntry(scanner) === '[' && scanner.match(HEADER) === '' ? sections.next().value : undefined;
  if (!header) scanner.fail('this is not a Godot scene or resource, which starts with [gd_scene or [gd_resource.');
  const file = readHeader(header, path);
  for (const section of sections) addSection(file, section);
  if (file.scene?.nodes.length === 0) scanner.unexpected('a [node]');
  if (!file.scene && file.main.line === undefined) scanner.unexpected('[resource]');
  return file;
}
