/** Writes fixtures/classes.json from Godot's ClassDB: `GODOT=path/to/godot npx tsx test/godot/classes/record.ts`. */
import { writeFileSync } from 'node:fs';
import { askGodot } from '../ask.ts';

const classes = askGodot(new URL('record.gd', import.meta.url), 'questions.json', []);
writeFileSync(new URL('../../fixtures/classes.json', import.meta.url), classes);
