/**
 * Has Godot play the scripts of scripts.ts, and writes test/fixtures/tweens.json.
 *
 *     GODOT=path/to/godot npx tsx test/godot/tweens/record.ts
 */
import { writeFileSync } from 'node:fs';
import { askGodot } from '../ask.ts';
import { FRACTIONS, FRAMES, SCRIPTS } from './scripts.ts';

const questions = { fractions: FRACTIONS, frames: FRAMES, scripts: SCRIPTS };
const results = askGodot(new URL('record.gd', import.meta.url), 'questions.json', questions);
writeFileSync(new URL('../../fixtures/tweens.json', import.meta.url), `${results}\n`);
