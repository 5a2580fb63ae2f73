import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { animtree, inScratchFolder } from '../test/support/cli.ts';
import { buildProgram } from './main.ts';

inScratchFolder('workflow');

const pathOf = (name: string) => fileURLToPath(new URL(`../docs/${name}`, import.meta.url));

// `vitest -u` writes the help into the pages.
it("has each command's help, with an example", async () => {
  const updated = new Map<string, string>();
  for (const name of buildProgram().commands.map((command) => command.name())) {
    const path = pathOf(name === 'trace' ? 'contributing.md' : 'cli.md');
    const page = updated.get(path) ?? readFileSync(path, 'utf8');
    const { out } = await animtree(name, '--help');
    const block = new RegExp(`(?<=\`\`\`text\n)Usage: animtree ${name}[^]*?(?=\`\`\`)`);
    expect(out).toMatch(new RegExp(`Examples?:\n {2}animtree ${name} `));
    expect(page).toMatch(block);
    updated.set(
      path,
      page.replace(block, () => out),
    );
  }
  for (const [path, page] of updated) await expect(page).toMatchFileSnapshot(path);
});

it('shows the trace that its case gives', async () => {
  const page = readFileSync(pathOf('contributing.md'), 'utf8');
  const [testCase, trace] = Array.from(page.matchAll(/```json\n(.*?)```/gs), ([, json]) => json);
  writeFileSync('knight.case.json', testCase);
  await animtree('trace', '--out-dir', '.', 'knight.case.json');
  expect(JSON.parse(readFileSync('knight.trace.json', 'utf8'))).toEqual(JSON.parse(trace));
});
