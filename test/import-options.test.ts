/** Pictures and sounds against what Godot's importers made of the same files. */
import { imageMeta } from 'image-meta';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { readWav, type WavFile } from '../importers/sounds/wav.ts';
import { textureSize } from '../src/behaviours/texture-size.ts';
import { parseAsset, type Resource } from '../src/index.ts';
import { Properties } from '../src/nodes/properties.ts';
import { convertFiles, type Files, fixturePath, messages, readFolder, sceneText } from './support/projects.ts';

function contentOf(url: string | undefined, files: Record<string, Buffer>): Buffer {
  return url?.startsWith('data:') ? Buffer.from(url.split(',')[1], 'base64') : files[decodeURIComponent(url ?? '')];
}

function largestDifference(expected: number[], actual: ArrayLike<number>): number {
  return Math.max(...expected.map((number, i) => Math.abs(number - actual[i])));
}

describe('sizes, lengths, loops and peaks', () => {
  const files = readFolder(fixturePath('import-options'));
  const conversion = convertFiles(files, 'all.tscn');
  const scene = parseAsset(conversion.asset).instantiate();

  function describeSound(stream: Resource): string {
    const { rate, frames, decode } = readWav(contentOf(stream.url, files)) as WavFile;
    const seconds = (name: string) => (Number(stream.get(name)) / Number(stream.get('mix_rate'))).toFixed(3);
    const loop = `loop_mode ${stream.get('loop_mode')} ${seconds('loop_begin')}..${seconds('loop_end')}`;
    // The recorder measured no peak for the one sound that Godot compressed.
    const peak = stream.path.endsWith('smpl.wav') ? 0 : Math.max(...decode().channels[0].map(Math.abs));
    return `length ${(frames / rate).toFixed(3)} ${loop} peak ${peak.toFixed(2)}`;
  }

  it.each(Object.entries<string>(JSON.parse(`${files['godot.json']}`)))('%s is %s', (name, expected) => {
    const node = scene.node(name);
    if (name.endsWith('_wav')) return expect(describeSound(node.get('stream') as Resource)).toBe(expected);
    const size = textureSize(new Float64Array(2), new Properties(node.instance.store), node.get('texture') as Resource);
    expect(size.join('x')).toBe(expected);
  });

  it('warns of nothing, and serves the files that no option changes as they are', () => {
    expect(conversion.warnings).toEqual([]);
    expect(conversion.media).toEqual(expect.arrayContaining(['plain.png', 'limit.png', 'scaled.svg', 'loop48.wav']));
  });

  it("takes the project's filter for the web", () => {
    expect(conversion.asset.textureFilter).toBe(0);
  });
});

describe('pixels and samples', () => {
  const files = readFolder(fixturePath('media'));
  type Recorded = { size: number[]; pixels?: number[]; rate: number; loop: number[]; samples: number[] };
  const recorded = (ending: RegExp) =>
    Object.entries<Recorded>(JSON.parse(`${files['results.json']}`)).filter(([name]) => ending.test(name));

  function convertOne(name: string, project: Files = files) {
    const declaration = `[ext_resource type="Resource" path="res://${name}" id="1"]`;
    const scene = sceneText(declaration, '[node name="A" type="Node"]', 'thing = ExtResource("1")');
    const conversion = convertFiles({ 'a.tscn': scene, ...project });
    const { url, properties = {} } = conversion.asset.resources?.[`res://${name}`] ?? {};
    return { bytes: contentOf(url, files), properties, warnings: messages(conversion) };
  }

  it.each(recorded(/\.(png|tga|svg)$|^(image|portable|dpi)/))('%s', (name, { size, pixels }) => {
    const { bytes, properties, warnings } = convertOne(name);
    const { width, height } = imageMeta(bytes);
    expect([properties.size, [width, height], warnings]).toEqual([size, size, []]);
    // Godot inverts a channel in floats, and may land one level lower.
    if (pixels) expect(largestDifference(pixels, PNG.sync.read(bytes).data)).toBeLessThanOrEqual(1);
  });

  it.each(recorded(/\.wav$|^(adpcm|qoa)/))('%s', (name, { rate, loop, samples }) => {
    const { bytes, properties, warnings } = convertOne(name);
    const { channels, rate: ourRate } = (readWav(bytes) as WavFile).decode();
    const ours = Array.from(channels[0]).flatMap((_, frame) => channels.map((channel) => 32768 * channel[frame]));
    const ourLoop = ['loop_mode', 'loop_begin', 'loop_end'].map((key) => properties[key] ?? 0);
    expect([ourRate, ourLoop, warnings]).toEqual([rate, loop, []]);
    if (name.endsWith('.wav')) expect(ours).toHaveLength(samples.length);
    expect(largestDifference(samples, ours)).toBeLessThanOrEqual(2);
  });

  it('gives back the Ogg file that was embedded', () => {
    expect(convertOne('vorbis.tres').bytes).toEqual(files['tone.ogg']);
  });

  it("stretches or reports what needs Godot's imported copy, where that is missing", () => {
    const sources = Object.fromEntries(Object.entries(files).filter(([path]) => !path.startsWith('.godot')));
    expect(convertOne('limited.png', sources).properties).toEqual({ size: [3, 2], size_override: [3, 2] });
    expect(convertOne('old.tga', sources).warnings).toEqual([expect.stringContaining('godot --headless --import')]);
  });

  it.each([
    ['plain.wav', 'edit/loop_mode=3', 'loops it forward'],
    ['half.svg', 'saturation=0.5', 'saturation and color_map are ignored'],
    ['half.svg', 'process/premult_alpha=true', 'process/premult_alpha is ignored'],
  ])('reports an option of %s that it cannot honour: %s', (name, option, reason) => {
    const { warnings } = convertOne(name, { ...files, [`${name}.import`]: `[params]\n${option}` });
    expect(warnings).toEqual([expect.stringContaining(reason)]);
  });
});
