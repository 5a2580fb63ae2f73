/** A broken font or text is reported and the rest still shown, so here a warning counts as a refusal. */
import { fail } from '../../src/base/errors.ts';
import type { RichText } from '../../src/controls/rich-text.ts';
import { richTextLabel } from '../../src/controls/rich-text-label.ts';
import { convertFiles, type Files } from '../../test/support/projects.ts';
import {
  binaryBmFont,
  IMAGE_FONT_IMPORT,
  labelIn,
  richTextAsset,
  TEXT_PROJECT,
  textScene,
} from '../../test/support/text.ts';
import { type Chance, mutateBytes, mutateText } from './mutate.ts';
import type { Target } from './targets.ts';

/** Each font's path, the file that is changed, and its content. */
const FONTS: [font: string, file: string, content: string | Uint8Array][] = [
  ['font.ttf', 'font.ttf', TEXT_PROJECT['blocks.ttf']],
  ['font.fnt', 'font.fnt', `${TEXT_PROJECT['blocks.fnt']}`],
  ['font.fnt', 'font.fnt', binaryBmFont('blocks.png', [[65, 1, 6, 8]])],
  ['blocks.png', 'blocks.png.import', IMAGE_FONT_IMPORT],
];

export function fontTarget(): Target {
  return (chance) => {
    const [font, file, content] = chance.pick(FONTS);
    const input =
      typeof content === 'string' ? chance.repeat(content, mutateText) : chance.repeat(content, mutateBytes);
    const files: Files = labelIn(font, 'AVA ABC', { 'blocks.png': TEXT_PROJECT['blocks.png'], [file]: input });
    return {
      input,
      run(timed) {
        const { asset, warnings } = timed(() => convertFiles(files));
        const size = timed(() => textScene(asset).node().get<number[]>('size'));
        if (!size.every(Number.isFinite)) throw new Error(`The label's size is ${size}.`);
        if (warnings.length > 0) fail(warnings[0].message);
      },
    };
  };
}

function joinTexts(texts: readonly string[], chance: Chance): string {
  const [outer, inner] = [chance.pick(texts), chance.pick(texts)];
  const at = outer.indexOf(']', chance.below(outer.length)) + 1;
  return outer.slice(0, at) + inner + outer.slice(at);
}

export function bbcodeTarget(): Target {
  const texts = Array.from(`${TEXT_PROJECT['rich-text.tscn']}`.matchAll(/^text = "([^"]*)"/gm), ([, text]) => text);
  const asset = richTextAsset(texts.join(''));
  return (chance) => {
    const input = chance.repeat(joinTexts(texts, chance), mutateText);
    const show = (): void => {
      const scene = textScene(asset);
      const node = scene.node();
      node.set('text', input);
      node.set('visible_ratio', chance.below(4) / 3);
      const { lines } = (node.stateOf(richTextLabel) as RichText).shown;
      if (!lines.every(({ x, baseline }) => Number.isFinite(x + baseline))) throw new Error('A line has no place.');
      if (scene.asset.warnings.length > 0) fail(scene.asset.warnings[0]);
    };
    return { input, run: (timed) => timed(show) };
  };
}
