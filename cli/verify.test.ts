import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { animtree, editFile, inScratchFolder } from '../test/support/cli.ts';
import { fixturePath, readFolder } from '../test/support/projects.ts';
import { firstDifference } from './trace/compare.ts';
import { withoutScripts } from './verify/stage.ts';

inScratchFolder('workflow');

/** The traces that Godot 4.6.3 recorded with these arguments. Set RECORD and GODOT to record them again. */
const RECORDED = fixturePath('workflow/knight.traces.json.gz');
const VERIFY = ['verify', 'game/knight.tscn', '--runs', '1', '--frames', '120', '--seed', '4'];
/** Its tracks write `frame_coords` and then `frame`, and `rotation_degrees` and then `rotation`. */
const ALIASES = fixturePath('aliases/order.tscn');
const RECORDED_ALIASES = fixturePath('aliases/order.traces.json.gz');
const VERIFY_ALIASES = ['verify', ALIASES, '--runs', '1', '--frames', '20'];

/** A program that answers as Godot would, and leaves a list of the files that it was given. */
function fakeGodot({ version = '4.6.3.stable', log = '', plays = true, recording = RECORDED } = {}) {
  const script = `#!/usr/bin/env node
    const [fs, args] = [require('fs'), process.argv];
    if (args.includes('--version')) console.log(${JSON.stringify(version)});
    if (args.includes('--script')) {
      fs.cpSync(args[args.indexOf('--path') + 1], 'staged', { recursive: true });
      const traces = JSON.parse(require('zlib').gunzipSync(fs.readFileSync(${JSON.stringify(recording)})));
      for (const [i, { out }] of JSON.parse(fs.readFileSync(args.at(-1))).entries())
        if (${plays}) fs.writeFileSync(out, JSON.stringify(traces[i]));
      console.error(${JSON.stringify(log)});
    }`;
  writeFileSync('godot.cjs', script, { mode: 0o755 });
  return ['--godot', './godot.cjs'];
}

async function plantDifference() {
  await animtree('convert', 'game/knight.tscn', '-o', 'stale.json');
  editFile('stale.json', '"xfadeTime": 0.2', '"xfadeTime": 0.3');
  return ['--asset', 'stale.json'];
}

describe.skipIf(process.platform === 'win32')('with a recording of Godot', () => {
  it('agrees, on a copy that has no scripts, and leaves the project as it was', async () => {
    const before = readFolder('game');
    const { code, out } = await animtree(...VERIFY, ...fakeGodot());
    expect([code, out]).toEqual([0, expect.stringContaining('AnimationTree agrees: 1 run of 120 frames')]);
    const staged = Object.keys(readFolder('staged')).filter((path) => !path.startsWith('.animtree/'));
    expect(staged).toEqual(['knight.tscn', 'moves.tres', 'project.godot']);
    expect(readFileSync('staged/knight.tscn', 'utf8')).not.toContain('script =');
    expect(readFolder('game')).toEqual(before);
    expect(existsSync('animtree-report')).toBe(false);
  });

  it('reports the first difference, and saves a case that trace can play', async () => {
    const args = [...VERIFY, ...fakeGodot(), ...(await plantDifference())];
    const { code, out } = await animtree(...args);
    expect([code, out]).toEqual([1, expect.stringMatching(/differs on frame \d+ with seed 4: Body:\w+\n {2}Godot: /)]);
    expect((await animtree('trace', '--out-dir', '.', 'animtree-report/knight.case.json')).code).toBe(0);
    const godots = JSON.parse(gunzipSync(readFileSync('animtree-report/knight.trace.json.gz')).toString());
    expect(godots.channels['Body:position']).toHaveLength(Number(/frame (\d+)/.exec(out)[1]) + 1);
    expect(firstDifference(godots, JSON.parse(readFileSync('knight.trace.json', 'utf8')))).toBeUndefined();
    expect((await animtree(...args)).out).toContain('animtree-report-2');
  });

  it('says what it has not compared', async () => {
    const { out } = await animtree(...VERIFY, ...fakeGodot());
    expect(out).toMatch(/^Not compared: .*scripts, physics/m);
    expect(out).toContain('but not on real nodes: .:stamina.');
  });

  it('sees the order of two writes to one thing, which only real nodes show', async () => {
    const args = [...VERIFY_ALIASES, ...fakeGodot({ recording: RECORDED_ALIASES })];
    expect((await animtree(...args)).code).toBe(0);
    await animtree('convert', ALIASES, '-o', 'reordered.json');
    const asset = JSON.parse(readFileSync('reordered.json', 'utf8'));
    for (const { tracks } of Object.values(asset.clips)) tracks.reverse();
    writeFileSync('reordered.json', JSON.stringify(asset));
    const { code, out } = await animtree(...args, '--asset', 'reordered.json');
    expect(code).toBe(1);
    expect(out).toContain(
      "frame 0 with seed 1: S:frame_coords\n  Godot:    [3,0]\n  animtree: [1,0]\n  This was in the engine's frame.",
    );
  });

  it("gives Godot the project's window, and no other setting", async () => {
    const settings = [
      '[autoload]',
      'Game="*res://knight.gd"',
      '[display]',
      'window/size/viewport_width.web=200',
      'window/size/viewport_width=320',
    ];
    writeFileSync('game/project.godot', `config_version=5\r\n${settings.join('\r\n')}`);
    await animtree(...VERIFY, ...fakeGodot());
    const staged = readFileSync('staged/project.godot', 'utf8');
    expect(staged).toMatch(/viewport_width=200\n$/);
    expect(staged).not.toContain('autoload');
  });

  it("does not pass a run that Godot's own error has spoilt", async () => {
    const godot = fakeGodot({
      log: [0, 1].map((i) => `animtree: case ${i} frame 0\nERROR: Something broke.\n`).join(''),
    });
    const { code, out, err } = await animtree(...VERIFY, ...godot, ...(await plantDifference()));
    expect([code, out]).toEqual([1, expect.stringContaining('could not be compared')]);
    expect(err).toContain("after an error of Godot's: Something broke.");
  });

  it.each([
    [{ plays: false, log: 'ERROR: No such class.' }, 'Godot could not play it: No such class.'],
    [{ version: '3.5.2.stable' }, 'is Godot 3.5.2, and verify needs 4.3'],
    [{ version: 'hello' }, 'does not answer as Godot does'],
  ])('fails on %o', async (behaviour, message) => {
    expect(await animtree(...VERIFY, ...fakeGodot(behaviour))).toMatchObject({
      code: 1,
      err: expect.stringContaining(message),
    });
  });
});

it('says when Godot is not there', async () => {
  expect(await animtree(...VERIFY, '--godot', './none')).toMatchObject({
    code: 1,
    err: 'error: ./none: there is no such program.\n',
  });
});

it('refuses a scene of Godot 3', async () => {
  expect(await animtree('verify', fixturePath('godot3/hero.tscn'))).toMatchObject({
    code: 1,
    err: expect.stringContaining("is Godot 3's"),
  });
});

it('takes the code out of built-in scripts', () => {
  const text =
    '[sub_resource type="GDScript" id="1"]\r\nscript/source = "extends Node\nvar a = \\"b\\\\"\r\n[node name="A"]\r\nscript = SubResource("1")\r\nz = 1';
  expect(withoutScripts(text)).toBe('[sub_resource type="GDScript" id="1"]\r\n\r\n[node name="A"]\r\n\r\nz = 1');
});

describe.skipIf(!process.env.GODOT)('with the Godot that GODOT names', () => {
  it('agrees, and finds a planted difference', async () => {
    expect(await animtree('verify', 'game/knight.tscn')).toMatchObject({ code: 0, err: '' });
    expect(await animtree(...VERIFY, ...(await plantDifference()))).toMatchObject({
      code: 1,
      out: expect.stringContaining('differs'),
    });
  });

  it.runIf(process.env.RECORD).each([
    [RECORDED, VERIFY],
    [RECORDED_ALIASES, VERIFY_ALIASES],
  ])('records %s', async (recording, args) => {
    const script = `#!/bin/sh\n"$GODOT" "$@"\nfor last; do :; done\ncase $last in *.json) cp "\${last%/*}"/[01].json .;; esac\n`;
    writeFileSync('godot.sh', script, { mode: 0o755 });
    expect((await animtree(...args, '--godot', './godot.sh')).code).toBe(0);
    writeFileSync(recording, gzipSync(`[${readFileSync('0.json')},${readFileSync('1.json')}]`));
  });
});
