/** Plays the cases that Godot 4.6.3 recorded, on both kernels and on none. conformance/README.md says how they are made. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { readCase } from '../cli/trace/case.ts';
import { firstDifference } from '../cli/trace/compare.ts';
import { loadForCase, Recording } from '../cli/trace/recording.ts';
import { useKernel } from '../src/index.ts';
import { kernelLinks } from '../src/mixer/program.ts';
import { assetText, CONFORMANCE, recordedTrace } from './support/conformance.ts';

afterAll(() => useKernel('simd'));

describe.each(['generated', 'written'])('%s cases', (folder) => {
  const names = readdirSync(join(CONFORMANCE, folder)).flatMap((file) => /^(.*)\.case\.json$/.exec(file)?.[1] ?? []);

  it.each(names)('%s plays as in Godot', async (name) => {
    const testCase = readCase(join(CONFORMANCE, folder, `${name}.case.json`));
    const text = await assetText(testCase.scene, join(CONFORMANCE, folder, testCase.project));
    const recorded = recordedTrace(`${folder}/${name}`);
    const warnings: string[] = [];
    const warn = (message: string) => void warnings.push(message);
    for (const kernel of ['simd', 'javascript'] as const) {
      expect(useKernel(kernel)).toBe(kernel);
      const trace = new Recording(loadForCase(text, testCase, warn), testCase, warn).play();
      expect(firstDifference(recorded, trace), kernel).toBeUndefined();
    }
    // A module with few tracks and no skeleton leaves the kernel out.
    const asset = loadForCase(text, testCase, warn);
    if (!asset.template.nodes.some(({ bones }) => bones.length > 0)) {
      kernelLinks.delete(asset.template);
      expect(firstDifference(recorded, new Recording(asset, testCase, warn).play()), 'no kernel').toBeUndefined();
    }
    // Godot warns of a circle too.
    expect(warnings.filter((warning) => !warning.includes('go round in a circle'))).toEqual([]);
  });
});
