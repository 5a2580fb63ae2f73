import { parseColor, type Rgba } from './color.ts';

/** A quoted value may hold brackets. The bound keeps the search for a tag's end from going over the text again and again. */
export const TAG_PATTERN = /\[((?:[^[\]=]|=(?!["'])|="[^"]*"|='[^']*'){1,500})\]/g;
const PART = /([^\s=]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?/g;

/** What stands between two brackets, as in `wave amp=50` or `color=red`. */
export class Tag {
  readonly name: string;
  /** All that follows an equals sign straight after the name. */
  readonly value: string | undefined;
  /** Whether it is no more than its name. */
  readonly isBare: boolean;
  readonly #parts: Map<string, string | undefined>;

  constructor(content: string) {
    this.name = /^[^\s=]*/.exec(content)?.[0] ?? '';
    const rest = content.slice(this.name.length);
    this.value = rest.startsWith('=') ? rest.slice(1).replace(/^(["'])(.*)\1$/s, '$2') : undefined;
    this.isBare = rest === '';
    this.#parts = new Map(Array.from(content.matchAll(PART), ([, name, ...forms]) => [name, forms.find(Boolean)]));
  }

  /** The first of these options that it has. Its own name gives its value up to the first space. */
  option(...names: string[]): string | undefined {
    return names.map((name) => this.#parts.get(name)).find(Boolean);
  }

  number(...names: string[]): number | undefined {
    const text = this.option(...names);
    return text === undefined ? undefined : toNumber(text);
  }

  numbers(name: string): number[] | undefined {
    return this.option(name)?.split(/[,;]/).map(toNumber);
  }

  color(name: string): Rgba | undefined {
    return parseColor(this.option(name));
  }
}

/** Nonsense reads as 0, as in Godot. */
export function toNumber(text: string): number {
  const number = Math.fround(Number.parseFloat(text));
  return Number.isFinite(number) ? number : 0;
}
