import { BOXED_VALUE } from '../read-budget.ts';
import type { StoredProperties } from '../resource.ts';
import { readVariant } from './read-variant.ts';
import { Scanner } from './scanner.ts';

/** `[tag attribute=value]`, and the `key = value` lines under it. */
export interface Section {
  tag: string;
  line: number;
  attributes: StoredProperties;
  properties: StoredProperties;
}

/** A section's two Maps take as much memory as this many values. */
const SECTION_VALUES = 4;
const TAG = /[^\s\]]+/y;
const BARE_KEY = /[^\n="]*[^\s="]/y;
/** Godot's comments start with `;`, but people who edit by hand also write these. `#a=1` is a key. */
const HASH_COMMENT = /#(?![^\s=]+ ?=)[^\n]*/y;

/** The first character of the next key or section, or nothing at the end. */
export function peekEntry(scanner: Scanner): string {
  while (scanner.peek() === '#' && scanner.match(HASH_COMMENT));
  return scanner.peek();
}

function readProperties(scanner: Scanner): StoredProperties {
  const properties: StoredProperties = new Map();
  for (let next = peekEntry(scanner); next !== '' && next !== '['; next = peekEntry(scanner)) {
    const key = next === '"' ? scanner.string() : (scanner.match(BARE_KEY) ?? scanner.unexpected('a property'));
    scanner.expect('=');
    properties.set(key, readVariant(scanner));
  }
  return properties;
}

/** The sections from here to the end. Scenes, resources, `.import` files and `project.godot` share this syntax. */
export function* readSections(scanner: Scanner): Generator<Section, undefined> {
  while (scanner.accept('[')) {
    scanner.spend(SECTION_VALUES * BOXED_VALUE);
    const { line } = scanner;
    const tag = scanner.match(TAG) ?? scanner.unexpected("a section's name");
    const attributes: StoredProperties = new Map();
    while (!scanner.accept(']')) {
      const name = scanner.word('an attribute or "]"');
      scanner.expect('=');
      attributes.set(name, readVariant(scanner));
    }
    yield { tag, line, attributes, properties: readProperties(scanner) };
  }
}

/** The settings of a `.import` file or of `project.godot`, each under `section/key`. */
export function readSettings(text: string, file: string): StoredProperties {
  const scanner = new Scanner(text, file);
  const settings = readProperties(scanner);
  for (const { tag, properties } of readSections(scanner)) {
    for (const [key, value] of properties) settings.set(`${tag}/${key}`, value);
  }
  return settings;
}
