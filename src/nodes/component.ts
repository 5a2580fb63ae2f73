import { clamp } from '../values/approx.ts';

/** A part of a vector, colour, rectangle or transform. */
export interface Component {
  readonly lane: number;
  readonly size: number;
  /** Set for a colour's `h`, `s` and `v`, which are lanes of the colour once it is converted. */
  readonly isHsv: boolean;
}

/** The named parts of a value of each size, as their first lane and their size. */
const PARTS: Partial<Record<number, Record<string, [number, number]>>> = {
  4: { position: [0, 2], size: [2, 2] },
  6: { x: [0, 2], y: [2, 2], origin: [4, 2], position: [0, 3], size: [3, 3] },
  9: { x: [0, 3], y: [3, 3], z: [6, 3] },
  12: { basis: [0, 9], origin: [9, 3] },
};

export function findComponent(wholeSize: number, names: readonly string[]): Component | undefined {
  let [lane, size, isHsv] = [0, wholeSize, false];
  for (const name of names) {
    const parts = PARTS[size] ?? {};
    const letter = [...(size === 4 ? 'xyzwrgbahsv' : size === 2 || size === 3 ? 'xyz'.slice(0, size) : '')].indexOf(
      name,
    );
    if (letter < 0 && !Object.hasOwn(parts, name)) return undefined;
    lane += letter < 0 ? parts[name][0] : letter % 4;
    size = letter < 0 ? parts[name][1] : 1;
    isHsv = letter >= 8;
  }
  return { lane, size, isHsv };
}

/** Converts the three numbers at `at` in place. */
export function rgbToHsv(numbers: Float64Array, at: number): void {
  const r = numbers[at];
  const g = numbers[at + 1];
  const b = numbers[at + 2];
  const most = Math.max(r, g, b);
  const spread = most - Math.min(r, g, b);
  const sixths = most === r ? (g - b) / spread : most === g ? 2 + (b - r) / spread : 4 + (r - g) / spread;
  numbers[at] = spread && (sixths / 6 + 1) % 1;
  numbers[at + 1] = most && spread / most;
  numbers[at + 2] = most;
}

export function hsvToRgb(numbers: Float64Array, at: number): void {
  const hue = numbers[at];
  const saturation = numbers[at + 1];
  const value = numbers[at + 2];
  for (let i = 0; i < 3; i++) {
    const sector = (5 - 2 * i + hue * 6) % 6;
    numbers[at + i] = value * (1 - saturation * clamp(Math.min(sector, 4 - sector), 0, 1));
  }
}
