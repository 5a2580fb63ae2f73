import {
  type BLEND_MODES,
  type Instruction,
  type InstructionSet,
  Matrix,
  type Renderer,
  State,
  type WebGLRenderer,
} from 'pixi.js';
import type { Shading } from '../render/batch-element.ts';
import type { Drawing } from '../render/drawing.ts';
import { screenToClip, setDrawUniforms } from './draw-uniforms.ts';
import { type Gpu, gpuOf, isWebGl2 } from './gpu.ts';
import type { Shadings } from './shadings.ts';
import { LightMode, Surface } from './surface.ts';
import { bindingsOf, type UniformBinding } from './uniforms.ts';
import { Vertices } from './vertices.ts';

const NO_BINDINGS: readonly UniformBinding[] = [];

const toClip = new Matrix();
const state = State.for2d();

/** A step in Pixi's list of instructions that runs code of ours. */
export abstract class CustomStep implements Shading, Instruction {
  /** Our own pipes can only be added before the renderer is made, and this feature loads later. */
  readonly renderPipeId = 'customRender';
  readonly canBundle = false;
  readonly isRenderable = true;

  add(_drawing: Drawing, instructions: InstructionSet, renderer: Renderer): boolean {
    if (!isWebGl2(renderer)) return false;
    renderer.renderPipes.batch.break(instructions);
    instructions.add(this);
    return true;
  }

  abstract render(renderer: WebGLRenderer): void;
}

/** Draws one drawing by itself, with its shader and its lights. */
export class ShadedDrawing extends CustomStep {
  readonly surface: Surface = new Surface();
  protected readonly shadings: Shadings;
  protected readonly drawing: Drawing;
  #vertices: Vertices | undefined;
  #gpu: Gpu | undefined;
  #restorations = 0;

  constructor(shadings: Shadings, drawing: Drawing) {
    super();
    this.shadings = shadings;
    this.drawing = drawing;
    // It keeps its vertices while lights come and go, so that is not the time to free them.
    drawing.once('destroyed', () => this.#liveVertices()?.destroy());
  }

  render(renderer: WebGLRenderer): void {
    const { surface, drawing } = this;
    const { item, element } = drawing;
    const { lighting } = this.shadings;
    if (renderer.gl.isContextLost() || !Number.isFinite(screenToClip(toClip, drawing, renderer).tx)) return;
    const isLit = surface.lightMode !== LightMode.unshaded && !!lighting?.reaches(drawing);
    const program = this.shadings.program(renderer, item, surface, isLit);
    this.captureScreen(renderer, toClip);
    if (surface.blursScreen) gpuOf(renderer).screenCopy.blur();

    program.bind();
    const ambient = surface.lightMode === LightMode.normal ? lighting?.ambientOf(item) : undefined;
    setDrawUniforms(program, drawing, surface, toClip, ambient);
    if (isLit) lighting?.apply(program, drawing);
    const bindings = surface.code ? bindingsOf(surface.code) : NO_BINDINGS;
    for (let i = 0; i < bindings.length; i++) {
      if (bindings[i].isOfInstance) bindings[i].apply(program, item.scene, item.owner.data);
      else if (surface.material) bindings[i].apply(program, surface.scene, surface.material);
    }

    this.#vertices = this.#liveVertices() ?? new Vertices();
    this.#gpu = gpuOf(renderer);
    this.#restorations = this.#gpu.restorations;
    this.#vertices.update(drawing);
    program.bindTextures();
    state.blendMode = this.blendMode;
    renderer.state.set(state);
    renderer.geometry.bind(this.#vertices.geometry, program.glProgram);
    renderer.geometry.draw('triangle-list', element.indexSize, 0);
    for (let i = 0; i < bindings.length; i++) bindings[i].release?.(program);
  }

  protected get blendMode(): BLEND_MODES {
    return this.surface.blending.mode ?? this.drawing.groupBlendMode;
  }

  /** Fills the screen texture, if that is called for. */
  protected captureScreen(renderer: WebGLRenderer, toClip: Matrix): void {
    if (this.surface.readsScreen) this.shadings.copyScreenOnce(renderer, this.drawing.item, toClip);
  }

  /** Those of a lost context are dropped as they are, since Pixi 8.7 throws on destroying a buffer that outlived one. */
  #liveVertices(): Vertices | undefined {
    return this.#gpu?.restorations === this.#restorations ? this.#vertices : undefined;
  }
}
