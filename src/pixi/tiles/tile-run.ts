import { xOf, yOf } from '../../tiles/cell.ts';
import type { Grid } from '../../tiles/grid.ts';
import type { Drawing } from '../render/drawing.ts';
import { CORNERS, type Stamp } from './stamp.ts';

/** A fraction that looks random, and is always the same for one cell. */
function chanceOf(key: number): number {
  const mixed = Math.imul(key ^ (key >>> 15), 0x2c1b3c6d);
  return (Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39) >>> 0) / 2 ** 32;
}

interface AnimatedQuad {
  readonly index: number;
  /** The seconds by which it lags. */
  readonly delay: number;
  frame: number;
}

/** Cells that one drawing shows: they have the same sheet, material and depth. */
export class TileRun {
  readonly first: Stamp;
  /** Whether any of its tiles overhangs. */
  overhangs = false;
  readonly #keys: number[] = [];
  readonly #stamps: Stamp[] = [];
  readonly #animated: AnimatedQuad[] = [];
  readonly #toUv = new Float64Array(6);
  #drawing: Drawing | undefined;

  constructor(first: Stamp) {
    this.first = first;
  }

  get isAnimated(): boolean {
    return this.#animated.length > 0;
  }

  takes({ sheet, data }: Stamp): boolean {
    const { first } = this;
    return sheet === first.sheet && data.material === first.data.material && data.zIndex === first.data.zIndex;
  }

  add(key: number, stamp: Stamp): void {
    this.#keys.push(key);
    this.#stamps.push(stamp);
    this.overhangs ||= stamp.overhangs;
  }

  /** Fills a drawing whose origin is at that point of the layer. */
  draw(drawing: Drawing, grid: Grid, originX: number, originY: number): void {
    const stamps = this.#stamps;
    const { triangles } = drawing;
    this.#drawing = drawing;
    this.#toUv.set(drawing.setTexture(this.first.sheet.texture).toUv);
    triangles.resize(stamps.length * 4);
    triangles.colors = stamps.some(({ isTinted }) => isTinted) ? new Float32Array(stamps.length * 16) : undefined;
    const { positions, colors } = triangles;
    for (let index = 0; index < stamps.length; index++) {
      const key = this.#keys[index];
      const { corners, data, regions, length } = stamps[index];
      const x = grid.centerX(xOf(key), yOf(key)) - originX;
      const y = grid.centerY(xOf(key), yOf(key)) - originY;
      for (let i = 0; i < 8; i += 2) {
        positions[index * 8 + i] = x + corners[i];
        positions[index * 8 + i + 1] = y + corners[i + 1];
        colors?.set(data.modulate, index * 16 + i * 2);
      }
      this.#showFrame(index, 0);
      if (regions.length > 1)
        this.#animated.push({ index, frame: 0, delay: data.tile.startsAtRandom ? chanceOf(key) * length : 0 });
    }
  }

  animate({ time }: { readonly time: number }): void {
    let hasChanged = false;
    for (let i = 0; i < this.#animated.length; i++) {
      const quad = this.#animated[i];
      const frame = this.#stamps[quad.index].frameAt(time - quad.delay);
      if (frame === quad.frame) continue;
      quad.frame = frame;
      this.#showFrame(quad.index, frame);
      hasChanged = true;
    }
    if (hasChanged) this.#drawing?.changed();
  }

  #showFrame(index: number, frame: number): void {
    const { uvs } = (this.#drawing as Drawing).triangles;
    const region = this.#stamps[index].regions[frame];
    const toUv = this.#toUv;
    for (let i = 0; i < 8; i += 2) {
      const x = region.x + CORNERS[i] * region.width;
      const y = region.y + CORNERS[i + 1] * region.height;
      uvs[index * 8 + i] = toUv[0] * x + toUv[2] * y + toUv[4];
      uvs[index * 8 + i + 1] = toUv[1] * x + toUv[3] * y + toUv[5];
    }
  }
}
