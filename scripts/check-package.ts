// Checks the package as its users get it, outside the checkout. It needs the npm registry and Chromium.
// `--built` packs dist/ as it is. `--git` also installs the last commit from a git URL, which builds it anew.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { makeTemporaryFolder } from '../cli/temporary-folder.ts';
import manifest from '../package.json' with { type: 'json' };
import { launchChromium } from './chromium.ts';

const repository = fileURLToPath(new URL('..', import.meta.url));
const scratch = makeTemporaryFolder();
const tarball = join(scratch, `animtree-${manifest.version}.tgz`);
const game = join(scratch, 'game');
const fromGit = join(scratch, 'from-git');
const ANIMTREE = 'node_modules/.bin/animtree';
const VITE = 'node_modules/.bin/vite';
/** What the game's page reports: the knight's state, place and colour, then the level's tile, shader and font, as in Godot. */
const DRAWN = 'Move 96 255,128,0 true; 255,128,0 0,128,255 148';
const env = { ...process.env, NO_COLOR: '1' };

function run(cwd: string, program: string, ...args: string[]): string {
  try {
    return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  } catch (error) {
    const { stdout, message } = error as Error & { stdout: string };
    throw Object.assign(new Error(`${message}\n${stdout}`), { stdout });
  }
}

async function step(name: string, check: () => unknown): Promise<void> {
  const start = performance.now();
  await check();
  console.log(`ok  ${name} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
}

function install(folder: string, source: string, ...others: (keyof typeof manifest.devDependencies)[]): void {
  const dependencies = Object.fromEntries(others.map((name) => [name, manifest.devDependencies[name]]));
  cpSync(join(repository, 'test/fixtures/vite-game'), folder, { recursive: true });
  for (const file of ['fixtures/workflow/art/body.png', 'films/text/blocks.ttf'])
    cpSync(join(repository, 'test', file), join(folder, 'level', basename(file)));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module', dependencies }));
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
}

function convertAndPlay(folder: string): void {
  assert.equal(run(folder, ANIMTREE, '--version'), manifest.version);
  run(folder, ANIMTREE, 'convert', '../godot/knight.tscn', '-o', 'public/', '--types', '--strict');
  run(folder, ANIMTREE, 'convert', 'level/level.tscn', '-o', 'public/', '--strict');
  assert.equal(run(folder, process.execPath, 'play.mjs'), '40,0');
}

function checkFiles(): void {
  const root = join(game, 'node_modules/animtree');
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' });
  assert.deepEqual(
    files.filter((file) => /\.test\.|(?<!\.d)\.ts$/.test(file)),
    [],
  );
  assert.ok(files.includes('dist/cli/godot/record.gd'));
  for (const file of files.filter((name) => /^dist\/(src|importers|cli)\/.*\.js$/.test(name))) {
    assert.ok(JSON.parse(readFileSync(join(root, `${file}.map`), 'utf8')).sourcesContent[0], `${file} has no source`);
  }
}

async function checkImports(): Promise<void> {
  const bundle = (contents: string) =>
    build({
      stdin: { contents, resolveDir: game },
      bundle: true,
      write: false,
      metafile: true,
      format: 'esm',
      logLevel: 'error',
    });
  const { metafile } = await bundle("export * from 'animtree';");
  const owners = Object.keys(metafile.inputs).flatMap(
    (path) => /node_modules\/(animtree\/dist\/\w+|[^/]+)/.exec(path)?.[1] ?? [],
  );
  assert.deepEqual([...new Set(owners)].sort(), ['animtree/dist/src', 'gl-matrix']);
  const probe =
    "const names = () => Reflect.ownKeys(globalThis).length, before = names(); await import('animtree'); console.log(names() - before);";
  assert.equal(run(game, process.execPath, '--input-type=module', '-e', probe), '0');
}

/** Imports each entry point that has code, with only the package's own dependencies and its peers at hand. */
function checkEntryPoints(): void {
  const exported = Object.entries(manifest.exports).map(([path, target]) => ({
    name: `animtree${path.slice(1)}`,
    target,
  }));
  for (const { target } of exported) {
    for (const file of typeof target === 'string' ? [target] : Object.values(target))
      assert.ok(existsSync(join(game, 'node_modules/animtree', file)), `${file} is not in the package`);
  }
  const modules = exported.flatMap(({ name, target }) => (Object(target).default ? JSON.stringify(name) : []));
  // Pixi reads `navigator` as it is imported, and Node 20 has none.
  const probe = `globalThis.navigator ??= { userAgent: '' };
    for (const name of [${modules}]) if (Object.keys(await import(name)).length === 0) console.log(name);`;
  assert.equal(run(game, process.execPath, '--input-type=module', '-e', probe), '');
  // The check of the game's types then takes in their declarations too.
  writeFileSync(join(game, 'entry-points.ts'), modules.map((name) => `import ${name};\n`).join(''));
}

/** Other packages' declarations are checked too, since TypeScript checks all or none, but are not ours to mend. */
function checkTypes(): void {
  try {
    run(game, process.execPath, join(repository, 'node_modules/typescript/bin/tsc'), '--pretty', 'false');
  } catch (error) {
    const lines = (error as { stdout: string }).stdout.split('\n').filter((line) => /^\S/.test(line));
    if (lines.length === 0) throw error;
    assert.deepEqual(
      lines.filter((line) => !/^node_modules\/(?!animtree\/)/.test(line)),
      [],
    );
  }
}

/** Starts a server of the game's, and waits until its page has this text. */
async function checkPage(cwd: string, command: string[], selector: string, text: string): Promise<void> {
  const browser = await launchChromium();
  const server = spawn(process.execPath, [...command, '--port', '0'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exit = once(server, 'exit');
  try {
    const url = new Promise<string>((found) => {
      server.stdout.on('data', (chunk) => {
        for (const [address] of `${chunk}`.matchAll(/http:\/\/127\.0\.0\.1:\d+/g)) found(address);
      });
    });
    const page = await browser.newPage();
    page.on('pageerror', console.error).setDefaultTimeout(120_000);
    await page.goto(await Promise.race([url, exit.then(() => assert.fail(`${command.join(' ')} stopped.`))]));
    assert.equal(await page.locator(`${selector}:not(:empty)`).textContent(), text);
  } finally {
    server.kill();
    await Promise.all([browser.close(), exit]);
  }
}

try {
  cpSync(join(repository, 'test/fixtures/workflow'), join(scratch, 'godot'), { recursive: true });
  const ifBuilt = process.argv.includes('--built') ? ['--ignore-scripts'] : [];
  await step('pack', () => run(repository, 'npm', 'pack', '--pack-destination', scratch, ...ifBuilt));
  await step('publint', () => run(repository, 'node_modules/.bin/publint', '--strict', tarball));
  await step('are the types wrong', () => run(repository, 'node_modules/.bin/attw', tarball, '--profile', 'esm-only'));
  await step('install the tarball', () =>
    install(game, tarball, 'vite', 'pixi.js', 'three', '@types/three', '@types/node'),
  );
  await step('files and source maps', checkFiles);
  await step('the core imports no renderer and no tool, and leaves no global', checkImports);
  await step('every entry point', checkEntryPoints);
  await step('convert and play', () => convertAndPlay(game));
  await step('build a Vite game', () => run(game, VITE, 'build'));
  await step('its types', checkTypes);
  await step('run the build', () => checkPage(game, [VITE, 'preview', '--host', '127.0.0.1'], 'output', DRAWN));
  await step('run it on the dev server', () => checkPage(game, [VITE, '--host', '127.0.0.1'], 'output', DRAWN));
  await step('preview', () => checkPage(game, [ANIMTREE, 'preview', '../godot'], '.state[aria-current=true]', 'Idle'));
  if (process.argv.includes('--git')) {
    const source = `git+${pathToFileURL(repository).href.replace(/\/$/, '')}#${run(repository, 'git', 'rev-parse', 'HEAD')}`;
    await step('install from a git URL', () => install(fromGit, source, 'vite', 'pixi.js'));
    await step('convert and play', () => convertAndPlay(fromGit));
    await step('run it on the dev server', () => checkPage(fromGit, [VITE, '--host', '127.0.0.1'], 'output', DRAWN));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
