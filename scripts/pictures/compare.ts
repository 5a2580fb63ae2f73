/** The rule by which a picture of ours matches one of Godot's. */
import { PNG } from 'pngjs';

const BACKGROUND = 0x40;
const [FAINT, STRONG] = [8, 24];
const MAX_STRONG_SHARE = 0.005;
const BLOCK = 5;

export interface Comparison {
  /** Of the pixels that either side paints, the share that differ strongly. */
  share: number;
  /** Whether there is a block in which every pixel differs, if only faintly. */
  hasBlock: boolean;
  matches: boolean;
  /** Godot's picture, ours, and the difference: red where it is strong, and yellow where it is faint. */
  sideBySide: PNG;
}

function hasDifferingBlock(differences: Uint8Array, width: number): boolean {
  // The side of the largest differing square that ends at each pixel.
  const sides = new Uint16Array(differences.length);
  return differences.some((difference, i) => {
    const neighbours = i % width > 0 && i >= width ? Math.min(sides[i - 1], sides[i - width], sides[i - width - 1]) : 0;
    sides[i] = difference > FAINT ? neighbours + 1 : 0;
    return sides[i] >= BLOCK;
  });
}

export function compare(expected: PNG, actual: PNG): Comparison {
  const { width, height } = expected;
  if (actual.width !== width || actual.height !== height) {
    throw new Error(
      `Godot's picture is ${width}×${height}, but its view and zoom make ${actual.width}×${actual.height}.`,
    );
  }
  const differences = new Uint8Array(width * height);
  const marks = new PNG({ width, height });
  let [painted, strong] = [0, 0];
  for (let i = 0; i < differences.length; i++) {
    let isPainted = false;
    for (let at = i * 4; at < i * 4 + 3; at++) {
      differences[i] = Math.max(differences[i], Math.abs(expected.data[at] - actual.data[at]));
      isPainted ||= expected.data[at] !== BACKGROUND || actual.data[at] !== BACKGROUND;
    }
    const grey = expected.data[i * 4 + 1] >> 2;
    const mark = differences[i] > STRONG ? [255, 0, 0] : differences[i] > FAINT ? [255, 220, 0] : [grey, grey, grey];
    marks.data.set([...mark, 255], i * 4);
    painted += Number(isPainted);
    strong += Number(differences[i] > STRONG);
  }
  const sideBySide = new PNG({ width: width * 3, height });
  for (const [i, part] of [expected, actual, marks].entries())
    PNG.bitblt(part, sideBySide, 0, 0, width, height, i * width, 0);
  const share = painted && strong / painted;
  const hasBlock = hasDifferingBlock(differences, width);
  return { share, hasBlock, matches: share <= MAX_STRONG_SHARE && !hasBlock, sideBySide };
}
