import type { Extra } from '../nodes/node-class.ts';
import type { Asset } from '../scene/asset.ts';
import type { CanvasPluginClass } from './canvas.ts';
import type { MediaOptions } from './media.ts';
import type { PainterClass } from './painter.ts';

/** An extra that also says how classes are drawn. Give it to a SceneView's `use`. */
export interface ViewExtra extends Partial<Extra> {
  readonly name: string;
  /**
   * By the name of Godot's class. A node takes the painter of its own class, or else of the nearest one that it
   * inherits from. Where two extras name the same class, the later one wins.
   */
  readonly painters?: Readonly<Record<string, PainterClass>>;
  /** @internal Whether only a view that stands for the window uses it. */
  readonly needsWindow?: boolean;
  /** @internal A view makes one of each, however many of its scenes ask for it. */
  readonly plugins?: readonly CanvasPluginClass[];
  /** @internal Loads what a feature needs besides pictures and sounds, such as fonts. It may return what frees them. */
  load?(asset: Asset, options: MediaOptions): Promise<(() => unknown) | undefined>;
}

/** Those of the extras that a scene has a use for. */
export function sceneExtras(extras: readonly ViewExtra[], isWindow = false): Extra[] {
  return extras.filter(({ classes, needsWindow }) => classes && (isWindow || !needsWindow));
}
