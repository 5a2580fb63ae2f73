import { clamp, modulo, pingPong } from '../values/approx.ts';
import type { Gradient } from '../values/gradient.ts';
import { isNumbers, type Resource } from '../values/value.ts';

const [RADIAL, SQUARE] = [1, 2];
const MAX_SIDE = 4096;

/** Where in the gradient a point of a GradientTexture2D lies. Both of its coordinates run from 0 to 1. */
function fillOf(texture: Resource): (x: number, y: number) => number {
  const [from, to] = [texture.get('fill_from'), texture.get('fill_to')];
  if (!isNumbers(from) || !isNumbers(to)) return (x) => x;
  const [width, height] = [to[0] - from[0], to[1] - from[1]];
  const [fill, repeat] = [texture.get('fill'), texture.get('repeat')];
  const measure = (x: number, y: number): number => {
    if (fill === RADIAL) return Math.hypot(x, y) / Math.hypot(width, height);
    if (fill === SQUARE) return Math.max(Math.abs(x), Math.abs(y)) / Math.max(Math.abs(width), Math.abs(height));
    return (x * width + y * height) / (width * width + height * height);
  };
  return (x, y) => {
    const offset = width || height ? measure(x - from[0], y - from[1]) : 0;
    return repeat === 1 ? modulo(offset, 1) : repeat === 2 ? pingPong(offset, 1) : clamp(offset, 0, 1);
  };
}

/** The pixels of a GradientTexture1D or GradientTexture2D. */
export function gradientImage(texture: Resource, gradient: Gradient): ImageData {
  const [width, height] = ['width', 'height'].map((side) =>
    clamp(Math.trunc(Number(texture.get(side))) || 1, 1, MAX_SIDE),
  );
  const image = new ImageData(width, height);
  const fill = fillOf(texture);
  for (let i = 0; i < width * height; i++) {
    const color = gradient.at(fill((i % width) / (width - 1 || 1), Math.floor(i / width) / (height - 1 || 1)));
    for (let channel = 0; channel < 4; channel++) image.data[i * 4 + channel] = color[channel] * 255;
  }
  return image;
}
