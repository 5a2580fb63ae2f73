import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { fixturePath, readFolder, sceneText } from '../test/support/projects.ts';
import { Output } from './conversion/output.ts';
import { buildProgram } from './main.ts';
import { run } from './run.ts';
import { makeTemporaryFolder } from './temporary-folder.ts';

const PICTURE = 'art/hero sheet.png';
const start = process.cwd();
let folder: string;

beforeEach(() => {
  folder = makeTemporaryFolder();
  process.chdir(folder);
  cpSync(fixturePath('importer'), 'game', { recursive: true });
});

afterEach(() => {
  process.chdir(start);
  rmSync(folder, { recursive: true });
});

async function convert(...args: string[]) {
  const streams = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  await run(buildProgram(), ['node', 'animtree', 'convert', ...args]);
  const [out, err] = streams.map(({ mock }) => mock.calls.map(([text]) => text).join(''));
  const code = process.exitCode ?? 0;
  process.exitCode = undefined;
  vi.restoreAllMocks();
  return { code, out, err };
}

function write(path: string, content: string | Buffer) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

const read = (path: string) => readFileSync(path, 'utf8');
const listing = (path: string) => Object.keys(readFolder(path));
const pictureUrl = (asset: string) => JSON.parse(read(asset)).resources[`res://${PICTURE}`].url;

describe('one file', () => {
  it('is written with its pictures beside it', async () => {
    expect(await convert('game/hero.tscn', '-o', 'web/knight.json')).toEqual({
      code: 0,
      out: 'Wrote web/knight.json, 1 media file copied.\n',
      err: '',
    });
    expect(listing('web')).toEqual([PICTURE, 'knight.json']);
    expect(pictureUrl('web/knight.json')).toBe('art/hero%20sheet.png');
  });

  it('goes beside its source by default, and points to the original pictures', async () => {
    write('game/deep/é "a".TSCN', read('game/base.tscn'));
    await convert('game/deep/é "a".TSCN');
    expect(pictureUrl('game/deep/é "a".anim.json')).toBe('../art/hero%20sheet.png');
  });

  it('gives one message if it is cut short, and leaves the old output', async () => {
    write('out.json', 'old');
    write('game/hero.tscn', read('game/hero.tscn').slice(0, 420));
    const { code, out, err } = await convert('game/hero.tscn', '-o', 'out.json');
    expect([code, out, read('out.json')]).toEqual([1, '', 'old']);
    expect(err).toMatch(/^error: game\/hero\.tscn:\d+:\d+: .*cut short\?\n$/);
  });

  it('fails on a warning only under --strict', async () => {
    rmSync('game/moves.tres');
    const warning = expect.stringContaining(
      'warning: game/hero.tscn:4: the AnimationLibrary res://moves.tres is missing',
    );
    expect(await convert('game/hero.tscn', '-o', 'a/')).toMatchObject({ code: 0, err: warning });
    expect(await convert('game/hero.tscn', '-o', 'b/', '--strict')).toMatchObject({ code: 1, err: warning });
    expect(listing('.').filter((path) => path.endsWith('.json'))).toEqual(['a/hero.anim.json']);
  });

  it('cannot send control codes to the terminal', async () => {
    write('game/hero.tscn', read('game/hero.tscn').replace('uid://bmoves" path="res://', '" path="\\u001b[2J'));
    expect((await convert('game/hero.tscn')).err).toContain('\\x1b[2Jmoves.tres');
  });
});

describe('a folder', () => {
  it('is mirrored, without what is hidden, ignored or not animated', async () => {
    for (const path of ['.godot/a.tscn', 'old/a.tscn', 'foes/bat.tscn']) write(`game/${path}`, read('game/base.tscn'));
    write('game/old/.gdignore', '');
    const { out } = await convert('game', '-o', 'web');
    expect(out).toBe('Converted 4 files, 1 media file copied, 1 skipped as not animated.\n');
    const assets = ['base.anim.json', 'foes/bat.anim.json', 'hero.anim.json', 'moves.tres.anim.json'];
    expect(listing('web')).toEqual([PICTURE, ...assets]);
    expect(pictureUrl('web/foes/bat.anim.json')).toBe('../art/hero%20sheet.png');
  });

  it('has its still scenes converted too under --all, but no resource that is not animation', async () => {
    write('game/shape.tres', '[gd_resource type="CircleShape2D" format=3]\n[resource]');
    const { out } = await convert('game', '-o', 'web', '--all');
    expect(out).toMatch(/^Converted 4 files, .*1 skipped as not animated/);
    expect(listing('web')).toContain('sword.anim.json');
  });

  it('gets one copy of a file that conversion makes, or a data URL where nothing is copied', async () => {
    cpSync(fixturePath('media/portable.tres'), 'game/sheet.tres');
    const scene = sceneText(
      '[ext_resource type="Texture2D" path="res://sheet.tres" id="1"]',
      '[node name="A" type="AnimatedSprite2D"]',
      'metadata/picture = ExtResource("1")',
    );
    for (const name of ['a', 'b']) write(`game/made/${name}.tscn`, scene);
    const url = (asset: string) => JSON.parse(read(asset)).resources['res://sheet.tres'].url;
    await convert('game/made', '-o', 'web');
    expect(listing('web')).toEqual(['a.anim.json', url('web/b.anim.json'), 'b.anim.json']);
    await convert('game/made');
    expect(url('game/made/a.anim.json')).toMatch(/^data:image\/png;base64,/);
  });

  it('says once what is wrong with many files', async () => {
    for (const name of 'abcde') {
      write(`game/lfs/${name}.png`, 'version https://git-lfs.github.com/spec/v1');
      const picture = `[ext_resource type="Texture2D" path="${name}.png" id="1"]`;
      write(
        `game/lfs/${name}.tscn`,
        sceneText(picture, '[node name="A" type="Sprite2D"]', 'texture = ExtResource("1")'),
      );
    }
    const { out, err } = await convert('game/lfs', '--all');
    expect(out).toContain('5 warnings');
    expect(err).toMatch(/^warning: game\/lfs\/a.png:1, .* and 2 more: this is a Git LFS pointer.*\n$/);
  });

  it('goes on past a bad file, and reports it once', async () => {
    write('game/moves.tres', 'PK');
    const { code, err } = await convert('game', '-o', 'web');
    expect([code, listing('web')]).toEqual([1, [PICTURE, 'base.anim.json']]);
    expect(err).toMatch(/^error: game\/moves\.tres:1:1: this is not a Godot .* Needed by game\/hero\.tscn\.\n$/);
  });

  it('goes on past a fault of our own', async () => {
    vi.spyOn(Output.prototype, 'write').mockImplementationOnce(() => JSON.parse('{'));
    const { code, err } = await convert('game', '-o', 'web');
    expect([code, listing('web')]).toEqual([1, [PICTURE, 'hero.anim.json', 'moves.tres.anim.json']]);
    expect(err).toMatch(/^error: game\/base\.tscn: .* a bug to report: SyntaxError/m);
  });

  it('shows its progress on a terminal, and only there', async () => {
    expect((await convert('game', '-o', 'web')).err).not.toContain('0/4');
    const { isTTY } = process.stderr;
    process.stderr.isTTY = true;
    const { err } = await convert('game', '-o', 'web');
    process.stderr.isTTY = isTTY;
    expect(err).toContain('0/4');
  });

  it('keeps several projects apart', async () => {
    cpSync('game', 'other', { recursive: true });
    await convert('game/base.tscn', 'other/base.tscn', '-o', 'web');
    expect(listing('web')).toEqual([
      `game/${PICTURE}`,
      'game/base.anim.json',
      `other/${PICTURE}`,
      'other/base.anim.json',
    ]);
  });

  it('reports two sources of one output', async () => {
    write('game/base.scn', read('game/base.tscn'));
    expect(await convert('game', '-o', 'web')).toMatchObject({
      code: 1,
      err: expect.stringContaining('would both be'),
    });
  });

  it('can be narrowed by a pattern, and reported as JSON', async () => {
    const { out, err } = await convert('game/**/[bs]*.tscn', '-o', 'web', '--json');
    expect(err).toBe('');
    expect(JSON.parse(out)).toMatchObject({
      ok: true,
      files: [
        { source: 'game/base.tscn', status: 'converted', output: 'web/base.anim.json' },
        { source: 'game/sword.tscn', status: 'skipped' },
      ],
      copies: [`web/${PICTURE}`],
    });
  });
});

describe('the project is safe', () => {
  it.each(['game/hero.tscn', 'game/project.godot', `game/${PICTURE}`])('from --output %s', async (output) => {
    const before = readFolder('game');
    expect((await convert('game/hero.tscn', '-o', output)).code).toBe(1);
    expect(readFolder('game')).toEqual(before);
  });

  it('from a copy that would land on another of its pictures', async () => {
    write(`game/ui/${PICTURE}`, 'another');
    write(`game/ui/${PICTURE}.import`, '');
    expect((await convert('game/hero.tscn', '-o', 'game/ui/')).code).toBe(1);
    expect(read(`game/ui/${PICTURE}`)).toBe('another');
  });

  it('and a link out of it is not followed', async () => {
    cpSync('game/art', 'private', { recursive: true });
    rmSync('game/art', { recursive: true });
    symlinkSync('../private', 'game/art');
    symlinkSync('.', 'game/loop');
    const { code, err } = await convert('game', '-o', 'web');
    expect([code, listing('web').length]).toEqual([0, 3]);
    expect(err).toContain(`res://${PICTURE} is missing`);
  });
});

it.each([
  [['nothing.tscn'], 1, 'nothing.tscn: there is no such file or folder'],
  [['game/*.scn'], 1, 'no scene, resource or model matches'],
  [[`game/${PICTURE}`], 1, 'not a Godot scene'],
  [['game/hero.tscn', '-o', 'game/base.tscn/a.json'], 1, 'error: '],
  [['game', '-o', 'a.json'], 2, '--output must be a folder'],
  [['res://hero.tscn'], 2, 'by its path on disk'],
  [['game', '--fast'], 2, "unknown option '--fast'"],
  [[], 2, 'missing required argument'],
])('%j exits with %i', async (args, code, message) => {
  expect(await convert(...args)).toMatchObject({ code, err: expect.stringContaining(message) });
});

it('takes a new --output that does not end in .json for a folder', async () => {
  await convert('game/hero.tscn', '-o', 'public');
  expect(JSON.parse(read('public/hero.anim.json')).format).toBe('animtree');
});

describe('--strip-root-motion', () => {
  const strip = (...flags: string[]) => convert(fixturePath('root-motion/walker.tscn'), '-o', 'walker.json', ...flags);
  const lastKeys = () =>
    JSON.parse(read('walker.json')).clips['res://walker.tscn::turn'].tracks.map(({ values }) => values.at(-1));

  it('holds the root still, on all axes or on some', async () => {
    expect((await strip('--strip-root-motion', 'Skeleton3D:root')).code).toBe(0);
    expect(lastKeys().flat()).toEqual([0, 0, 0, 0, 0, 0, 1]);
    await strip('--strip-root-motion', 'Skeleton3D:root', '--strip-axes', 'z');
    expect(lastKeys()).toEqual([
      [1, 0, 0],
      [0, expect.closeTo(0.5736), 0, expect.closeTo(0.8192)],
    ]);
  });

  it('says when it finds no such root, and refuses an unknown axis', async () => {
    expect((await strip('--strip-root-motion', 'root')).err).toContain('no clip moves "root"');
    expect((await strip('--strip-root-motion', 'Skeleton3D:root', '--strip-axes', 'xz')).code).toBe(2);
  });
});
