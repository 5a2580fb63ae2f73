/** The tags that change how the text within them looks. One that gives `undefined` is malformed, and stays text. */
import { parseColor } from './color.ts';
import type { BbcodeHost, FontChoice, RunStyle } from './document.ts';
import { type Tag, toNumber } from './tag.ts';

export interface TagSite {
  /** The style around the tag. */
  readonly style: RunStyle;
  readonly host: BbcodeHost;
  /** The text from the tag up to the next bracket. */
  content(): string;
}

type StyleTag = (tag: Tag, site: TagSite) => Partial<RunStyle> | undefined;

/** The properties of a FontVariation, each with the names of its option in `[font]`. */
const VARIATION_OPTIONS = Object.entries({
  spacing_glyph: ['glyph_spacing', 'gl'],
  spacing_space: ['space_spacing', 'sp'],
  spacing_top: ['top_spacing', 'top'],
  spacing_bottom: ['bottom_spacing', 'bt'],
  variation_embolden: ['embolden', 'emb'],
});

function valued(read: (value: string) => Partial<RunStyle>): StyleTag {
  return ({ value }) => (value === undefined ? undefined : read(value));
}

function bare(read: (style: RunStyle) => Partial<RunStyle>): StyleTag {
  return ({ isBare }, { style }) => (isBare ? read(style) : undefined);
}

function unsupported(what: string): StyleTag {
  return (_, { host }) => {
    host.warn(`has ${what}, which is shown as ordinary text.`);
    return {};
  };
}

function chooseFont(tag: Tag, { style, host }: TagSite): FontChoice {
  if (tag.value !== undefined) return { role: 'normal', resource: host.find(tag.value, 'Font') };
  const path = tag.option('name', 'n');
  const resource = path === undefined ? undefined : host.find(path, 'Font');
  const slant = tag.number('slant', 'sln');
  const options = VARIATION_OPTIONS.flatMap(([property, names]) => {
    const amount = tag.number(...names);
    return amount === undefined ? [] : [[property, amount]];
  });
  return {
    ...(resource ? { role: 'normal', resource } : style.font),
    size: tag.number('size', 's'),
    variation: { ...Object.fromEntries(options), ...(slant && { variation_transform: [1, slant, 0, 1, 0, 0] }) },
  };
}

export const STYLE_TAGS: Record<string, StyleTag> = {
  b: bare(({ isItalic }) => ({ isBold: true, font: { role: isItalic ? 'bold_italics' : 'bold' } })),
  i: bare(({ isBold }) => ({ isItalic: true, font: { role: isBold ? 'bold_italics' : 'italics' } })),
  code: bare(() => ({ font: { role: 'mono' } })),
  font: (tag, site) => (tag.isBare ? undefined : { font: chooseFont(tag, site) }),
  font_size: valued((value) => ({ size: toNumber(value) })),
  u: (tag) => ({ underline: { color: tag.color('color') } }),
  s: (tag) => ({ strikethrough: { color: tag.color('color') } }),
  color: valued((value) => ({ color: parseColor(value) })),
  bgcolor: valued((value) => ({ background: parseColor(value) })),
  fgcolor: valued((value) => ({ foreground: parseColor(value) })),
  outline_color: valued((value) => ({ outlineColor: parseColor(value) })),
  outline_size: valued((value) => ({ outlineSize: Math.trunc(toNumber(value)) })),
  url: (tag, { content }) => ({
    link: {
      target: tag.isBare ? content() : (tag.value ?? tag.option('href') ?? ''),
      isUnderlined: (tag.option('underline') ?? 'always') === 'always',
    },
  }),
  hint: valued(() => ({ hasHint: true })),
  lang: valued(() => ({})),
  dropcap: unsupported('a drop cap'),
  otf: unsupported('a passage with OpenType features'),
  opentype_features: unsupported('a passage with OpenType features'),
};

/** The tags that stand for one character. */
export const CHARACTER_TAGS: Record<string, string> = {
  lb: '[',
  rb: ']',
  br: '\r',
  shy: '\u00ad',
  zwj: '\u200d',
  zwnj: '\u200c',
  wj: '\u2060',
  lrm: '\u200e',
  rlm: '\u200f',
};
