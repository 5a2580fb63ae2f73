import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { animtree, editFile, inScratchFolder } from '../test/support/cli.ts';
import { fixturePath, readFolder } from '../test/support/projects.ts';
import { firstDifference } from './trace/compare.ts';
import { withoutScripts } from './verify/stage.ts';

inScratchFolder('workflow');

/** What Godot 4.6.3 recorded of the fixture with these arguments. Set RECORD and GODOT to record it again. */
const RECORDED = fixturePath('workflow/knight.trace.json.gz');
const VERIFY = ['verify', 'game/knight.tscn', '--runs', '1', '--frames', '120', '--seed', '4'];

/** A program that answers as Godot would, and leaves a list of the files that it was given. */
function fakeGodot({ version = '4.6.3.stable', log = '', plays = true } = {}) {
  const script = `#!/usr/bin/env node
    const [fs, args] = [require('fs'), process.argv];
    if (args.includes('--version')) console.log(${JSON.stringify(version)});
    if (args.includes('--script')) {
      fs.cpSync(args[args.indexOf('--path') + 1], 'staged', { recursive: true });
      const [{ out }] = JSON.parse(fs.readFileSync(args.at(-1)));
      if (${plays}) fs.writeFileSync(out, require('zlib').gunzipSync(fs.readFileSync(${JSON.stringify(RECORDED)})));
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

  it("does not pass a run that Godot's own error has spoilt", async () => {
    const godot = fakeGodot({ log: 'animtree: case 0 frame 0\nERROR: Something broke.' });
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

  it.runIf(process.env.RECORD)('records the fixture', async () => {
    const script = `#!/bin/sh\n"$GODOT" "$@"\nfor last; do :; done\ncase $last in *.json) gzip -9nc "\${last%/*}/0.json" > "${RECORDED}";; esac\n`;
    writeFileSync('godot.sh', script, { mode: 0o755 });
    expect((await animtree(...VERIFY, '--godot', './godot.sh')).code).toBe(0);
  });
});
