/** What Label and RichTextLabel share: a text within a style box, which can be revealed bit by bit. */
import { updateMinimumSize } from '../behaviours/control.ts';
import type { Accessor } from '../nodes/node-class.ts';
import { Justification, Reveal, TrimSpaces } from '../text/enums.ts';
import { TEXT_LIMITS } from '../text/limits.ts';
import { PARAGRAPH_DEFAULTS, type ParagraphOptions } from '../text/paragraph.ts';
import type { Revealed } from '../text/placed-line.ts';
import { isNumbers } from '../values/value.ts';
import { styleMargins } from './style-box.ts';
import { Widget } from './widget.ts';

const { fround } = Math;

export abstract class TextWidget extends Widget {
  readonly #margins = new Float64Array(4);
  readonly #size = new Float64Array(2);

  abstract get characterCount(): number;

  /** The stored one, since in an asset that describes no classes a Label is no Control, and has no rectangle. */
  get size(): Float64Array {
    return this.properties.vector(this.#size, this.data, 'size');
  }

  /** Left, top, right and bottom. */
  get margins(): Float64Array {
    return styleMargins(this.#margins, this.properties, this.style('normal'));
  }

  get revealed(): Revealed {
    return {
      behavior: this.number('visible_characters_behavior'),
      count: this.number('visible_characters', -1),
      ratio: this.number('visible_ratio', 1),
    };
  }

  /** How many characters are laid out, if the rest are left out before that. Otherwise it is negative. */
  get shapedCount(): number {
    const cutsFirst = this.number('visible_characters_behavior') === Reveal.CHARACTERS_BEFORE_SHAPING;
    return cutsFirst ? this.number('visible_characters', -1) : -1;
  }

  get text(): string {
    return this.limitedText('text');
  }

  get paragraphOptions(): ParagraphOptions {
    const { margins } = this;
    const tabStops = this.properties.value(this.data, 'tab_stops');
    return {
      ...PARAGRAPH_DEFAULTS,
      width: Math.trunc(this.size[0] - margins[0] - margins[2]),
      autowrap: this.number('autowrap_mode'),
      trimSpaces: this.number('autowrap_trim_flags', TrimSpaces.DEFAULT),
      alignment: this.number('horizontal_alignment'),
      justification: this.number('justification_flags', Justification.DEFAULT),
      tabStops: isNumbers(tabStops) ? tabStops : [],
    };
  }

  limitedText(property: string): string {
    const value = this.properties.value(this.data, property);
    // A score is often set as the number that it is.
    const text = typeof value === 'string' || typeof value === 'number' ? `${value}` : '';
    if (text.length <= TEXT_LIMITS.length) return text;
    this.warn(`has over ${TEXT_LIMITS.length} characters, and the rest are left out.`);
    return text.slice(0, TEXT_LIMITS.length);
  }

  warn(problem: string): void {
    this.node.instance.template.warn(`The text of "${this.node.path}" ${problem}`);
  }

  /** A file may hold either way of saying how much shows, or both. The ratio comes last in it, and so wins. */
  reconcileRevealed(): this {
    const { count, ratio } = this.revealed;
    const isCountNewer = this.node.isWritten('visible_characters') && !this.node.isWritten('visible_ratio');
    const agree = count >= 0 && fround(ratio) === fround(count / this.characterCount);
    if (ratio < 1 && !agree && !isCountNewer) this.revealRatio(ratio);
    else this.revealCharacters(count);
    return this;
  }

  revealCharacters(count: number): void {
    const total = this.characterCount;
    this.#reveal(count, count < 0 || total === 0 ? 1 : count / total);
  }

  revealRatio(ratio: number): void {
    const share = fround(Math.max(ratio, 0));
    if (share < 1) this.#reveal(Math.trunc(fround(this.characterCount * share)), share);
    else this.#reveal(-1, 1);
  }

  #reveal(count: number, ratio: number): void {
    const { node, shapedCount } = this;
    if (ratio !== this.number('visible_ratio', 1)) node.setStored('visible_ratio', fround(ratio));
    if (count !== this.number('visible_characters', -1)) node.setStored('visible_characters', count);
    if (this.shapedCount !== shapedCount) updateMinimumSize(node);
  }
}

/** Each of the two follows the other. Writing the value that one has already changes neither. */
export const revealing: Record<string, Accessor<TextWidget>> = {
  visible_characters: {
    set(widget, count: number) {
      if (Math.trunc(count) !== widget.number('visible_characters', -1))
        widget.revealCharacters(Math.trunc(count) || 0);
    },
  },
  visible_ratio: {
    set(widget, ratio: number) {
      if (fround(ratio) !== widget.number('visible_ratio', 1)) widget.revealRatio(ratio);
    },
  },
};
