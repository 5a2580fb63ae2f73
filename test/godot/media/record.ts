/**
 * Writes fixtures/media: small pictures and sounds with import options, and what Godot makes of them.
 * Run `GODOT=path/to/godot npx tsx test/godot/media/record.ts`. The folder's tone.ogg is kept as it is.
 */
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { encode } from 'fast-png';
import { writeWav } from '../../../importers/sounds/wav.ts';
import { fixturePath } from '../../support/projects.ts';

const folder = fixturePath('media');

function add(name: string, content: string | Uint8Array, ...options: string[]): void {
  const isSound = name.endsWith('.wav');
  const plain = isSound ? 'compress/mode=0' : 'process/fix_alpha_border=false';
  const settings = ['[remap]', `importer="${isSound ? 'wav' : 'texture'}"`, '[params]', plain, ...options];
  writeFileSync(join(folder, name), content);
  writeFileSync(join(folder, `${name}.import`), settings.join('\n'));
}

const tone = (pitch: number): Float32Array =>
  new Float32Array(700).map((_, i) => (i < 30 || i > 660 ? 0 : 0.3 * Math.sin(i * pitch)));
const wav = writeWav({ rate: 44100, channels: [tone(0.11), tone(0.07)] }, 16);
add('plain.wav', wav);
add('loud-trimmed.wav', wav, 'edit/normalize=true', 'edit/trim=true', 'edit/loop_mode=2', 'edit/loop_begin=-100');
add('coarse.wav', wav, 'force/8_bit=true', 'force/mono=true');
add('slow.wav', wav, 'force/max_rate=true', 'force/max_rate_hz=16000', 'edit/loop_mode=2');

const data = new Uint8Array(4 * 3 * 4).map((_, i) => (37 * i + 11) % 256);
const png = encode({ width: 4, height: 3, data });
add('plain.png', png);
add('premultiplied.png', png, 'process/premult_alpha=true', 'process/normal_map_invert_y=true');
add('remapped.png', png, ...['red=2', 'green=7', 'blue=9', 'alpha=8'].map((to) => `process/channel_remap/${to}`));
add('limited.png', png, 'process/size_limit=3');
add('old.tga', Uint8Array.of(0, 0, 2, ...Array(9).fill(0), 4, 0, 3, 0, 32, 40, ...data));

const svg = (size: string): string => `<svg ${size}><rect width="9" height="9"/></svg>`;
add('half.svg', svg('width="50%" height="50%" viewBox="0,0,41,20"'), 'svg/scale=1.5');
add('wide.svg', `<!-- <svg width="1"> -->${svg("viewBox='0 0 10 20' width='1in'")}`);
add('limited.svg', svg('width="30.5" height="20"'), 'process/size_limit=16');

writeFileSync(join(folder, 'project.godot'), '[rendering]\ntextures/lossless_compression/force_png=true\n');
const godot = (...args: string[]) =>
  execFileSync(process.env.GODOT ?? 'godot', ['--headless', ...args], { cwd: folder });
godot('--import');
godot('--script', fileURLToPath(new URL('record.gd', import.meta.url)));

// Only two pictures need Godot's imported copies.
for (const name of readdirSync(join(folder, '.godot'), { recursive: true, encoding: 'utf8' })) {
  const isKept = /^imported(.(limited\.png|old\.tga)-\w+\.ctex)?$/.test(name);
  if (!isKept) rmSync(join(folder, '.godot', name), { recursive: true, force: true });
}
