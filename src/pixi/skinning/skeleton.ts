/**
 * Keeps the skinned polygons of one skeleton on their bones.
 *
 * Where they all lie in one of Pixi's plain batches, their vertices are skinned straight into it, and not at all while they
 * are off screen. A drawing's own `positions` are then only worked out when something asks for them.
 */
import type { Batcher, Matrix, Renderer } from 'pixi.js';
import type { NodeData } from '../../nodes/node-data.ts';
import type { Store } from '../../nodes/store.ts';
import type { Transforms } from '../../nodes/transforms.ts';
import { multiply } from '../../values/matrix.ts';
import type { Canvas } from '../canvas.ts';
import type { Deformer, Drawing } from '../render/drawing.ts';
import type { SceneItems } from '../scene-items.ts';
import { BatchedSkin } from './batched-skin.ts';
import { Bones } from './bones.ts';
import { deform, RUN } from './influences.ts';
import type { Skin, SkinBinding } from './skin.ts';
import { SkinnedMesh } from './skinned-mesh.ts';

/** A filter may show what lies this many pixels beyond the screen. */
const SCREEN_MARGIN = 64;

/** From the skeleton's space to that of the batch. */
const toBatch = new Float64Array(6);
const IDENTITY = Float64Array.of(1, 0, 0, 1, 0, 0);
let polygonPose = new Float64Array(0);

function stretchOf({ a, b, c, d }: Matrix): number {
  return Math.sqrt(a * a + b * b + c * c + d * d);
}

export class Skeleton implements Deformer {
  readonly node: NodeData;
  /** The scene's next skeleton. */
  readonly next: Skeleton | undefined;
  readonly #canvas: Canvas;
  readonly #bones: Bones;
  readonly #transforms: Transforms;
  #meshes: readonly SkinnedMesh[] = [];
  // For each of the meshes that show: its drawing and its binding.
  readonly #drawings: Drawing[] = [];
  readonly #bindings: SkinBinding[] = [];
  /** The first of the drawings. Having Pixi update that one is enough to write them all. */
  #leader: Drawing | undefined;
  /** The batcher that has them all, `null` if there is none, or `undefined` if that is yet to be found out. */
  #batcher: Batcher | null | undefined;
  /** Their influences as they lie in its batch, and where the leader's vertices start. */
  #batched: BatchedSkin | undefined;
  #start = 0;
  #arePositionsStale = false;
  #isScreenStale = false;
  /** Whether its vertices in the batch have been gathered in one point, where they cover nothing. */
  #isCollapsed = false;
  #writtenIn = -1;

  constructor(node: NodeData, { canvas, transforms }: SceneItems, next: Skeleton | undefined) {
    this.node = node;
    this.next = next;
    this.#canvas = canvas;
    this.#bones = new Bones(node, transforms);
    this.#transforms = transforms;
  }

  /** It keeps `offset`, and reads it again whenever the polygon has been painted. */
  add(drawing: Drawing, skin: Skin, offset: Float64Array): void {
    for (let i = 0; i < this.#meshes.length; i++) {
      const mesh = this.#meshes[i];
      if (mesh.drawing !== drawing || mesh.skin !== skin) continue;
      mesh.isStale = true;
      return;
    }
    this.#meshes = [...this.#without(drawing), new SkinnedMesh(drawing, skin, offset)];
    drawing.deformer = this;
  }

  remove(drawing: Drawing): void {
    this.#meshes = this.#without(drawing);
    drawing.deformer = undefined;
  }

  /** Takes in the scene's values. Returns whether any vertex may have moved. */
  follow(store: Store, haveItemsChanged: boolean): boolean {
    const hasMoved = this.#bones.read(store);
    if (!(haveItemsChanged && this.#review()) && !hasMoved) return false;
    this.#arePositionsStale = this.#isScreenStale = true;
    return true;
  }

  /** Tells Pixi of the latest pose. Returns whether this has to be called again before the next render. */
  show(willRender: boolean): boolean {
    if (!this.#isScreenStale) return false;
    if (this.#findBatcher()) {
      this.#leader?.requestUpdate();
      return false;
    }
    if (!willRender) return true;
    this.#isScreenStale = false;
    this.deform();
    for (let i = 0; i < this.#drawings.length; i++) {
      const drawing = this.#drawings[i];
      drawing.changed();
      if (drawing.stencil) drawing.item.owner.refreshGroups();
    }
    return false;
  }

  deform(): void {
    if (!this.#arePositionsStale) return;
    this.#arePositionsStale = false;
    const pose = this.#bones.pose(IDENTITY);
    if (polygonPose.length < pose.length) polygonPose = new Float64Array(pose.length);
    for (let i = 0; i < this.#drawings.length; i++) {
      const binding = this.#bindings[i];
      const { runs } = binding;
      for (let run = 0; run < runs.length; run += RUN)
        multiply(polygonPose, runs[run], binding.toPolygon, 0, pose, runs[run]);
      deform(this.#drawings[i].triangles.positions, 0, binding, polygonPose);
    }
  }

  packed(isRebuilt: boolean): void {
    this.#isCollapsed = false;
    if (isRebuilt) this.#batcher = undefined;
  }

  write(drawing: Drawing, renderer: Renderer, frame: number): boolean {
    const batcher = this.#findBatcher();
    const index = drawing === this.#leader ? 0 : this.#drawings.indexOf(drawing);
    const batched = this.#batched;
    if (!batcher || !batched || index < 0) return false;
    if (frame === this.#writtenIn) return true;
    this.#writtenIn = frame;
    const { a, b, c, d, tx, ty } = drawing.groupTransform;
    toBatch[0] = a;
    toBatch[1] = b;
    toBatch[2] = c;
    toBatch[3] = d;
    toBatch[4] = tx;
    toBatch[5] = ty;
    multiply(toBatch, 0, toBatch, 0, batched.bindings[index].toPolygon, 0);
    // The camera may come back to it with nothing else changing, so it stays stale and is asked again in every frame.
    const isOffScreen = this.#isOffScreen(drawing, batched.reach, renderer);
    this.#isScreenStale = isOffScreen;
    if (isOffScreen) this.#canvas.isReady = false;
    if (isOffScreen && this.#isCollapsed) return true;
    this.#isCollapsed = isOffScreen;
    if (isOffScreen) toBatch.fill(0);
    deform(batcher.attributeBuffer.float32View, this.#start, batched, this.#bones.pose(toBatch));
    batcher.dirty = true;
    return true;
  }

  #without(drawing: Drawing): SkinnedMesh[] {
    return this.#meshes.filter((mesh) => mesh.drawing !== drawing && !mesh.drawing.destroyed);
  }

  /** Lists the meshes that show. Returns whether any of them is due to be deformed, even if no bone has moved. */
  #review(): boolean {
    const drawings = this.#drawings;
    let isDue = false;
    let count = 0;
    this.#transforms.refresh();
    for (let i = 0; i < this.#meshes.length; i++) {
      const mesh = this.#meshes[i];
      const isVisible = mesh.drawing.visible && !mesh.drawing.destroyed;
      if (isVisible) {
        drawings[count] = mesh.drawing;
        this.#bindings[count++] = mesh.bind(this.#transforms);
        isDue ||= mesh.isStale;
      }
      mesh.isStale = !isVisible;
    }
    if (drawings.length > count) drawings.length = this.#bindings.length = count;
    this.#leader = drawings[0];
    this.#batcher = undefined;
    return isDue;
  }

  /** Only what Pixi put in the latest build of one batch has a place there, and it must all be in one space. */
  #findBatcher(): Batcher | null {
    if (this.#batcher !== undefined) return this.#batcher;
    const leader = this.#leader;
    this.#batcher = leader?.element._batcher ?? null;
    for (let i = 0; i < this.#drawings.length; i++) {
      const { element, parent, stencil, item } = this.#drawings[i];
      const isAlike = element.builtIn === leader?.element.builtIn && parent === leader.parent;
      const isPlain = element.isPlain && !stencil && !item.owner.mayRepeat && !item.owner.snaps;
      if (!isAlike || !isPlain || element._batcher !== this.#batcher || this.#bindings[i].isFlat) this.#batcher = null;
    }
    if (!this.#batcher || !leader) return null;
    this.#batched = BatchedSkin.of(this.#bindings, this.#drawings, this.#batched);
    this.#start = leader.element._attributeStart;
    return this.#batcher;
  }

  #isOffScreen({ parentRenderGroup: group }: Drawing, margin: number, renderer: Renderer): boolean {
    if (group.isCachedAsTexture || group._parentCacheAsTextureRenderGroup) return false;
    const { width, height } = renderer.renderTarget.rootRenderTarget;
    const { a, b, c, d, tx, ty } = group.worldTransform;
    const x = a * toBatch[4] + c * toBatch[5] + tx;
    const y = b * toBatch[4] + d * toBatch[5] + ty;
    const distance = Math.max(-x, -y, x - width, y - height) - SCREEN_MARGIN;
    if (!(distance > 0)) return false;
    const stretch = Math.sqrt(toBatch[0] ** 2 + toBatch[1] ** 2 + toBatch[2] ** 2 + toBatch[3] ** 2);
    return distance > this.#bones.reach(margin) * stretch * stretchOf(group.worldTransform);
  }
}
