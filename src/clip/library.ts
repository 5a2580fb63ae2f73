import { Editable } from '../base/editable.ts';
import { fail, UnknownNameError } from '../base/errors.ts';
import type { Animation } from './animation.ts';

let created = 0;

/** Clips by name. */
export class AnimationLibrary extends Editable {
  /** @internal Newer libraries have higher numbers. */
  readonly serial: number = created++;
  readonly #animations: Map<string, Animation>;

  constructor(animations: Readonly<Record<string, Animation>> = {}) {
    super();
    this.#animations = new Map(Object.entries(animations));
  }

  /** Replaces a clip of the same name. */
  addAnimation(name: string, animation: Animation): void {
    this.#animations.set(name, animation);
    this.changed();
  }

  removeAnimation(name: string): void {
    this.getAnimation(name);
    this.#animations.delete(name);
    this.changed();
  }

  renameAnimation(name: string, newName: string): void {
    const animation = this.getAnimation(name);
    if (this.hasAnimation(newName)) fail(`There is already an animation "${newName}".`);
    this.removeAnimation(name);
    this.addAnimation(newName, animation);
  }

  hasAnimation(name: string): boolean {
    return this.#animations.has(name);
  }

  getAnimation(name: string): Animation {
    const animation = this.#animations.get(name);
    if (!animation) throw new UnknownNameError('animation', name, this.#animations.keys());
    return animation;
  }

  getAnimationList(): string[] {
    return [...this.#animations.keys()].sort();
  }
}
