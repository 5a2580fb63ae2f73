/** Draws all that is under a Parallax2D or a ParallaxLayer several times over, side by side. */
import '../index.ts';
import { Matrix } from 'pixi.js';
import { parallax, savedLane } from '../../behaviours/parallax.ts';
import type { CanvasPlugin } from '../canvas.ts';
import type { CanvasItem } from '../canvas-item.ts';
import type { NodeItem } from '../node-item.ts';
import { Painter } from '../painter.ts';
import { Drawing } from '../render/drawing.ts';
import type { ViewExtra } from '../view-extra.ts';

const MAX_TIMES = 64;

const period = new Float64Array(2);
const sourceMatrix = new Matrix();
const matrix = new Matrix();

/** The further copies of one drawing. They are its children, and share its triangles. */
interface Copies {
  readonly drawings: Drawing[];
  /** The original's count of changes, when they last took after it. */
  tick: number;
}

class RepeatPainter extends Painter {
  /** The x and y of each further copy, in the node's space. */
  offsets: readonly number[] = [];
  readonly #repeats = this.item.canvas.plugin(Repeats);

  constructor(item: NodeItem) {
    super(item);
    item.mayRepeat = true;
    this.#repeats.sources.push(this);
  }

  /** `repeat_times` counts the copies besides the original, along each axis that repeats. Half of them come before it. */
  paint(): void {
    const { data } = this;
    const isLayer = data.isClass('ParallaxLayer');
    const wanted = Math.max(Math.trunc(this.number('repeat_times', 1)), 1);
    const times = Math.min(wanted, MAX_TIMES);
    if (times < wanted) this.item.instance.template.warn(`"${data.path}" is repeated only ${MAX_TIMES} times.`);
    this.vector(period, isLayer ? 'motion_mirroring' : 'repeat_size');
    const [columns, rows] = Array.from(period, (length, axis) => {
      // Godot scales a layer's mirroring once more than it does the layer.
      const step = length * (isLayer ? savedLane(data, 'scale', axis) : 1);
      return length > 0 ? Array.from({ length: times + 1 }, (_, i) => (i - (times >> 1)) * step) : [0];
    });
    this.offsets = rows.flatMap((y) => columns.flatMap((x) => (x || y ? [x, y] : [])));
  }

  override destroy(): void {
    const { sources } = this.#repeats;
    sources.splice(sources.indexOf(this), 1);
  }
}

class Repeats implements CanvasPlugin {
  readonly sources: RepeatPainter[] = [];
  readonly #copies = new WeakMap<Drawing, Copies>();

  update(): void {
    for (let i = 0; i < this.sources.length; i++) {
      const { item, offsets } = this.sources[i];
      item.globalTransform(sourceMatrix);
      this.#visit(item, offsets);
    }
  }

  #visit(item: NodeItem, offsets: readonly number[]): void {
    const { parts, children } = item;
    if (!item.style.visible) return;
    this.#repeat(item, offsets);
    for (let i = 0; i < parts.length; i++) this.#repeat(parts[i], offsets);
    for (let i = 0; i < children.length; i++) {
      const { carrier, painter } = children[i];
      if (carrier && !(painter instanceof RepeatPainter && painter.offsets.length > 0))
        this.#visit(children[i], offsets);
    }
  }

  #repeat(item: CanvasItem, offsets: readonly number[]): void {
    if (item.drawings.length === 0) return;
    const { a, b, c, d } = item.globalTransform(matrix).invert().append(sourceMatrix);
    for (let i = 0; i < item.drawings.length; i++) {
      const copies = this.#copiesOf(item.drawings[i], offsets.length / 2);
      for (let j = 0; j < copies.length; j++) {
        const { localTransform } = copies[j];
        const x = a * offsets[j * 2] + c * offsets[j * 2 + 1] || 0;
        const y = b * offsets[j * 2] + d * offsets[j * 2 + 1] || 0;
        if (localTransform.tx === x && localTransform.ty === y) continue;
        localTransform.set(1, 0, 0, 1, x, y);
        copies[j]._onUpdate();
      }
    }
  }

  #copiesOf(original: Drawing, count: number): readonly Drawing[] {
    const { item, triangles } = original;
    if (!this.#copies.has(original)) this.#copies.set(original, { drawings: [], tick: -1 });
    const copies = this.#copies.get(original) as Copies;
    const { drawings } = copies;
    const wanted = triangles.vertexCount > 0 && !original.destroyed ? count : 0;
    while (drawings.length > wanted) drawings.pop()?.destroy();
    while (drawings.length < wanted) drawings.push(original.addChild(new Drawing(item, triangles)));
    if (copies.tick === original._didViewChangeTick) return drawings;
    copies.tick = original._didViewChangeTick;
    for (let i = 0; i < drawings.length; i++) {
      drawings[i].resource = original.resource;
      drawings[i].element.isHidden = original.element.isHidden;
      item.colorDrawing(drawings[i]);
    }
    return drawings;
  }
}

export const paintedParallax: ViewExtra = {
  ...parallax,
  painters: { Parallax2D: RepeatPainter, ParallaxLayer: RepeatPainter },
};
