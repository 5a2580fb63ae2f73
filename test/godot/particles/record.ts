/**
 * Has Godot play the scripts of scripts.ts, and writes test/fixtures/particle-events.json.
 *
 *     GODOT=path/to/godot npx tsx test/godot/particles/record.ts
 */
import { writeFileSync } from 'node:fs';
import { askGodot } from '../ask.ts';
import { CLASSES, FRAMES, SCRIPTS } from './scripts.ts';

const questions = { classes: CLASSES, frames: FRAMES, scripts: SCRIPTS };
const results = askGodot(new URL('record.gd', import.meta.url), 'questions.json', questions);
writeFileSync(new URL('../../fixtures/particle-events.json', import.meta.url), `${results.replaceAll('],', '],\n')}\n`);
