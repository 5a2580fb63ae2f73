import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { animtree, inScratchFolder } from '../test/support/cli.ts';
import { buildProgram } from './main.ts';

inScratchFolder('workflow');

const PAGE = fileURLToPath(new URL('../docs/cli.md', import.meta.url));
const page = readFileSync(PAGE, 'utf8');

// `vitest -u` writes the help into the page.
it("has each command's help, with an example", async () => {
  let updated = page;
  for (const name of buildProgram().commands.map((command) => command.name())) {
    const { out } = await animtree(name, '--help');
    const block = new RegExp(`(?<=\`\`\`text\n)Usage: animtree ${name}[^]*?(?=\`\`\`)`);
    expect(out).toMatch(new RegExp(`Examples?:\n {2}animtree ${name} `));
    expect(page).toMatch(block);
    updated = updated.replace(block, () => out);
  }
  await expect(updated).toMatchFileSnapshot(PAGE);
});

it('shows the trace that its case gives', async () => {
  const [testCase, trace] = Array.from(page.matchAll(/```json\n(.*?)```/gs), ([, json]) => json);
  writeFileSync('knight.case.json', testCase);
  await animtree('trace', '--out-dir', '.', 'knight.case.json');
  expect(JSON.parse(readFileSync('knight.trace.json', 'utf8'))).toEqual(JSON.parse(trace));
});
