import { FillGradient, Graphics, Rectangle } from 'pixi.js';

export const WIDTH = 800;
export const GROUND = 440;
export const LEDGES = [
  new Rectangle(230, 335, 150, 24),
  new Rectangle(450, 245, 170, 24),
  new Rectangle(120, 170, 190, 24),
];
export const GEMS = [
  [330, 400],
  [305, 295],
  [535, 205],
  [215, 130],
  [710, 400],
  [720, 150],
];

export function drawLevel(): Graphics {
  const colorStops = [
    { offset: 0, color: '#74b9ec' },
    { offset: 1, color: '#e4f3f2' },
  ];
  const level = new Graphics().rect(0, 0, WIDTH, GROUND).fill(new FillGradient({ type: 'linear', colorStops }));
  for (const [x, y] of [
    [80, 70],
    [430, 95],
    [650, 55],
  ]) {
    level
      .roundRect(x - 50, y, 120, 24, 12)
      .circle(x, y + 2, 20)
      .circle(x + 27, y + 6, 15)
      .fill('#f5fbff');
  }
  level.ellipse(130, GROUND, 270, 170).ellipse(680, GROUND, 290, 130).fill('#b2dcc6');
  level.ellipse(410, GROUND, 250, 75).ellipse(-20, GROUND, 170, 65).fill('#97cfa8');
  for (const { x, y, width, height } of [...LEDGES, new Rectangle(-10, GROUND, WIDTH + 20, 80)]) {
    level
      .roundRect(x + 3, y, width - 6, height, 9)
      .fill('#8d6247')
      .roundRect(x, y - 1, width, 12, 6)
      .fill('#62b35c');
  }
  level.cacheAsTexture({ antialias: true });
  return level;
}
