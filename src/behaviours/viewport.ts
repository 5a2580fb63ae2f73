import { memoize } from '../base/memoize.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Value } from '../values/value.ts';
import type { ViewportMember } from './viewport-member.ts';

/** The state of a class whose node depends on the size of its viewport. */
export interface FollowsViewport {
  viewportResized(): void;
}

export function projectSize(settings: ReadonlyMap<string, Value>): number[] {
  const side = (name: string): number => Number(settings.get(`display/window/size/viewport_${name}`));
  return [side('width') || 1152, side('height') || 648];
}

/** The window of a tree, or a SubViewport in it. */
export class Viewport {
  /** From the scene's space to the viewport's. It is the camera's work. */
  readonly canvasTransform: Float64Array = Float64Array.of(1, 0, 0, 1, 0, 0);
  /** The point of the scene that is in the middle of the viewport. */
  centre: Float64Array = new Float64Array(2);
  readonly members: ViewportMember[] = [];
  camera: ViewportMember | undefined;
  readonly #instance: SceneInstance;
  /** A window has none. */
  readonly #node: SceneNode | undefined;
  readonly #size: Float64Array;
  readonly #snaps: boolean;

  constructor(owner: SceneNode | SceneInstance) {
    [this.#instance, this.#node] = 'template' in owner ? [owner, undefined] : [owner.instance, owner];
    const { settings } = this.#instance.template;
    this.#size = Float64Array.from(projectSize(settings));
    this.#snaps = !!settings.get('rendering/2d/snap/snap_2d_transforms_to_pixel');
  }

  get size(): Float64Array {
    return this.#node ? propertiesOf(this.#instance).vector(this.#size, this.#node.data, 'size') : this.#size;
  }

  /** Whether nodes are drawn at whole pixels. */
  get snaps(): boolean {
    return this.#node ? propertiesOf(this.#instance).flag(this.#node.data, 'snap_2d_transforms_to_pixel') : this.#snaps;
  }

  /** Anchored controls and the camera follow at once. */
  resize(width: number, height: number): void {
    const { size } = this;
    if (size[0] === width && size[1] === height) return;
    size.set([width, height]);
    this.#node?.setStored('size', [width, height]);
    this.#instance.dispatcher.run(() => {
      for (const instance of this.#instance.withDescendants())
        for (const { self } of instance.liveBehaviours()) (self as Partial<FollowsViewport>).viewportResized?.();
    }, !this.#node);
  }
}

/** Takes a SubViewport, or the outermost scene of a tree for its window. */
export const ownViewport: (owner: SceneNode | SceneInstance) => Viewport = /* @__PURE__ */ memoize(
  (owner) => new Viewport(owner),
);
