import { Container, FillGradient, Graphics } from 'pixi.js';

export const WIDTH = 800;
export const HEIGHT = 400;
export const GROUND = 345;

const PUFF_SECONDS = 0.6;

/** A repeatable number from 0 to 1. */
function scatter(seed: number): number {
  return Math.abs(Math.sin(seed * 127.1) * 43758.5) % 1;
}

function sky(): Graphics {
  const colorStops = ['#2b2d5c', '#7a5288', '#e88f86', '#ffd9a0'].map((color, i) => ({ color, offset: i / 3 }));
  const sky = new Graphics().rect(0, 0, WIDTH, GROUND).fill(new FillGradient({ colorStops }));
  for (let i = 1; i < 40; i++) sky.circle(scatter(i) * WIDTH, scatter(i + 50) * 110, 0.5 + scatter(i + 99));
  return sky.fill('#ffffff99').circle(620, 205, 62).fill('#fff1dc33').circle(620, 205, 44).fill('#fff1dc');
}

/** Two widths of hills, so that they can scroll without a seam. */
function hills(level: number, height: number, color: string, pines: number): Graphics {
  const top = (x: number): number => {
    const angle = (2 * Math.PI * x) / WIDTH + level;
    return level - height * (Math.sin(2 * angle) + 0.5 * Math.sin(3 * angle + 1));
  };
  const ridge = Array.from({ length: WIDTH / 4 + 1 }, (_, i) => [i * 8, top(i * 8)]).flat();
  const hills = new Graphics().poly([...ridge, 2 * WIDTH, GROUND, 0, GROUND]);
  for (let i = -pines; i < 3 * pines; i++) {
    const seed = scatter(((i + pines) % pines) + level);
    const [x, size] = [((i + seed) * WIDTH) / pines, 8 + seed * (level - 250) * 0.22];
    for (let tier = 0; tier < 3; tier++) {
      const [y, half] = [top(x) + 4 - tier * size, size * (1 - tier / 4)];
      hills.poly([x - half, y, x + half, y, x, y - size * 1.8]);
    }
  }
  return hills.fill(color);
}

function path(): Graphics {
  const path = new Graphics().rect(0, GROUND - 14, 2 * WIDTH, HEIGHT).fill('#b9877c');
  path.rect(0, GROUND + 22, 2 * WIDTH, HEIGHT).fill('#3a3358');
  for (let i = 0; i < 60; i++) {
    const [x, y] = [(scatter((i % 30) + 7) + Math.floor(i / 30)) * WIDTH, GROUND - 8 + scatter((i % 30) + 3) * 24];
    path.ellipse(x, y, 3 + (i % 5), 1.6).fill('#9a6d70');
    path
      .poly([x - 7, GROUND + 23, x - 8, GROUND + 12, x - 2, GROUND + 20, x + 2, GROUND + 8, x + 6, GROUND + 23])
      .fill('#3a3358');
  }
  return path;
}

/** Hills at dusk that pass behind the runner, and the dust of its steps. */
export class Landscape extends Container {
  readonly #strips = [
    { strip: hills(240, 22, '#b9789099', 0), pace: 0.04 },
    { strip: hills(275, 14, '#85608c', 17), pace: 0.14 },
    { strip: hills(312, 8, '#574a7a', 7), pace: 0.4 },
    { strip: path(), pace: 1 },
  ];
  readonly #dust = new Container();

  constructor(runnerX: number) {
    super();
    const shadow = new Graphics().ellipse(runnerX, GROUND + 1, 70, 7).fill('#33243a40');
    this.addChild(sky(), ...this.#strips.map(({ strip }) => strip), shadow, this.#dust);
  }

  puff(x: number): void {
    const puff = new Graphics({ x, y: GROUND }).circle(-9, -3, 5).circle(0, -5, 7).circle(9, -3, 4).fill('#ffe9d0');
    this.#dust.addChild(puff);
  }

  advance(delta: number, distance: number): void {
    for (const { strip, pace } of this.#strips) strip.x = (strip.x - distance * pace) % WIDTH;
    for (const puff of [...this.#dust.children]) {
      puff.x -= distance;
      puff.alpha -= delta / PUFF_SECONDS;
      puff.scale.set(2 - 1.4 * puff.alpha);
      if (puff.alpha <= 0) puff.destroy();
    }
  }
}
