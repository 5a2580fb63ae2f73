/**
 * Has Godot play the scripts of scripts.ts, and writes test/fixtures/tree.json.
 *
 *     GODOT=path/to/godot npx tsx test/godot/tree/record.ts
 */
import { writeFileSync } from 'node:fs';
import { askGodot } from '../ask.ts';
import { FRAMES, SCENES, SCRIPTS } from './scripts.ts';

const questions = { frames: FRAMES, scenes: SCENES, scripts: SCRIPTS };
const results = askGodot(new URL('record.gd', import.meta.url), 'questions.json', questions);
writeFileSync(new URL('../../fixtures/tree.json', import.meta.url), `${results}\n`);
