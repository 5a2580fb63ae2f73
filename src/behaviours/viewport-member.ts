import { ancestry } from '../nodes/hierarchy.ts';
import type { NodeClass } from '../nodes/node-class.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { ownViewport, type Viewport } from './viewport.ts';

export function viewportOf(node: SceneNode): Viewport {
  const line = ancestry(node);
  return ownViewport(line.findLast((one) => one.isClass('Viewport')) ?? line[0].instance);
}

/** A node that takes part in the scrolling of its viewport: a camera, or something that follows one. */
export abstract class ViewportMember {
  readonly node: SceneNode;
  viewport: Viewport | undefined;

  constructor(node: SceneNode) {
    this.node = node;
  }

  number(name: string, fallback = 0): number {
    return propertiesOf(this.node.instance).number(this.node.data, name, fallback);
  }

  /** Makes it a member of that viewport, and of no other. */
  join(viewport: Viewport | undefined): void {
    const before = this.viewport;
    if (viewport === before) return;
    this.viewport = viewport;
    before?.members.splice(before.members.indexOf(this), 1);
    viewport?.members.push(this);
    this.moved(before);
  }

  /** The viewport's camera has been brought up to date. */
  scrolled?(viewport: Viewport): void;

  /** It has joined another viewport, or left its own. */
  protected abstract moved(from: Viewport | undefined): void;
}

/** The hooks that keep a member in the viewport that its node is in. */
export const membership: Omit<NodeClass<ViewportMember>, 'name' | 'create'> = {
  ready: (member) => member.join(viewportOf(member.node)),
  enter: (member) => member.join(viewportOf(member.node)),
  restored: (member) => member.join(member.node.isFreed ? undefined : viewportOf(member.node)),
  exit: (member) => member.join(undefined),
  dispose: (member) => member.join(undefined),
};
