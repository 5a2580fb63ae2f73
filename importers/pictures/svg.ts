/** Godot and browsers agree on the size of an SVG only if it is given in whole pixels. */

const PIXELS_PER_UNIT = new Map(Object.entries({ in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, pc: 16 }));
const LARGEST_SIDE = 16384;
const COMMENT_OR_ROOT = /<!--.*?(?:-->|$)|<svg(?=[\s>])/gs;
const ATTRIBUTE = /\s+([^\s=>]+)\s*=\s*("[^"]*"|'[^']*')/gy;

export class Svg {
  /** The width and height that Godot gives it at a scale of one. They need not be whole. */
  readonly size: number[];
  readonly #before: string;
  readonly #after: string;
  /** Those of the root element, each with its quotes. */
  readonly #attributes = new Map<string, string>();

  /** `undefined` for one that states no size, so that Godot measures what it draws. */
  static read(text: string): Svg | undefined {
    for (const { 0: found, index } of text.matchAll(COMMENT_OR_ROOT)) {
      if (found !== '<svg') continue;
      const svg = new Svg(text, index + found.length);
      return svg.size.every((length) => length > 0 && Number.isFinite(length)) ? svg : undefined;
    }
    return undefined;
  }

  private constructor(text: string, attributesStart: number) {
    let end = attributesStart;
    for (const [whole, name, quoted] of text.slice(end).matchAll(ATTRIBUTE)) {
      this.#attributes.set(name, quoted);
      end += whole.length;
    }
    this.#before = text.slice(0, attributesStart);
    this.#after = text.slice(end);
    const viewBox =
      this.#value('viewBox')
        ?.split(/[\s,]+/)
        .map(Number) ?? [];
    this.size = [this.#length('width', viewBox[2]), this.#length('height', viewBox[3])];
  }

  /** The size in pixels of what Godot draws at this scale. */
  sizeAt(scale: number): number[] {
    return this.size.map((length) => Math.min(Math.max(Math.round(length * scale), 1), LARGEST_SIDE));
  }

  /** Whether a browser shows the file as it is at `this.size`. */
  get isPlain(): boolean {
    const isWhole = (name: string): boolean => /^\d+(\.0*)?(px)?$/.test(this.#value(name) ?? '');
    return isWhole('width') && isWhole('height') && this.#attributes.has('xmlns');
  }

  /** The same drawing as a file that a browser shows at this size. */
  resized([width, height]: number[]): Uint8Array {
    const attributes = new Map([
      ['xmlns', '"http://www.w3.org/2000/svg"'],
      ['viewBox', `"0 0 ${this.size.join(' ')}"`],
      ...this.#attributes,
      ['width', `"${width}"`],
      ['height', `"${height}"`],
    ]);
    const written = Array.from(attributes, ([name, quoted]) => ` ${name}=${quoted}`).join('');
    // The text is now UTF-8, whatever its declaration said.
    return new TextEncoder().encode(this.#before.replace(/^\s*<\?xml[^>]*>/, '') + written + this.#after);
  }

  #value(name: string): string | undefined {
    return this.#attributes.get(name)?.slice(1, -1).trim();
  }

  #length(name: string, ofViewBox: number): number {
    const text = this.#value(name) ?? '100%';
    const number = Number.parseFloat(text);
    return text.endsWith('%') ? (number / 100) * ofViewBox : number * (PIXELS_PER_UNIT.get(text.slice(-2)) ?? 1);
  }
}
