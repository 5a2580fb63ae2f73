import type { NodeData } from '../nodes/node-data.ts';
import type { Properties } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Resource } from '../values/value.ts';
import type { NodeItem } from './node-item.ts';

/**
 * Draws one node of a class. The view places, colours, hides and sorts what it draws, so a painter only fills the
 * drawings of its `item`, in the node's own space.
 *
 *     class BoxPainter extends Painter {
 *       paint(): void {
 *         const drawing = this.item.drawing().clear();
 *         drawing.triangles.addQuad(drawing.setTexture(undefined), [0, 0, this.number('width'), 8]);
 *       }
 *     }
 */
export abstract class Painter {
  readonly item: NodeItem;
  /** @internal */
  readonly data: NodeData;
  /** @internal Reads any node or resource of the scene without allocating. */
  readonly properties: Properties;

  constructor(item: NodeItem) {
    this.item = item;
    this.data = item.data;
    this.properties = item.scene.properties;
  }

  get node(): SceneNode {
    return this.item.scene.instance.node(this.data);
  }

  /**
   * Runs when the node first shows, after `item.repaint()`, and when a property has changed that is not the node's
   * transform, colour or order. A hidden node is painted once it shows again.
   */
  abstract paint(): void;

  /** Runs before each render while the node is visible, after any `paint`. `item.visibleRect` is up to date by then. */
  update?(): void;

  /** Runs when the node is freed or its view destroyed. The view destroys the item's drawings, parts and views. */
  destroy?(): void;

  protected number(name: string, fallback = 0): number {
    return this.properties.number(this.data, name, fallback);
  }

  protected flag(name: string, fallback = false): boolean {
    return this.properties.flag(this.data, name, fallback);
  }

  /** Fills `out`, with `fallback` if the property is not a vector of that size. */
  protected vector(out: Float64Array, name: string, fallback = 0): Float64Array {
    return this.properties.vector(out, this.data, name, fallback);
  }

  protected resource(name: string): Resource | undefined {
    return this.properties.resource(this.data, name);
  }
}

export type PainterClass = new (item: NodeItem) => Painter;
