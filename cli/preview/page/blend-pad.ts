import type { GraphOutline } from '../../outline/graph.ts';
import { describeNode } from '../../outline/words.ts';
import { boxAround } from './camera.ts';
import { onDrag, type PagePart, setAttributes, svg } from './dom.ts';
import { placeLabels } from './pad-labels.ts';

export interface PadOptions {
  label: string;
  points: GraphOutline[];
  triangles: readonly (readonly number[])[];
  /** The corners of the space. They have one number each in 1D, and two in 2D, as the position has. */
  range: number[][];
  read(): number[];
  write(position: number[]): void;
  weightOf(point: GraphOutline): number;
}

const WIDTH = 272;
const MARGIN = 22;
const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ARROW_STEP = 0.05;

/** A blend space with its points and triangles, and a position to drag. Up is +y, as in Godot's editor. */
export function blendPad({ label, points, triangles, range, read, write, weightOf }: PadOptions): PagePart {
  const axes = range[0].length;
  const flat = (position: number | number[] = 0): number[] => [...[position].flat(), 0].slice(0, 2);
  const box = boxAround([...range, ...points.map(({ point }) => point)].map(flat));
  const [low, span] = [
    [box.x, box.y],
    [box.width || 1, box.height || 1],
  ];
  const height = axes === 2 ? 176 : 56;
  const room = [WIDTH - 2 * MARGIN, axes === 2 ? 2 * MARGIN - height : 0];
  const corner = [MARGIN, axes === 2 ? height - MARGIN : height / 2];
  const toPad = (position: number[]): number[] =>
    flat(position).map(
      (value, axis) => corner[axis] + Math.min(Math.max((value - low[axis]) / span[axis], 0), 1) * room[axis],
    );
  const move = (shares: number[]): void =>
    write(
      shares
        .slice(0, axes)
        .map((share, axis) => Number((low[axis] + Math.min(Math.max(share, 0), 1) * span[axis]).toFixed(2))),
    );

  const places = points.map(({ point }) => toPad(flat(point)));
  const [zeroX, zeroY] = toPad([0, 0]);
  const halos = places.map(([cx, cy]) => svg('circle', { class: 'halo', cx, cy }));
  const texts = points.map((point) => describeNode(point).replace(/.*\//, ''));
  const names = placeLabels(texts, places, { x: 0, y: 0, width: WIDTH, height }).flatMap((label, i) =>
    label ? svg('text', { x: label.x + label.width / 2, y: label.y + label.height / 2 }, texts[i]) : [],
  );
  const cursor = svg('circle', { class: 'cursor', r: 7 });
  const element = svg(
    'svg',
    { class: 'pad', viewBox: `0 0 ${WIDTH} ${height}`, tabindex: 0, role: 'application', 'aria-label': label },
    svg('path', { class: 'axes', d: `M0 ${zeroY}H${WIDTH}M${zeroX} 0V${height}` }),
    ...triangles.map((corners) => svg('polygon', { points: corners.map((i) => places[i]).join(' ') })),
    ...halos,
    ...places.map(([cx, cy], i) =>
      svg('circle', { class: 'point', cx, cy, r: 3 }, svg('title', {}, describeNode(points[i]))),
    ),
    ...names,
    cursor,
  );

  onDrag(element, (...pixels) => {
    const scale = WIDTH / element.getBoundingClientRect().width;
    move(pixels.map((value, axis) => (value * scale - corner[axis]) / room[axis]));
  });
  element.addEventListener('keydown', (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    move(read().map((value, axis) => (value - low[axis]) / span[axis] + arrow[axis] * ARROW_STEP));
  });

  function update(): void {
    const [cx, cy] = toPad(read());
    setAttributes(cursor, { cx, cy });
    for (const [i, halo] of halos.entries())
      setAttributes(halo, { r: 15 * Math.sqrt(Math.min(weightOf(points[i]), 1)) });
  }

  return { element, update };
}
