import { isVisibleInTree } from '../behaviours/canvas-item.ts';
import { reacting, remeasuring, updateMinimumSize } from '../behaviours/control.ts';
import type { ControlClass } from '../behaviours/control-rect.ts';
import type { Extra } from '../nodes/node-class.ts';
import type { RichLine } from '../text/bbcode/typesetter.ts';
import { RichText, UNSCROLLED } from './rich-text.ts';
import { revealing } from './text-widget.ts';

function escapeTags(text: string): string {
  return text.replaceAll('[', '[lb]');
}

/** With `null`, the content is `text` again. */
function replaceContent({ node }: RichText, markup: string | null): void {
  node.setStored('markup', markup);
  node.setStored('scroll_offset', UNSCROLLED);
  node.setStored('effect_time', 0);
  updateMinimumSize(node);
}

function append(self: RichText, markup: string): void {
  const { node, properties, data } = self;
  const isEdited = typeof properties.value(data, 'markup') === 'string';
  const written = self.limitedText(isEdited ? 'markup' : 'text');
  const before = isEdited || self.flag('bbcode_enabled') ? written : escapeTags(written);
  node.setStored('markup', `${before}${markup}`);
  updateMinimumSize(node);
}

function linesOf({ layout }: RichText): RichLine[] {
  return layout.blocks.flatMap(({ lines }) => lines);
}

function lineOffset(self: RichText, index: number): number {
  const lines = linesOf(self);
  const placed = lines[Math.min(index, lines.length - 1)];
  return placed ? placed.baseline - placed.line.ascent : 0;
}

export const richTextLabel: ControlClass<RichText> = {
  name: 'RichTextLabel',
  signals: ['meta_clicked'],
  create(node) {
    const self = new RichText(node);
    // The first value that is stored is also the one that other copies of the scene start with.
    replaceContent(self, null);
    return self.reconcileRevealed();
  },
  properties: {
    ...revealing,
    ...remeasuring<RichText>('fit_content', 'autowrap_mode', 'autowrap_trim_flags', 'tab_size', 'tab_stops'),
    ...reacting<RichText>(['bbcode_enabled'], (self) => replaceContent(self, null)),
    text: {
      set(self, text) {
        if (text !== '' && text === self.node.getStored('text')) return;
        self.node.setStored('text', text);
        replaceContent(self, null);
      },
    },
  },
  methods: {
    append_text: (self, bbcode: string) => append(self, bbcode),
    add_text: (self, text: string) => append(self, escapeTags(`${text}`)),
    newline: (self) => append(self, '\n'),
    parse_bbcode: (self, bbcode: string) => replaceContent(self, `${bbcode}`),
    clear: (self) => replaceContent(self, ''),
    get_parsed_text: ({ document }) => document.plainText,
    get_total_character_count: (self) => self.characterCount,
    get_paragraph_count: ({ document }) => document.paragraphs.length,
    get_line_count: (self) => linesOf(self).length,
    get_line_offset: lineOffset,
    get_content_height: (self) => self.contentHeight,
    get_content_width: ({ layout }) => Math.trunc(layout.width),
    scroll_to_line: (self, line: number) => self.scrollTo(lineOffset(self, line)),
    scroll_to_paragraph: (self, index: number) =>
      self.scrollTo(self.layout.blocks[index]?.top ?? (index > 0 ? Infinity : 0)),
  },
  phase: (self) => (self.document.isAnimated && isVisibleInTree(self.node) ? 'idle' : undefined),
  process: (self, delta) => self.node.setStored('effect_time', self.number('effect_time') + delta),
  minimumSize: (self, out) => self.measure(out),
  resized(self) {
    if (self.flag('fit_content')) updateMinimumSize(self.node);
  },
};

/** Gives RichTextLabel its content and minimum size. It goes after `behaviours2d`. */
export const richText: Extra = { name: 'rich text', classes: [richTextLabel] };
