import { Rectangle, type Texture } from 'pixi.js';
import type { Pair } from '../../tiles/cell.ts';
import type { Atlas, AtlasTile } from '../../tiles/tile-set.ts';
import type { Resource } from '../../values/value.ts';
import { Picture } from '../picture.ts';
import type { SceneItems } from '../scene-items.ts';
import { canBePadded, type PixelCopy, paddedTexture } from './padding.ts';

/** A padded copy that would be larger than this is done without, since not every GPU could hold it. */
const LARGEST_SIDE = 8192;
/** The pixels between two tiles in the padded copy: one of each. */
const BORDERS = 2;

/** One frame of a tile: its region of the picture, and the square of the atlas's grid at which that starts. */
interface TileFrame {
  readonly square: Pair;
  readonly region: Rectangle;
}

/** How many squares of the atlas's grid fit in its picture, along each axis. */
function gridSizeOf({ margins, separation, regionSize }: Atlas, picture: Picture): Pair {
  return [picture.width, picture.height].map((length, axis) =>
    Math.max(Math.floor((length - margins[axis] + separation[axis]) / (regionSize[axis] + separation[axis])), 0),
  );
}

/** A picture may have shrunk since the tiles were made. Godot then drops the frames, and the size, that no longer fit. */
function framesOf(tile: AtlasTile, gridSize: Pair): TileFrame[] {
  const { margins, separation, regionSize } = tile.atlas;
  const fits = (square: Pair, size: Pair): boolean =>
    square.every((start, axis) => start >= 0 && start + size[axis] <= gridSize[axis]);
  const size = fits(tile.coords, tile.size) ? tile.size : [1, 1];
  const pitch = regionSize.map((length, axis) => length + separation[axis]);
  const [width, height] = size.map((squares, axis) => squares * pitch[axis] - separation[axis]);
  const frames: TileFrame[] = [];
  for (const index of tile.durations.keys()) {
    const place = tile.columns > 0 ? [index % tile.columns, Math.floor(index / tile.columns)] : [index, 0];
    const square = place.map((steps, axis) => tile.coords[axis] + steps * (size[axis] + tile.frameSeparation[axis]));
    if (!fits(square, size)) break;
    const [x, y] = square.map((squares, axis) => margins[axis] + squares * pitch[axis]);
    frames.push({ square, region: new Rectangle(x, y, width, height) });
  }
  return frames;
}

/** The texture that an atlas's tiles are drawn from, and where they lie in it. */
export class TileSheet {
  readonly #original: Resource | undefined;
  readonly #padded: Texture | undefined;
  readonly #regions = new Map<AtlasTile, Rectangle[]>();

  constructor(atlas: Atlas, { media, properties }: SceneItems) {
    const picture = new Picture();
    this.#original = atlas.texture;
    if (!picture.load(atlas.texture, media, properties)) return;
    const gridSize = gridSizeOf(atlas, picture);
    // A large tile includes the separation between its squares, so that needs room too.
    const hasLargeTiles = atlas.tiles.some(({ size }) => size[0] > 1 || size[1] > 1);
    const gaps = atlas.separation.map((gap) => (hasLargeTiles ? Math.max(gap, BORDERS) : BORDERS));
    const pitch = atlas.regionSize.map((length, axis) => length + gaps[axis]);
    const [width, height] = gridSize.map((squares, axis) => squares * pitch[axis]);
    // A normal map is sampled where its picture is, so the two must stay alike.
    const hasNormals = !!atlas.texture && !!properties.resource(atlas.texture, 'normal_texture');
    const isPadded =
      atlas.usesPadding && !hasNormals && canBePadded(picture) && Math.max(width, height) <= LARGEST_SIDE;
    const moves: PixelCopy[] = [];
    const place = ({ square, region }: TileFrame): Rectangle => {
      const [x, y] = square.map((squares, axis) => squares * pitch[axis] + 1);
      moves.push({ from: region, x, y });
      return new Rectangle(x, y, region.width, region.height);
    };
    for (const tile of atlas.tiles) {
      const regions = framesOf(tile, gridSize).map((frame) => (isPadded ? place(frame) : frame.region));
      this.#regions.set(tile, regions);
    }
    if (moves.length > 0) this.#padded = paddedTexture(picture, width, height, moves);
  }

  get isEmpty(): boolean {
    return this.#regions.size === 0;
  }

  get texture(): Resource | Texture | undefined {
    return this.#padded ?? this.#original;
  }

  /** In pixels, one for each frame. A tile that is outside the picture, or has no picture, has none. */
  regionsOf(tile: AtlasTile): readonly Rectangle[] {
    return this.#regions.get(tile) ?? [];
  }

  destroy(): void {
    this.#padded?.destroy(true);
  }
}

const sheets = new WeakMap<Atlas, TileSheet>();

/** It is made when a tile of the atlas is first drawn, and serves every view. */
export function sheetOf(atlas: Atlas, scene: SceneItems): TileSheet {
  const sheet = sheets.get(atlas) ?? new TileSheet(atlas, scene);
  // The picture may yet be loaded, for a later view.
  if (!sheet.isEmpty) sheets.set(atlas, sheet);
  return sheet;
}

export function freeSheetOf(atlas: Atlas): void {
  sheets.get(atlas)?.destroy();
  sheets.delete(atlas);
}
