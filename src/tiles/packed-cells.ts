/**
 * Cells as assets and snapshots hold them: a text of whole numbers, with spaces between. First comes the number of
 * distinct tiles, and the four identifiers of each. Then come lines of cells, each as a step in x and y, a count, and
 * that many indices of tiles. Every cell lies one step from the cell before it, and the first from 0, 0.
 *
 * Levels are mostly painted in rows and columns, so a cell takes two or three characters, and keeps its place in the
 * order, which `get_used_cells` shows.
 */
import { fail } from '../base/errors.ts';
import { type Cell, createCell, isOnMap, keyOf, xOf, yOf } from './cell.ts';

/** The most cells that one layer holds. */
export const MOST_CELLS = 4_000_000;

/** The most layers that one TileMap has. */
export const MOST_LAYERS = 1000;

export function packCells(cells: ReadonlyMap<number, Cell>): string {
  const indices = new Map<string, number>();
  const lines: number[] = [];
  let [x, y, lineAt] = [0, 0, -1];
  for (const [key, { source, atlasX, atlasY, alternative }] of cells) {
    const [stepX, stepY] = [xOf(key) - x, yOf(key) - y];
    if (lines[lineAt] !== stepX || lines[lineAt + 1] !== stepY) lineAt = lines.push(stepX, stepY, 0) - 3;
    const tile = `${source} ${atlasX} ${atlasY} ${alternative}`;
    if (!indices.has(tile)) indices.set(tile, indices.size);
    lines[lineAt + 2]++;
    lines.push(indices.get(tile) as number);
    x += stepX;
    y += stepY;
  }
  return cells.size === 0 ? '' : `${indices.size} ${[...indices.keys()].join(' ')} ${lines.join(' ')}`;
}

/** Puts the cells into `cells`. Throws an AnimtreeError that says what is wrong with a text that `packCells` cannot have made. */
export function unpackCells<Into extends { size: number; set(key: number, cell: Cell): unknown }>(
  text: string,
  cells: Into,
): Into {
  if (text === '') return cells;
  const words = text.split(' ');
  let at = 0;
  const next = (): number => {
    const number = Number(words[at++]);
    return Number.isInteger(number) ? number : fail('The cells are cut short, or are not all whole numbers.');
  };
  const tiles: Cell[] = [];
  for (let left = next(); left > 0; left--) tiles.push(createCell(next(), next(), next(), next()));
  for (let x = 0, y = 0; at < words.length; ) {
    const [stepX, stepY, count] = [next(), next(), next()];
    if (cells.size + count > MOST_CELLS) fail(`There are over ${MOST_CELLS} cells.`);
    for (let i = 0; i < count; i++) {
      x += stepX;
      y += stepY;
      if (!isOnMap(x, y)) fail(`The cell ${x}, ${y} is off the map.`);
      cells.set(keyOf(x, y), tiles[next()] ?? fail(`The cell ${x}, ${y} has a tile that is not listed.`));
    }
  }
  return cells;
}
