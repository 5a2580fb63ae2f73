/** Rebuilds importers/controls/default-theme.json from the engine: `GODOT=path/to/godot tsx scripts/dump-theme.ts`. */
import { writeFileSync } from 'node:fs';
import { lineage } from '../importers/classes.ts';
import { FRAMES, PARTS, THEMED_CLASSES } from '../importers/controls/themed-classes.ts';
import { askGodot } from '../test/godot/ask.ts';

const VARIATIONS = ['FlatButton', 'FlatMenuButton', 'HeaderSmall', 'HeaderMedium', 'HeaderLarge'];

const partTypes = Object.values(PARTS).flatMap((parts) => Object.values(parts));
const types = [...new Set([...THEMED_CLASSES, ...partTypes].flatMap(lineage)), ...VARIATIONS];
const tables: Record<string, Record<string, unknown>> = JSON.parse(
  askGodot(new URL('dump-theme.gd', import.meta.url), 'types.json', types),
);
for (const name of Object.keys(tables.items)) {
  const [type] = name.split('/');
  if (type in FRAMES && name !== `${type}/${FRAMES[type]}`) delete tables.items[name];
}
const usedStyles = new Set(Object.values(tables.items));
for (const name of Object.keys(tables.styles)) if (!usedStyles.has(name)) delete tables.styles[name];
const lines = (table: object): string[] =>
  Object.entries(table).map(([name, value]) => `"${name}":${JSON.stringify(value)}`);
const text = Object.entries(tables).map(([name, table]) => `"${name}":{\n${lines(table).join(',\n')}\n}`);
writeFileSync('importers/controls/default-theme.json', `{\n${text.join(',\n')}\n}\n`);
