/**
 * A RichTextLabel's content. Text that is too high for the control gets a scroll bar, and is wrapped again beside it.
 * Three stored properties of its own hold its state, so that views see it change and snapshots keep it: `markup` is
 * what methods have made of the text, `scroll_offset` how far it is scrolled, and `effect_time` the clock of its effects.
 */
import type { BbcodeHost, RichDocument } from '../text/bbcode/document.ts';
import { parseBbcode } from '../text/bbcode/parse.ts';
import { type RichLayout, Typesetter } from '../text/bbcode/typesetter.ts';
import { placeLines, type Shown } from '../text/bbcode/visible-lines.ts';
import { Cached } from '../text/cached.ts';
import { Alignment } from '../text/enums.ts';
import { BBCODE_FILES } from '../text/font.ts';
import { Resource } from '../values/value.ts';
import { type InputHandler, LEFT_BUTTON, type Press } from './interactive.ts';
import { readRichTheme } from './rich-theme.ts';
import { PAGES_PER_NOTCH, ScrollTrack } from './scroll-track.ts';
import { TextWidget } from './text-widget.ts';

/** The `scroll_offset` of a text that rests at its start, or with `scroll_following` at its end. */
export const UNSCROLLED = -1;

export class RichText extends TextWidget implements InputHandler, BbcodeHost {
  readonly #track = new ScrollTrack(this, 1, 'v_scroll/');
  readonly #typesetter = new Cached<Typesetter>();
  readonly #layout = new Cached<RichLayout>();
  readonly #shown = new Cached<Shown>();
  #parsed: { source: string; hasTags: boolean; document: RichDocument } | undefined;
  #pressedLink: string | undefined;

  get hasCustomTags(): boolean {
    const effects = this.properties.value(this.data, 'custom_effects');
    return Array.isArray(effects) && effects.length > 0;
  }

  get document(): RichDocument {
    const isEdited = typeof this.properties.value(this.data, 'markup') === 'string';
    const source = this.limitedText(isEdited ? 'markup' : 'text');
    const hasTags = isEdited || this.flag('bbcode_enabled');
    // Every frame asks whether it is animated, so this must not allocate.
    if (this.#parsed?.source !== source || this.#parsed.hasTags !== hasTags) {
      this.#parsed = { source, hasTags, document: parseBbcode(source, this, hasTags) };
    }
    return this.#parsed.document;
  }

  get characterCount(): number {
    return this.document.characterCount;
  }

  get typesetter(): Typesetter {
    const { theme, inputs } = readRichTheme(this);
    return this.#typesetter.get(inputs, () => new Typesetter(theme));
  }

  get layout(): RichLayout {
    const { typesetter, document } = this;
    const { width } = this.paragraphOptions;
    // A control that fits its content is about to have the height that it needs.
    const limit = this.flag('scroll_active', true) && !this.flag('fit_content') ? this.size[1] : Infinity;
    const { thickness } = this.#track;
    return this.#layout.get([typesetter, document, width, limit, thickness], () => {
      const layout = typesetter.layOut(document.paragraphs, width);
      return this.#extentOf(layout) > limit ? typesetter.layOut(document.paragraphs, width - thickness) : layout;
    });
  }

  /** A line separation that is negative would cut into the last line, so there it does not count. */
  get contentHeight(): number {
    const { layout } = this;
    return Math.trunc(this.constant('line_separation') < 0 ? layout.height : this.#extentOf(layout));
  }

  /** Its scroll bar, as it is now. Whether that shows is for `isScrollable` to say. */
  get track(): ScrollTrack {
    const track = this.#track;
    const { margins } = this;
    const [width, height] = this.size;
    track.bounds.set([width - track.thickness, 0, track.thickness, height]);
    track.content = this.#extentOf(this.layout);
    track.page = height - margins[1] - margins[3];
    const stored = this.number('scroll_offset', UNSCROLLED);
    const resting = this.flag('scroll_following') ? track.content : this.#followedBottom() - track.page;
    track.offset = track.limit(stored === UNSCROLLED ? resting : stored);
    return track;
  }

  get isScrollable(): boolean {
    return this.flag('scroll_active', true) && this.#extentOf(this.layout) > this.size[1];
  }

  /** Its lines and table cells in the control's space, also those that are scrolled out of sight. */
  get shown(): Shown {
    const { typesetter, layout, margins, shapedCount, track } = this;
    const alignment = this.number('vertical_alignment');
    const spare = Math.max(track.page - this.contentHeight, 0);
    const lineCount = layout.blocks.reduce((sum, { lines }) => sum + lines.length, 0);
    const gap = alignment === Alignment.FILL && lineCount > 1 ? spare / (lineCount - 1) : 0;
    const [x, y] = [margins[0], margins[1] + spare * ([0, 0.5, 1][alignment] ?? 0) - track.offset];
    return this.#shown.get([layout, x, y, gap, shapedCount], () =>
      placeLines(typesetter, layout, { x, y, gap, shapedCount }),
    );
  }

  find(path: string, type: string): Resource | undefined {
    const { resources } = this.node.scene.asset;
    const found = resources.get(BBCODE_FILES)?.get(path) ?? resources.get(path);
    if (found instanceof Resource && found.isClass(type)) return found;
    this.warn(`names ${JSON.stringify(path.slice(0, 200))}, but the asset has no such ${type}.`);
    return undefined;
  }

  measure(out: Float64Array): void {
    const { margins } = this;
    const fits = this.flag('fit_content');
    out[0] = margins[0] + margins[2] + (this.flag('autowrap_mode') ? 1 : fits ? Math.trunc(this.layout.width) : 0);
    out[1] = margins[1] + margins[3] + (fits ? this.contentHeight : 0);
  }

  scrollTo(offset: number): void {
    const { track } = this;
    const follows = this.flag('scroll_following') && offset >= track.content - track.page;
    this.node.setStored('scroll_offset', follows ? UNSCROLLED : track.limit(offset));
  }

  press(point: ArrayLike<number>, { mask }: Press): boolean {
    if (mask !== LEFT_BUTTON) return false;
    const isOnBar = this.isScrollable && this.track.contains(point);
    if (isOnBar) this.scrollTo(this.track.press(point));
    this.#pressedLink = isOnBar ? undefined : this.#linkAt(point);
    return isOnBar || this.#pressedLink !== undefined;
  }

  drag(point: ArrayLike<number>): void {
    if (this.#track.isDragged) this.scrollTo(this.track.drag(point));
    else if (this.#linkAt(point) !== this.#pressedLink) this.#pressedLink = undefined;
  }

  release(): void {
    const link = this.#pressedLink;
    this.cancel();
    if (link !== undefined) this.node.emitSignal('meta_clicked', link);
  }

  cancel(): void {
    this.#track.release();
    this.#pressedLink = undefined;
  }

  scroll(notches: ArrayLike<number>): boolean {
    if (!this.isScrollable) return false;
    const { offset, page } = this.track;
    this.scrollTo(offset + notches[1] * page * PAGES_PER_NOTCH);
    return this.track.offset !== offset;
  }

  #extentOf({ height }: RichLayout): number {
    return height + this.constant('line_separation') + this.constant('paragraph_separation');
  }

  /** With `scroll_following_visible_characters`, where the last line that has begun to show ends. */
  #followedBottom(): number {
    if (!this.flag('scroll_following_visible_characters')) return 0;
    const { count } = this.revealed;
    const lines = this.layout.blocks.flatMap((block) => block.lines);
    const last = lines.findLast(({ line, offset }) => count < 0 || offset + (line.glyphs[0]?.start ?? 0) < count);
    return last ? last.baseline + last.line.descent : 0;
  }

  #linkAt(point: ArrayLike<number>): string | undefined {
    for (const { line, x, baseline } of this.shown.lines.toReversed()) {
      if (point[1] < baseline - line.ascent || point[1] >= baseline + line.descent || point[0] < x) continue;
      let right = x;
      for (const { advance, span } of line.glyphs) {
        right += advance;
        if (point[0] < right) return span.run.style.link?.target;
      }
    }
    return undefined;
  }
}
