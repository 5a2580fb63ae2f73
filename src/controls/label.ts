import { reacting, remeasuring, updateMinimumSize } from '../behaviours/control.ts';
import type { ControlClass } from '../behaviours/control-rect.ts';
import type { Extra } from '../nodes/node-class.ts';
import { Cached } from '../text/cached.ts';
import { countCharacters, firstCharacters } from '../text/clusters.ts';
import { TextDirection } from '../text/enums.ts';
import { type Font, fontOf } from '../text/font.ts';
import {
  type LabelBox,
  LabelLayout,
  type LabelOptions,
  type LabelParagraph,
  shapeParagraphs,
} from '../text/label-layout.ts';
import type { PlacedLine } from '../text/placed-line.ts';
import { usableFontSize } from '../text/text-block.ts';
import type { Resource } from '../values/value.ts';
import { revealing, TextWidget } from './text-widget.ts';
import { themeWatching } from './theme-watcher.ts';

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\' };
const DEFAULT_LINE_SPACING = 3;
const DEFAULT_FONT_SIZE = 16;

export class Label extends TextWidget {
  readonly #count = new Cached<number>();
  readonly #paragraphs = new Cached<LabelParagraph[]>();
  readonly #layout = new Cached<LabelLayout>();
  readonly #lines = new Cached<PlacedLine[]>();

  /** If it has them, they stand in for its theme, except for a font that they leave out. */
  get settings(): Resource | undefined {
    return this.resource('label_settings');
  }

  override get font(): Font {
    const own = this.settings && this.properties.resource(this.settings, 'font');
    return own ? fontOf(this.node.scene.asset, own) : super.font;
  }

  override get fontSize(): number {
    const { settings } = this;
    return usableFontSize(settings ? this.properties.number(settings, 'font_size', DEFAULT_FONT_SIZE) : super.fontSize);
  }

  get characterCount(): number {
    const { text } = this;
    return this.#count.get([text], () => countCharacters(text));
  }

  get box(): LabelBox {
    return { size: this.size, margins: this.margins, verticalAlignment: this.number('vertical_alignment') };
  }

  get layout(): LabelLayout {
    const paragraphs = this.#shape();
    const options: LabelOptions = {
      ...this.paragraphOptions,
      overrun: this.number('text_overrun_behavior'),
      ellipsis: firstCharacters(this.properties.text(this.data, 'ellipsis_char'), 1) || '…',
      fontHeight: Math.trunc(this.font.getHeight(this.fontSize)),
      lineSpacing: this.wholeSetting('line_spacing', 'line_spacing', DEFAULT_LINE_SPACING),
      paragraphSpacing: this.wholeSetting('paragraph_spacing', 'paragraph_spacing', 0),
      linesSkipped: Math.max(Math.trunc(this.number('lines_skipped')), 0),
      maxLines: Math.trunc(this.number('max_lines_visible', -1)),
    };
    return this.#layout.get([paragraphs, JSON.stringify(options)], () => new LabelLayout(paragraphs, options));
  }

  /** The lines that show. */
  get lines(): readonly PlacedLine[] {
    const { layout, box } = this;
    return this.#lines.get([layout, JSON.stringify(box)], () => layout.place(box));
  }

  /** A number that LabelSettings know by one name, and themes by another. */
  wholeSetting(name: string, themeName: string, fallback: number): number {
    const { settings } = this;
    return settings ? Math.trunc(this.properties.number(settings, name, fallback)) : this.constant(themeName, fallback);
  }

  /** Text that may be cut asks for no width, and if it is also wrapped, for no height but that of `max_lines_visible`. */
  measure(out: Float64Array): void {
    const { layout, margins } = this;
    const { autowrap, overrun, maxLines, lineSpacing } = layout.options;
    const clips = this.flag('clip_text');
    const fontHeight = this.font.getHeight(this.fontSize);
    let height = Math.max(layout.height, fontHeight);
    if (autowrap && (clips || overrun)) {
      height = !clips && maxLines > 0 ? Math.min(height, (fontHeight + lineSpacing) * maxLines) : 1;
    }
    out[0] = (autowrap || clips || overrun || !this.text ? 1 : layout.width) + margins[0] + margins[2];
    out[1] = height + margins[1] + margins[3];
  }

  #shape(): LabelParagraph[] {
    const { text, font, fontSize: size, shapedCount } = this;
    const isUppercase = this.flag('uppercase');
    const separator = `${this.properties.value(this.data, 'paragraph_separator') ?? '\n'}`;
    const direction = this.number('text_direction', TextDirection.AUTO);
    return this.#paragraphs.get([text, font, size, shapedCount, isUppercase, separator, direction], () => {
      const whole = isUppercase ? text.toUpperCase() : text;
      const span = { text: shapedCount < 0 ? whole : firstCharacters(whole, shapedCount), font, size };
      const unescaped = separator.replace(/\\(.)/g, (written, letter) => ESCAPES[letter] ?? written);
      return shapeParagraphs(span, unescaped, direction);
    });
  }
}

export const label: ControlClass<Label> = {
  name: 'Label',
  create: (node) => new Label(node).reconcileRevealed(),
  properties: {
    ...revealing,
    ...remeasuring<Label>(
      ...['label_settings', 'uppercase', 'autowrap_mode', 'autowrap_trim_flags', 'clip_text', 'text_overrun_behavior'],
      ...['lines_skipped', 'max_lines_visible', 'paragraph_separator', 'tab_stops', 'visible_characters_behavior'],
    ),
    ...reacting<Label>(['text'], (self, node) => {
      const ratio = self.number('visible_ratio', 1);
      if (ratio < 1) self.revealRatio(ratio);
      updateMinimumSize(node);
    }),
  },
  methods: {
    get_line_count: ({ layout }) => layout.rows.length,
    get_visible_line_count: ({ layout, box }) => layout.countVisible(box),
    get_total_character_count: (self) => self.characterCount,
    get_line_height: ({ layout: { rows } }, line) =>
      Math.trunc(rows[Number(line ?? -1)]?.height ?? rows.reduce((highest, row) => Math.max(highest, row.height), 0)),
  },
  minimumSize: (self, out) => self.measure(out),
  resized(self) {
    if (self.flag('autowrap_mode')) updateMinimumSize(self.node);
  },
};

/** Gives labels their minimum size. It goes after `behaviours2d`. */
export const labels: Extra = { name: 'labels', classes: [label, themeWatching] };
