import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

it('has every module that is loaded late import the whole adapter, which keeps the first load in few chunks', () => {
  const paths = Array.from(`${read('features.ts')}${read('loader.ts')}`.matchAll(/import\('(.+?)'\)/g), (m) => m[1]);
  expect(paths.length).toBeGreaterThan(10);
  expect(paths.filter((path) => !/^import '\.\.?\/index\.ts';$/m.test(read(path)))).toEqual([]);
});
