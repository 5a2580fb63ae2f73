import { compose, decompose, multiply, type Placement } from '../values/matrix.ts';
import { type Cell, mirrorOf } from './cell.ts';
import type { Grid } from './grid.ts';

/** Moves the placement that a scene's root has in its own file into a cell, and gives it the cell's flips. */
export function placeInCell(placement: Placement, grid: Grid, x: number, y: number, { alternative }: Cell): void {
  const matrix = Float64Array.of(...mirrorOf(alternative), grid.centerX(x, y), grid.centerY(x, y));
  const own = new Float64Array(6);
  compose(own, 0, placement, 0);
  multiply(matrix, 0, matrix, 0, own, 0);
  decompose(placement, matrix, 0);
}
