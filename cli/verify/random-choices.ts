/** Seeded random choices, the same on every machine. */
export class RandomChoices {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b9);
    this.#next();
  }

  chance(probability: number): boolean {
    return this.#next() < probability;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    return Math.floor(this.#next() * limit);
  }

  pick<Option>(options: readonly Option[]): Option {
    return options[this.below(options.length)];
  }

  /** In hundredths, as someone would type it. */
  between(low: number, high: number): number {
    return Math.round((low + this.#next() * (high - low)) * 100) / 100 || 0;
  }

  /** A linear congruential generator, of which only the high bits count. */
  #next(): number {
    this.#state = Math.imul(this.#state, 1664525) + 1013904223;
    return (this.#state >>> 0) / 2 ** 32;
  }
}
