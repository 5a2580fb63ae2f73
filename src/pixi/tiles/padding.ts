/**
 * Tiles lie edge to edge in their picture, so a filter would blend each with its neighbours there, and seams would show.
 * As Godot does, we draw from a copy in which every tile is surrounded by its own outermost pixels.
 */
import { DOMAdapter, ImageSource, Matrix, type Rectangle, Texture } from 'pixi.js';
import type { Picture } from '../picture.ts';

/** A region of the picture, and where its top left corner goes in the copy. */
export interface PixelCopy {
  readonly from: Rectangle;
  readonly x: number;
  readonly y: number;
}

/** One number for each pixel, row by row. */
export interface Pixels {
  readonly data: Uint32Array;
  readonly width: number;
}

export function copyWithBorder(source: Pixels, target: Pixels, { from, x, y }: PixelCopy): void {
  for (let row = -1; row <= from.height; row++) {
    const start = (from.y + Math.min(Math.max(row, 0), from.height - 1)) * source.width + from.x;
    const at = (y + row) * target.width + x;
    target.data.set(source.data.subarray(start, start + from.width), at);
    target.data[at - 1] = source.data[start];
    target.data[at + from.width] = source.data[start + from.width - 1];
  }
}

function contextOf(width: number, height: number): CanvasRenderingContext2D {
  const canvas = DOMAdapter.get().createCanvas(width, height);
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

function pixelsOf({ data, width }: ImageData): Pixels {
  return { data: new Uint32Array(data.buffer), width };
}

/** The picture upright and by itself, though it may be packed in a sheet. */
function readPicture(picture: Picture): ImageData {
  const [width, height] = [Math.ceil(picture.width), Math.ceil(picture.height)];
  const context = contextOf(width, height);
  const [left, top] = [Math.max(picture.left, 0), Math.max(picture.top, 0)];
  const { a, b, c, d, tx, ty } = new Matrix(...picture.toUv).invert();
  context.rect(left, top, Math.min(picture.right, width) - left, Math.min(picture.bottom, height) - top);
  context.clip();
  context.imageSmoothingEnabled = false;
  context.setTransform(a, b, c, d, tx, ty);
  context.drawImage(picture.source.resource, 0, 0, 1, 1);
  return context.getImageData(0, 0, width, height);
}

/** A compressed texture, or one that was rendered to, has no pixels that a canvas could copy. */
export function canBePadded({ source }: Picture): boolean {
  return source.uploadMethodId === 'image';
}

export function paddedTexture(picture: Picture, width: number, height: number, moves: readonly PixelCopy[]): Texture {
  const source = pixelsOf(readPicture(picture));
  const context = contextOf(width, height);
  const image = context.createImageData(width, height);
  const target = pixelsOf(image);
  for (const move of moves) copyWithBorder(source, target, move);
  context.putImageData(image, 0, 0);
  return new Texture({ source: new ImageSource({ resource: context.canvas }) });
}
