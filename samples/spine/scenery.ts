import { Container, Graphics } from 'pixi.js';

export const GROUND = 420;
const WIDTH = 800;

/** A strip that repeats every `WIDTH`, drawn twice so that it can scroll. */
function strip(draw: (graphics: Graphics, left: number) => void): Graphics {
  const graphics = new Graphics();
  for (const left of [0, WIDTH]) draw(graphics, left);
  return graphics;
}

function hills(top: number, height: number, count: number, color: string): Graphics {
  return strip((graphics, left) => {
    graphics.moveTo(left, GROUND);
    for (let x = 0; x <= WIDTH; x += 8) {
      const angle = (2 * Math.PI * x) / WIDTH;
      graphics.lineTo(left + x, top + height * (Math.sin(count * angle) + 0.6 * Math.sin(angle + count)));
    }
    graphics.lineTo(left + WIDTH, GROUND).fill(color);
  });
}

function pines(graphics: Graphics, left: number): void {
  for (const [i, x] of [60, 130, 340, 590, 660, 735].entries()) {
    for (let tier = 0; tier < 3; tier++) {
      const size = (36 + ((i * 11) % 17)) * (1 - 0.2 * tier);
      const y = GROUND - tier * size * 1.1;
      graphics.poly([left + x - size, y, left + x + size, y, left + x, y - 1.8 * size]).fill('#5f9c8c');
    }
  }
}

function path(graphics: Graphics, left: number): void {
  graphics.rect(left, GROUND - 14, WIDTH, 100).fill('#e9cf9f');
  for (let i = 0; i < 16; i++) {
    graphics.ellipse(left + 25 + i * 50, GROUND + 8 + ((i * 29) % 60), 6 + ((i * 7) % 9), 3).fill('#d5b583');
  }
}

/** Hills, trees and a path that go by, and the dust that the fox kicks up. */
export class Scenery extends Container {
  readonly #layers = [hills(280, 30, 2, '#b9dcd6'), hills(345, 18, 3, '#94c7b4'), strip(pines), strip(path)];
  readonly #dust = new Container();

  constructor() {
    super();
    const sun = new Graphics().circle(650, 110, 46).fill('#fff6d8');
    const shadow = new Graphics().ellipse(WIDTH / 2, GROUND, 74, 9).fill('#c9a877');
    this.addChild(sun, ...this.#layers, shadow, this.#dust);
  }

  kickDust(x: number): void {
    this.#dust.addChild(new Graphics({ x, y: GROUND - 4 }).circle(0, 0, 7).fill('#fffaf0'));
  }

  scroll(distance: number, seconds: number): void {
    for (const [i, layer] of this.#layers.entries()) layer.x = (layer.x - distance * ((i + 1) / 4) ** 2) % WIDTH;
    for (const puff of [...this.#dust.children]) {
      puff.position.set(puff.x - distance, puff.y - 20 * seconds);
      puff.scale.set(puff.scale.x + 3 * seconds);
      puff.alpha -= 2 * seconds;
      if (puff.alpha <= 0) puff.destroy();
    }
  }
}
