/** Keeps the skinned polygons of one view on their bones. */

import type { NodeData } from '../../nodes/node-data.ts';
import type { Transforms } from '../../nodes/transforms.ts';
import { copy, invert, multiply } from '../../values/matrix.ts';
import type { Drawing } from '../render/drawing.ts';
import { type Rest, restOf, type Skin, SkinBinding } from './skin.ts';

const spaces = new Float64Array(12);
/** The bones of the skeleton that is being worked on, in its own space. */
let posed = new Float64Array(0);

class SkinnedMesh {
  readonly drawing: Drawing;
  readonly skin: Skin;
  /** Where its vertices start among the skeleton's. */
  start = 0;
  /** Whether it is due to be deformed, even if no bone moves. */
  isStale = true;
  #binding: SkinBinding | undefined;
  readonly #node: NodeData;
  readonly #offset: Float64Array;

  constructor(drawing: Drawing, node: NodeData, skin: Skin, offset: Float64Array) {
    this.drawing = drawing;
    this.skin = skin;
    this.#node = node;
    this.#offset = offset;
  }

  /** Takes in where the polygon lies against the skeleton. */
  bind(transforms: Transforms): SkinBinding {
    const { skin } = this;
    const binding = this.#binding;
    const offset = this.#offset;
    invert(spaces, 0, transforms.numbers, transforms.global(skin.skeleton.index));
    multiply(spaces, 0, spaces, 0, transforms.numbers, transforms.global(this.#node.index));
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

class Skeleton {
  readonly node: NodeData;
  readonly #rest: Rest;
  #meshes: readonly SkinnedMesh[] = [];
  /** The vertices of all its meshes. In a crowd, fetching memory costs more than the arithmetic, so they lie together. */
  #positions: Float32Array | undefined;
  /** All that a frame needs of the meshes that show. */
  readonly #shown = { drawings: [] as Drawing[], bindings: [] as SkinBinding[], starts: [] as number[] };
  #shownCount = 0;

  constructor(node: NodeData) {
    this.node = node;
    this.#rest = restOf(node);
  }

  add(mesh: SkinnedMesh): void {
    this.#meshes = [...this.#meshes, mesh];
    this.#positions = undefined;
  }

  /** Whether the drawing is among its meshes, with that skin. With another, it is dropped. */
  keeps(drawing: Drawing, skin: Skin | undefined): boolean {
    for (let i = 0; i < this.#meshes.length; i++) {
      const mesh = this.#meshes[i];
      if (mesh.drawing !== drawing) continue;
      mesh.isStale = true;
      if (mesh.skin !== skin) this.#meshes = this.#meshes.toSpliced(i, 1);
      return mesh.skin === skin;
    }
    return false;
  }

  update(transforms: Transforms, since: number, haveItemsChanged: boolean): void {
    const hasMoved = transforms.anyMovedLocally(this.#rest.nodes, since);
    if (!hasMoved && !haveItemsChanged) return;
    const positions = this.#positions ?? this.#pack();
    if (haveItemsChanged && !this.#review(transforms) && !hasMoved) return;
    const shown = this.#shown;
    const count = this.#shownCount;
    for (let i = 0; i < count; i++) shown.drawings[i].changed();
    this.#pose(transforms);
    for (let i = 0; i < count; i++) shown.bindings[i].deform(positions, shown.starts[i], posed);
    for (let i = 0; i < count; i++) if (shown.drawings[i].stencil) shown.drawings[i].item.owner.refreshGroups();
  }

  /** Lists the meshes that show. Returns whether any of them is due to be deformed, even if no bone has moved. */
  #review(transforms: Transforms): boolean {
    const { drawings, bindings, starts } = this.#shown;
    let isDue = false;
    let count = 0;
    for (let i = 0; i < this.#meshes.length; i++) {
      const mesh = this.#meshes[i];
      const isVisible = mesh.drawing.visible && !mesh.drawing.destroyed;
      if (isVisible) {
        drawings[count] = mesh.drawing;
        bindings[count] = mesh.bind(transforms);
        starts[count++] = mesh.start;
        isDue ||= mesh.isStale;
      }
      mesh.isStale = !isVisible;
    }
    this.#shownCount = count;
    return isDue;
  }

  #pack(): Float32Array {
    const positions = new Float32Array(this.#meshes.reduce((sum, { skin }) => sum + skin.points.length, 0));
    let end = 0;
    for (const mesh of this.#meshes) {
      mesh.start = end;
      mesh.isStale = true;
      end += mesh.skin.points.length;
      mesh.drawing.triangles.positions = positions.subarray(mesh.start, end);
    }
    this.#positions = positions;
    return positions;
  }

  /** Godot skins by the chain of local transforms, even through a bone that is `top_level`. */
  #pose(transforms: Transforms): void {
    const { nodes, parents } = this.#rest;
    const { numbers } = transforms;
    if (posed.length < nodes.length * 6) posed = new Float64Array(nodes.length * 6);
    const out = posed;
    for (let i = 0; i < nodes.length; i++) {
      if (parents[i] < 0) copy(out, i * 6, numbers, transforms.local(nodes[i]));
      else multiply(out, i * 6, out, parents[i] * 6, numbers, transforms.local(nodes[i]));
    }
  }
}

export class Skinning {
  readonly #skeletons: Skeleton[] = [];

  /** Call this whenever the polygon has been painted. It keeps `offset`, and reads it again then. */
  set(drawing: Drawing, node: NodeData, skin: Skin | undefined, offset: Float64Array): void {
    for (let i = 0; i < this.#skeletons.length; i++) if (this.#skeletons[i].keeps(drawing, skin)) return;
    if (skin) this.#skeleton(skin.skeleton).add(new SkinnedMesh(drawing, node, skin, offset));
  }

  /** `since` is the transforms' clock at the last update. The items include the polygons and the skeletons. */
  update(transforms: Transforms, since: number, haveItemsChanged: boolean): void {
    for (let i = 0; i < this.#skeletons.length; i++) this.#skeletons[i].update(transforms, since, haveItemsChanged);
  }

  #skeleton(node: NodeData): Skeleton {
    const known = this.#skeletons.find((skeleton) => skeleton.node === node);
    return known ?? this.#skeletons[this.#skeletons.push(new Skeleton(node)) - 1];
  }
}
