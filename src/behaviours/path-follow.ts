import type { Behaviour, Extra } from '../nodes/extra.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { Slot } from '../nodes/layout.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { memoize, Properties } from '../nodes/properties.ts';
import { NEW_TO_BEHAVIOURS, WRITTEN } from '../nodes/store.ts';
import { type Transforms, transformsOf } from '../nodes/transforms.ts';
import { EPSILON } from '../values/approx.ts';
import { createPlacement, ROTATION, X, Y } from '../values/matrix.ts';
import type { Resource } from '../values/value.ts';
import { BakedPath } from './baked-path.ts';

const bake = /* @__PURE__ */ memoize((curve: Resource) => new BakedPath(curve));
const placement = /* @__PURE__ */ createPlacement();
const onPath = /* @__PURE__ */ createPlacement();

class PathFollower {
  distance = 0.5;
  readonly #node: NodeData;
  readonly #properties: Properties;
  readonly #transforms: Transforms;
  readonly #progress: Slot;
  readonly #ratio: Slot;
  readonly #offsets: readonly Slot[];
  #path: BakedPath | undefined;

  constructor(instance: SceneInstance, node: NodeData) {
    const slot = (name: string): Slot => instance.store.slot(node, name, 0);
    this.#node = node;
    this.#properties = new Properties(instance.store);
    this.#transforms = transformsOf(instance);
    this.#progress = slot('progress');
    this.#ratio = slot('progress_ratio');
    this.#offsets = [slot('h_offset'), slot('v_offset')];
  }

  /** It moves only when it is told to, so in between its position is free. */
  follow(): void {
    const properties = this.#properties;
    const curve = properties.resource(this.#node.parent as NodeData, 'curve');
    const path = curve && bake(curve);
    if (!path || !(path.length > 0)) return;
    const isByRatio = properties.takeWrite(this.#ratio);
    let isMoved = properties.takeWrite(this.#progress) || isByRatio || path !== this.#path;
    for (let i = 0; i < this.#offsets.length; i++) if (properties.takeWrite(this.#offsets[i])) isMoved = true;
    if (!isMoved) return;
    const { numbers } = properties.store;
    this.#path = path;
    this.distance = isByRatio ? numbers[this.#ratio.offset] * path.length : numbers[this.#progress.offset];
    this.#keepOn(path);
    this.#place(path);
  }

  #keepOn({ length }: BakedPath): void {
    const properties = this.#properties;
    const { numbers, flags } = properties.store;
    const wanted = this.distance;
    const wrapped = wanted - Math.floor(wanted / length) * length;
    if (!properties.flag(this.#node, 'loop', true)) this.distance = Math.min(Math.max(wanted, 0), length);
    else this.distance = wrapped < EPSILON && Math.abs(wanted) >= EPSILON ? length : wrapped;
    numbers[this.#progress.offset] = this.distance;
    numbers[this.#ratio.offset] = this.distance / length;
    flags[this.#progress.id] = flags[this.#ratio.id] = WRITTEN & ~NEW_TO_BEHAVIOURS;
  }

  #place(path: BakedPath): void {
    const node = this.#node;
    const properties = this.#properties;
    const { numbers } = properties.store;
    const rotates = properties.flag(node, 'rotates', true);
    path.sample(onPath, this, properties.flag(node, 'cubic_interp', true));
    const along = numbers[this.#offsets[0].offset];
    const across = numbers[this.#offsets[1].offset];
    const angle = rotates ? onPath[ROTATION] : 0;
    this.#transforms.getLocal(placement, node);
    placement[X] = onPath[X] + Math.cos(angle) * along - Math.sin(angle) * across;
    placement[Y] = onPath[Y] + Math.sin(angle) * along + Math.cos(angle) * across;
    if (rotates) placement[ROTATION] = angle;
    this.#transforms.setLocal(node, placement);
  }
}

function attach(instance: SceneInstance): Behaviour | undefined {
  const nodes = instance.template.nodes.filter(
    (node) => node.isClass('PathFollow2D') && node.parent?.isClass('Path2D'),
  );
  if (nodes.length === 0) return undefined;
  const transforms = transformsOf(instance);
  const followers = nodes.map((node) => new PathFollower(instance, node));
  const advance = (): void => {
    transforms.refresh();
    for (let i = 0; i < followers.length; i++) followers[i].follow();
  };
  advance();
  return { advance };
}

/** Puts each PathFollow2D where its `progress` or `progress_ratio` says on its Path2D. */
export const pathFollow: Extra = { name: 'pathFollow', order: 20, attach };
