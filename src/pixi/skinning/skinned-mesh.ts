import type { Transforms } from '../../nodes/transforms.ts';
import { invert, multiply } from '../../values/matrix.ts';
import type { Drawing } from '../render/drawing.ts';
import { type Skin, SkinBinding } from './skin.ts';

const spaces = new Float64Array(12);

/** One skinned polygon in a view. */
export class SkinnedMesh {
  readonly drawing: Drawing;
  readonly skin: Skin;
  /** Whether it is due to be deformed, even if no bone moves. */
  isStale = true;
  #binding: SkinBinding | undefined;
  readonly #offset: Float64Array;

  constructor(drawing: Drawing, skin: Skin, offset: Float64Array) {
    this.drawing = drawing;
    this.skin = skin;
    this.#offset = offset;
  }

  /** Takes in where the polygon lies against the skeleton. */
  bind(transforms: Transforms): SkinBinding {
    const { skin } = this;
    const binding = this.#binding;
    const offset = this.#offset;
    invert(spaces, 0, transforms.numbers, transforms.global(skin.skeleton.index));
    multiply(spaces, 0, spaces, 0, transforms.numbers, transforms.global(this.drawing.item.owner.data.index));
    invert(spaces, 6, spaces, 0);
    spaces[4] += spaces[0] * offset[0] + spaces[2] * offset[1];
    spaces[5] += spaces[1] * offset[0] + spaces[3] * offset[1];
    if (binding?.fits(spaces)) return binding;
    this.isStale = true;
    skin.binding ??= new SkinBinding(skin).bind(spaces);
    if (binding && binding !== skin.binding) return binding.bind(spaces);
    this.#binding = skin.binding.fits(spaces) ? skin.binding : new SkinBinding(skin).bind(spaces);
    return this.#binding;
  }
}
