import type { NodeItem } from '../node-item.ts';
import { Painter } from '../painter.ts';
import { Light } from './light.ts';
import { lightAtlas } from './light-atlas.ts';
import { Lights } from './lights.ts';

/** Keeps a Light2D among its view's lights. It draws nothing itself. */
export class LightPainter extends Painter {
  readonly #light = new Light(this.item);
  readonly #lights = this.item.canvas.plugin(Lights);

  constructor(item: NodeItem) {
    super(item);
    this.#lights.add(this.#light);
  }

  paint(): void {
    const light = this.#light;
    light.read();
    if (!light.source || lightAtlas.add(light.source)) return;
    light.source = undefined;
    this.item.scene.instance.template.warn(`"${this.data.path}" gives no light, since its texture is not a picture.`);
  }

  override destroy(): void {
    this.#lights.remove(this.#light);
  }
}
