import type { SceneInstance } from '../nodes/instance.ts';
import type { Extra, NodeClass } from '../nodes/node-class.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { type Properties, propertiesOf } from '../nodes/properties.ts';
import { type Transforms, transformsOf } from '../nodes/transforms.ts';
import { createPlacement, ROTATION, SCALE_X, SCALE_Y, SKEW, X, Y } from '../values/matrix.ts';

const own = /* @__PURE__ */ createPlacement();
const remote = /* @__PURE__ */ createPlacement();

class RemoteTransform {
  readonly #node: NodeData;
  readonly #properties: Properties;
  readonly #transforms: Transforms;
  #path = '';
  #target: NodeData | undefined;
  #pushedAt = 0;

  constructor(instance: SceneInstance, node: NodeData) {
    this.#node = node;
    this.#properties = propertiesOf(instance);
    this.#transforms = transformsOf(instance);
  }

  /** As in Godot, it pushes only when it has moved itself, and the target is free in between. */
  follow(): boolean {
    const node = this.#node;
    const transforms = this.#transforms;
    const target = this.#findTarget();
    if (!target) return false;
    transforms.refresh();
    const isGlobal = this.#properties.flag(node, 'use_global_coordinates', true);
    const hasMoved = isGlobal
      ? transforms.movedGlobally(node.index, this.#pushedAt)
      : transforms.movedLocally(node.index, this.#pushedAt);
    if (!hasMoved) return false;
    this.#pushedAt = transforms.clock;
    if (isGlobal) {
      transforms.getGlobal(own, node);
      transforms.getGlobal(remote, target);
      if (this.#merge()) transforms.setGlobal(target, remote);
    } else {
      transforms.getLocal(own, node);
      transforms.getLocal(remote, target);
      if (this.#merge()) transforms.setLocal(target, remote);
    }
    return true;
  }

  /** Copies the chosen parts of `own` to `remote`. Returns whether any is chosen. */
  #merge(): boolean {
    const position = this.#properties.flag(this.#node, 'update_position', true);
    const rotation = this.#properties.flag(this.#node, 'update_rotation', true);
    const scale = this.#properties.flag(this.#node, 'update_scale', true);
    // Godot scales the axes that give the rotation, so a mirror in those survives.
    const mirror = rotation === scale ? 1 : Math.sign((rotation ? own : remote)[SCALE_Y]);
    if (position) {
      remote[X] = own[X];
      remote[Y] = own[Y];
    }
    if (rotation) {
      remote[ROTATION] = own[ROTATION];
      remote[SKEW] = own[SKEW];
    }
    if (scale) {
      remote[SCALE_X] = own[SCALE_X];
      remote[SCALE_Y] = own[SCALE_Y];
    }
    remote[SCALE_Y] *= mirror;
    return position || rotation || scale;
  }

  #findTarget(): NodeData | undefined {
    const node = this.#node;
    const path = this.#properties.text(node, 'remote_path');
    if (path === this.#path) return this.#target;
    const found = node.find(path);
    this.#path = path;
    this.#pushedAt = 0;
    this.#target = found?.isClass('Node2D') && !node.isUnder(found) && !found.isUnder(node) ? found : undefined;
    return this.#target;
  }
}

const remoteTransform2d: NodeClass<RemoteTransform> = {
  name: 'RemoteTransform2D',
  create: ({ instance, data }) => new RemoteTransform(instance, data),
  settle: (remote) => remote.follow(),
};

/** Makes each RemoteTransform2D move the node that it names. */
export const remoteTransforms: Extra = { name: 'remoteTransforms', classes: [remoteTransform2d] };
