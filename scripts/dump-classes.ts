/** Rebuilds importers/class-table.json from the engine's ClassDB: `GODOT=path/to/godot tsx scripts/dump-classes.ts`. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { inTemporaryFolder } from '../cli/temporary-folder.ts';
import { unlessEmpty } from '../importers/convert/json.ts';
import { propertyJson } from '../importers/convert/values.ts';
import type { Variant } from '../importers/resource.ts';
import { readVariant } from '../importers/text/read-variant.ts';
import { Scanner } from '../importers/text/scanner.ts';
import { asArray, asMap, asText } from '../importers/variant.ts';
import type { ClassJson } from '../src/format/schema.ts';

/** Classes that no scene's nodes refer to. */
const UNUSED = /^(VisualShaderNode|GLTF|FBX|OpenXR|RD)/;
/** Classes whose properties the asset holds in a form of its own. */
const CONVERTED = /^Animation(Mixer|Player|Tree|Library|RootNode|Node.*|)$/;
const PER_INSTANCE = /^(name|owner|multiplayer|scene_file_path|resource_path|resource_scene_unique_id|_.*)$/;

function askEngine(): Promise<Map<string, Variant>> {
  return inTemporaryFolder((folder) => {
    const dump = join(folder, 'classes.txt');
    const args = ['--headless', '--script', resolve('scripts/dump-classes.gd'), '--', dump];
    execFileSync(process.env.GODOT ?? 'godot', args, { cwd: folder, stdio: 'ignore', timeout: 120_000 });
    return asMap(readVariant(new Scanner(readFileSync(dump, 'utf8'), dump))) ?? new Map();
  });
}

const classes = await askEngine();

function allDefaults(type: string): ClassJson['defaults'] {
  const defaults = [...(asMap(asMap(classes.get(type))?.get('defaults')) ?? [])];
  const kept = defaults.filter(([name]) => !PER_INSTANCE.test(name));
  return Object.fromEntries(kept.map(([name, value]) => [name, propertyJson(value, ({ id }) => id)]));
}

function parentOf(type: string): string | undefined {
  return asText(asMap(classes.get(type))?.get('extends')) || undefined;
}

function inheritedDefaults(type: string): ClassJson['defaults'] {
  const parent = parentOf(type);
  return parent ? { ...inheritedDefaults(parent), ...allDefaults(parent) } : {};
}

function describe(type: string): ClassJson {
  const inherited = inheritedDefaults(type);
  const own = Object.entries(CONVERTED.test(type) ? {} : allDefaults(type)).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(inherited[name]),
  );
  const signals = asArray(asMap(classes.get(type))?.get('signals'))?.flatMap((name) => asText(name) ?? []) ?? [];
  return { extends: parentOf(type), defaults: Object.fromEntries(own), signals: unlessEmpty(signals) };
}

const types = [...classes.keys()].filter((type) => !UNUSED.test(type)).sort();
const lines = types.map((type) => `"${type}":${JSON.stringify(describe(type))}`);
writeFileSync('importers/class-table.json', `{\n${lines.join(',\n')}\n}\n`);
