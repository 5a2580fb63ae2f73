export interface ColumnNeeds {
  /** Its width with its text wrapped wherever it can be, and with no text wrapped. */
  least: number;
  most: number;
  /** Its share of spare room, if a cell asks for one. */
  expand?: number;
  /** Whether it stays as narrow as its text, even if it expands. */
  shrinks: boolean;
}

/** Columns grow from their least width by their shares. What one does not need goes to the others, less `loss`. */
export function columnWidths(columns: readonly ColumnNeeds[], room: number, loss: number): number[] {
  const widths = columns.map(({ least }) => least);
  let growing = [...columns.keys()].filter((i) => columns[i].expand || columns[i].most > columns[i].least);
  for (let left = room; growing.length > 0; left = room - loss) {
    const spare = Math.max(left - widths.reduce((sum, width) => sum + width), 0);
    const shares = growing.reduce((sum, i) => sum + (columns[i].expand ?? 1), 0);
    const offer = (i: number): number => widths[i] + Math.trunc((spare * (columns[i].expand ?? 1)) / shares);
    const sated = growing.filter((i) => columns[i].shrinks && offer(i) > columns[i].most);
    if (sated.length === 0) return widths.map((width, i) => (growing.includes(i) ? offer(i) : width));
    for (const i of sated) widths[i] = columns[i].most;
    growing = growing.filter((i) => !sated.includes(i));
  }
  return widths;
}
