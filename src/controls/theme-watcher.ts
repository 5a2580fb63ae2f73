/**
 * Has controls laid out again after a write to a theme override or to a resource that they are measured by. There are
 * hundreds of such names, and resources have no setters, so this looks at the few that have ever been given a slot.
 */

import { memoize } from '../base/memoize.ts';
import { type ControlRect, rectOf } from '../behaviours/control-rect.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { Slot } from '../nodes/layout.ts';
import type { NodeClass } from '../nodes/node-class.ts';
import { NodeData } from '../nodes/node-data.ts';
import { SlotList } from '../nodes/properties.ts';
import type { SceneTemplate } from '../nodes/template.ts';
import type { Value } from '../values/value.ts';

const OVERRIDES = /^theme_override_(?!colors)/;
const RESOURCES = ['StyleBox', 'Texture2D', 'LabelSettings', 'Font'];
const RESOURCE_SIZES =
  /^(content_margin|border_width|texture_margin|thickness|region$|margin$|font$|font_size)|spacing/;

function hasSay({ owner, name }: Slot): boolean {
  if (owner instanceof NodeData) return OVERRIDES.test(name);
  return RESOURCE_SIZES.test(name) && RESOURCES.some((type) => owner.isClass(type));
}

const slotsOf = /* @__PURE__ */ memoize(
  (_: SceneTemplate) => new SlotList((slot) => (hasSay(slot) ? slot : undefined)),
);

function restyle(rect: ControlRect | undefined): void {
  if (!rect || rect.node.isFreed) return;
  rect.notify('themeChanged');
  rect.updateMinimumSize();
}

class ThemeWatcher {
  readonly #instance: SceneInstance;
  /** In the order of the slots. */
  readonly #seen: (Value | undefined)[] = [];
  /** The store's revision at the last look. */
  #revision = -0.5;

  constructor(instance: SceneInstance) {
    this.#instance = instance;
  }

  look(): void {
    const instance = this.#instance;
    const { store, template } = instance;
    if (this.#revision === store.revision) return;
    this.#revision = store.revision;
    const slots = slotsOf(template).of(store);
    for (let i = 0; i < slots.length; i++) {
      const { whole, owner, initial } = slots[i];
      if (i === this.#seen.length) this.#seen.push(initial);
      if (store.holds(whole, this.#seen[i])) continue;
      this.#seen[i] = store.read(whole);
      if (owner instanceof NodeData) restyle(rectOf(instance.node(owner)));
      else for (const node of instance.created) restyle(rectOf(node));
    }
  }
}

const watchers = /* @__PURE__ */ new WeakMap<SceneInstance, ThemeWatcher>();

function watcherOf(instance: SceneInstance): ThemeWatcher {
  const watcher = watchers.get(instance) ?? new ThemeWatcher(instance);
  watchers.set(instance, watcher);
  return watcher;
}

/** Takes in the writes since the scene last settled. */
export function noticeThemeChanges(instance: SceneInstance): void {
  watchers.get(instance)?.look();
}

/** The top control of each branch does the looking, so a large interface has few calls a frame. */
export const themeWatching: NodeClass<ThemeWatcher> = {
  name: 'Control',
  create: ({ instance, data }) => (data.parent?.isClass('Control') ? undefined : watcherOf(instance)),
  settle: (watcher) => watcher.look(),
};
