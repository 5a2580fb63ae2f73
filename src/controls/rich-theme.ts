/** The fonts of a RichTextLabel. A theme with no bold or italic font gets them from the default font. */
import { textureSize } from '../behaviours/texture-size.ts';
import type { FontChoice, FontRole, RunStyle } from '../text/bbcode/document.ts';
import type { RichTheme } from '../text/bbcode/typesetter.ts';
import { defaultFontResource, fontOf, varyFont } from '../text/font.ts';
import { usableFontSize } from '../text/text-block.ts';
import type { Resource } from '../values/value.ts';
import type { TextWidget } from './text-widget.ts';
import { themeFont, themeFontSize } from './theme.ts';

const BOLD = { variation_embolden: 1.2 };
const ITALICS = { variation_transform: [1, 0.2, 0, 1, 0, 0] };
const DEFAULT_VARIATIONS: Record<FontRole, FontChoice['variation']> = {
  normal: undefined,
  bold: BOLD,
  italics: ITALICS,
  bold_italics: { ...BOLD, ...ITALICS },
  mono: undefined,
};
const ROLES = Object.keys(DEFAULT_VARIATIONS) as FontRole[];

/** The theme as it is now, and the values that tell it from another. */
export function readRichTheme(widget: TextWidget): { theme: RichTheme; inputs: unknown[] } {
  const { properties, data, node } = widget;
  const { asset } = node.scene;
  const fallback = defaultFontResource(asset);
  const fonts = ROLES.map(
    (role) => themeFont(properties, data, `${role}_font`) ?? varyFont(fallback, DEFAULT_VARIATIONS[role]),
  );
  const sizes = ROLES.map((role) => themeFontSize(properties, data, `${role}_font_size`));
  const figures = {
    options: { ...widget.paragraphOptions, width: 0 },
    direction: widget.number('text_direction'),
    tabSize: widget.number('tab_size', 4),
    lineSeparation: widget.constant('line_separation'),
    paragraphSeparation: widget.constant('paragraph_separation'),
    tableGaps: [widget.constant('table_h_separation', 3), widget.constant('table_v_separation', 3)],
  };
  const theme: RichTheme = {
    ...figures,
    fontOf(style?: RunStyle) {
      const { role = 'normal', resource, size, variation } = style?.font ?? {};
      const index = ROLES.indexOf(role);
      const chosen = [style?.size, size].find((pixels = 0) => pixels >= 1) ?? sizes[index];
      return { font: fontOf(asset, varyFont(resource ?? fonts[index], variation)), size: usableFontSize(chosen) };
    },
    sizeOf: (texture: Resource) => textureSize(new Float64Array(2), properties, texture),
  };
  return { theme, inputs: [...fonts, ...sizes, JSON.stringify(figures)] };
}
