import { Graphics, type Rectangle } from 'pixi.js';

export const BUSHES = [
  [130, 130],
  [190, 165],
  [640, 115],
  [700, 330],
  [490, 285],
  [150, 400],
  [560, 440],
  [330, 105],
];

const PETALS = ['#fff6e0', '#ffd75e', '#ffa8b8'];

/** Points that cover the area evenly, and are the same every time. */
function scatter(count: number, { width, height }: Rectangle): [x: number, y: number][] {
  return Array.from({ length: count }, (_, i) => [
    ((i * 0.754878) % 1) * width + Math.sin(i * i) * 25,
    ((i * 0.56984) % 1) * height,
  ]);
}

export function drawMeadow(area: Rectangle): Graphics {
  const meadow = new Graphics().rect(0, 0, area.width, area.height).fill('#86c46b');
  for (const [i, [x, y]] of scatter(90, area).entries()) {
    if (i % 5 === 0) meadow.ellipse(x, y, 70, 28).fill('#7ebd65');
    meadow
      .moveTo(x - 5, y - 6)
      .lineTo(x - 2, y)
      .moveTo(x + 1, y - 8)
      .lineTo(x + 1, y)
      .moveTo(x + 7, y - 5)
      .lineTo(x + 4, y);
    meadow.stroke({ color: '#63a555', width: 2, cap: 'round' });
    if (i % 4 === 0 || i % 9 === 0)
      meadow
        .star(x + 22, y + 12, 5, 5, 3)
        .fill(PETALS[i % 3])
        .circle(x + 22, y + 12, 1.6)
        .fill('#e98a2e');
  }
  for (const [width, color] of [
    [74, '#cdb783'],
    [62, '#e3cf9b'],
  ] as const) {
    meadow.moveTo(-20, 270).bezierCurveTo(200, 220, 260, 380, 440, 350).bezierCurveTo(640, 320, 600, 190, 830, 200);
    meadow.stroke({ width, color });
  }
  meadow.cacheAsTexture({ antialias: true });
  return meadow;
}
