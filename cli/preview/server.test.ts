import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join, resolve } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { animtree, inScratchFolder } from '../../test/support/cli.ts';
import { fixturePath } from '../../test/support/projects.ts';
import { makeTemporaryFolder } from '../temporary-folder.ts';
import { type Preview, startPreview } from './server.ts';
import { findThree } from './three-files.ts';

inScratchFolder('workflow');

const pageFolder = makeTemporaryFolder();
const NEEDS_THREE = expect.stringContaining('npm install three');
let preview: Preview;

beforeAll(() => writeFileSync(join(pageFolder, 'index.html'), '<!doctype html>'));
afterAll(() => rmSync(pageFolder, { recursive: true }));
beforeEach(async () => {
  preview = await startPreview({ projectFolder: resolve('game'), pageFolder, ports: [0] });
});
afterEach(() => preview.close());

/** Sends the path exactly as it is given, which `fetch` would not. */
function get(path: string, options = {}) {
  return new Promise((done, failed) => {
    request(preview.url, { path, ...options }, async (response) => {
      done({ status: response.statusCode, body: Buffer.concat(await response.toArray()) });
    })
      .on('error', failed)
      .end();
  });
}

const sceneReply = async (path: string) => JSON.parse((await get(`/api/scene?${new URLSearchParams({ path })}`)).body);

describe('the server', () => {
  it("gives out a scene's pictures, and no other file", async () => {
    writeFileSync('secret.png', 'secret');
    cpSync('game/knight.tscn', 'outside.tscn');
    writeFileSync('game/art/unused.png', 'secret');
    const { url } = (await sceneReply('knight.tscn')).asset.resources['res://art/body.png'];
    expect(await get(url)).toEqual({ status: 200, body: readFileSync('game/art/body.png') });
    const others = [
      'knight.gd',
      'knight.tscn',
      'project.godot',
      'art/unused.png',
      '../secret.png',
      '..%2Fsecret.png',
      '%',
    ];
    for (const path of others.flatMap((name) => [`/${name}`, `/media/1/${name}`])) {
      expect([path, (await get(path)).status]).toEqual([path, 404]);
    }
    for (const path of ['../outside.tscn', resolve('outside.tscn'), 'knight.gd']) {
      expect(await sceneReply(path)).toEqual({ error: expect.stringContaining('The project has no scene') });
    }
    rmSync('game/art/body.png');
    symlinkSync(resolve('secret.png'), 'game/art/body.png');
    expect((await get(url)).status).toBe(404);
  });

  it('listens on loopback, and only reads for a page of its own', async () => {
    expect(new URL(preview.url).hostname).toBe('127.0.0.1');
    expect((await get('/api/scenes', { headers: { host: 'elsewhere.example' } })).status).toBe(403);
    expect((await get('/', { method: 'POST' })).status).toBe(405);
  });

  it('lists every scene with its kind', async () => {
    writeFileSync('game/still.tscn', '[gd_scene format=3]\n[node name="Still" type="Node2D"]');
    writeFileSync('game/torn.tscn', '[gd_scene format=3]\n[node name=');
    expect(JSON.parse((await get('/api/scenes')).body)).toEqual([
      { path: 'knight.tscn', kind: 'tree', nodes: 5 },
      { path: 'still.tscn', kind: 'still', nodes: 0 },
      { path: 'torn.tscn', kind: 'broken', nodes: 0 },
    ]);
  });

  it('gives out a model and the modules of three.js only where three.js is installed', async () => {
    cpSync(fixturePath('gltf/rig.glb'), 'game/rig.glb');
    expect(await sceneReply('rig.glb')).toMatchObject({ models: [], notes: expect.arrayContaining([NEEDS_THREE]) });
    expect((await get('/three/build/three.module.js')).status).toBe(404);
    await preview.close();
    preview = await startPreview({
      projectFolder: resolve('game'),
      pageFolder,
      threeFolder: findThree([]),
      ports: [0],
    });
    const [{ url }] = (await sceneReply('rig.glb')).models;
    expect(await get(url)).toEqual({ status: 200, body: readFileSync('game/rig.glb') });
    expect((await get('/three/build/three.module.js')).status).toBe(200);
    for (const path of ['package.json', 'build/../src/Three.js'])
      expect((await get(`/three/${path}`)).status).toBe(404);
  });

  it('moves on from a port that is taken, or says so', async () => {
    const options = { projectFolder: resolve('game'), pageFolder, ports: [Number(new URL(preview.url).port)] };
    await expect(startPreview(options)).rejects.toThrow(/Port \d+ is in use/);
    const second = await startPreview({ ...options, ports: [...options.ports, 0] });
    await second.close();
    expect(second.url).not.toBe(preview.url);
  });

  it('is not started for what is no scene', async () => {
    expect(await animtree('preview', 'game/knight.gd')).toMatchObject({
      code: 2,
      err: expect.stringContaining('neither'),
    });
    expect(await animtree('preview', 'nowhere')).toMatchObject({ code: 1, err: expect.stringContaining('no such') });
  });
});
