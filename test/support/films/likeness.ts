/** The looser rules by which a film's picture matches Godot's. docs/compatibility.md states them. */
import { PNG } from 'pngjs';

const BACKGROUND = 0x40;
const CHANNELS = [0, 1, 2];
const [FAINT, STRONG] = [12, 32];
const [BLUR, REACH, PATCH, CELL] = [5, 2, 8, 16];

/** The indices of the pixels in a square, less those that are outside the picture. */
function square({ width, height }: PNG, left: number, top: number, side: number): number[] {
  const pixels: number[] = [];
  for (let y = Math.max(top, 0); y < Math.min(top + side, height); y++)
    for (let x = Math.max(left, 0); x < Math.min(left + side, width); x++) pixels.push(y * width + x);
  return pixels;
}

function around(picture: PNG, pixel: number, side: number): number[] {
  const half = side >> 1;
  return square(picture, (pixel % picture.width) - half, Math.floor(pixel / picture.width) - half, side);
}

/** How far from the background those pixels are, on average. */
function ink({ data }: PNG, pixels: number[], channel: number): number {
  return pixels.reduce((sum, pixel) => sum + data[pixel * 4 + channel] - BACKGROUND, 0) / pixels.length;
}

/** The ink of the square around each pixel. Averaging along the rows and then the columns gives the same, sooner. */
function blur({ data, width, height }: PNG, channel: number): Float32Array {
  const along = (plane: Float32Array, stride: number, length: number): Float32Array =>
    plane.map((_, pixel) => {
      const place = Math.floor(pixel / stride) % length;
      const first = Math.max(-(BLUR >> 1), -place);
      const last = Math.min(BLUR >> 1, length - 1 - place);
      let sum = 0;
      for (let step = first; step <= last; step++) sum += plane[pixel + step * stride];
      return sum / (last - first + 1);
    });
  const plane = new Float32Array(width * height).map((_, pixel) => data[pixel * 4 + channel] - BACKGROUND);
  return along(along(plane, 1, width), width, height);
}

/** Says how the pictures differ, if they do by more than the edge of a glyph would. */
export function stillDifference(expected: PNG, actual: PNG): string | undefined {
  const count = expected.width * expected.height;
  const blurred = [expected, actual].map((picture) => CHANNELS.map((channel) => blur(picture, channel)));
  const excess = new Float32Array(count);
  const isPainted = new Uint8Array(count);
  for (const plane of blurred.flat()) for (let i = 0; i < count; i++) isPainted[i] |= Number(Math.abs(plane[i]) > 1);
  const painted = isPainted.reduce((sum, flag) => sum + flag, 0);
  for (const channel of CHANNELS) {
    for (const [own, other] of [blurred, blurred.toReversed()].map((pair) => pair.map((planes) => planes[channel]))) {
      for (let pixel = 0; pixel < count; pixel++) {
        if (Math.abs(own[pixel] - other[pixel]) <= FAINT) continue;
        const near = around(expected, pixel, 2 * REACH + 1).map((at) => other[at]);
        excess[pixel] = Math.max(excess[pixel], Math.min(...near) - own[pixel], own[pixel] - Math.max(...near));
      }
    }
  }
  const share = excess.filter((amount) => amount > STRONG).length / Math.max(painted, 1);
  const isPatch = (pixel: number): boolean =>
    around(expected, pixel, PATCH).filter((at) => excess[at] > FAINT).length === PATCH * PATCH;
  if (share > 0.01) return `${(share * 100).toFixed(1)}% of the painted pixels differ`;
  return excess.some((amount, pixel) => amount > FAINT && isPatch(pixel)) ? 'a whole patch differs' : undefined;
}

/** Says how two clouds of particles differ, if they do by more than chance would. */
export function cloudDifference(expected: PNG, actual: PNG): string | undefined {
  let [misplaced, all] = [0, 0];
  for (let top = 0; top < expected.height; top += CELL / 2) {
    for (let left = 0; left < expected.width; left += CELL / 2) {
      const cell = square(expected, left, top, CELL);
      for (const channel of CHANNELS) {
        misplaced += Math.abs(ink(expected, cell, channel) - ink(actual, cell, channel));
        all += Math.abs(ink(expected, cell, channel));
      }
    }
  }
  return misplaced > 0.3 * all ? `${Math.round((100 * misplaced) / all)}% of the ink is elsewhere` : undefined;
}

/** The same for each square panel of a picture by itself, so that many right emitters do not hide a wrong one. */
export function panelDifferences(expected: PNG, actual: PNG, side: number): string | undefined {
  const faults: string[] = [];
  for (let top = 0; top < expected.height; top += side) {
    for (let left = 0; left < expected.width; left += side) {
      const [theirs, ours] = [expected, actual].map((whole) => {
        const panel = new PNG({ width: side, height: side });
        PNG.bitblt(whole, panel, left, top, side, side, 0, 0);
        return panel;
      });
      const fault = cloudDifference(theirs, ours);
      if (fault) faults.push(`in the panel at ${left}, ${top}, ${fault}`);
    }
  }
  return faults.join('; ') || undefined;
}

export function meanOf(pictures: readonly PNG[]): PNG {
  const mean = new PNG({ width: pictures[0].width, height: pictures[0].height });
  for (let i = 0; i < mean.data.length; i++)
    mean.data[i] = Math.round(pictures.reduce((sum, { data }) => sum + data[i], 0) / pictures.length);
  return mean;
}
