import type { Matrix, WebGLRenderer } from 'pixi.js';
import type { ShaderCode } from '../../shaders/shader-code.ts';
import type { Canvas, CanvasPlugin } from '../canvas.ts';
import type { CanvasItem } from '../canvas-item.ts';
import type { NodeItem } from '../node-item.ts';
import type { Shading } from '../render/batch-element.ts';
import type { Drawing } from '../render/drawing.ts';
import { BackBufferCopyPainter, CopyStep } from './back-buffer-copy.ts';
import { gpuOf, isWebGl2 } from './gpu.ts';
import type { Refusal, ShaderProgram } from './program.ts';
import { ShadedDrawing } from './shaded-drawing.ts';
import { LightMode, Surface } from './surface.ts';

/** What lights add to the drawing of a view. They are a feature of their own, which builds on this one. */
export interface Lighting {
  /** The GLSL for `fragmentSource`. */
  readonly source: string;
  /** CanvasModulate's colour for the item's canvas layer. */
  ambientOf(item: CanvasItem): ArrayLike<number> | undefined;
  /** Whether any light falls on the drawing in this frame. */
  reaches(drawing: Drawing): boolean;
  /** Gives a bound program the lights that fall on the drawing. */
  apply(program: ShaderProgram, drawing: Drawing): void;
}

const surface = new Surface();

/** Decides which drawings of a view need a program of their own. The others stay in Pixi's batches. */
export class Shadings implements CanvasPlugin {
  lighting: Lighting | undefined;
  readonly #canvas: Canvas;
  readonly #shaded = new WeakMap<Drawing, ShadedDrawing>();
  readonly #refused = new Set<ShaderCode>();
  #isSupported = true;
  /** The canvas layer for which the screen was last copied, or `null` if it has not been in this frame. */
  #copiedFor: NodeItem | undefined | null = null;

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
  }

  shade(drawing: Drawing): Shading | undefined {
    const { item, element } = drawing;
    const { lighting } = this;
    const { painter } = item.owner;
    if (painter instanceof BackBufferCopyPainter) {
      painter.step ??= new CopyStep(this, drawing);
      return painter.step;
    }
    let shaded = this.#shaded.get(drawing);
    const { code, lightMode } = (shaded?.surface ?? surface).read(item, this.#refused);
    const takesLight = lightMode === LightMode.normal;
    if (code || lightMode === LightMode.lightOnly || (takesLight && lighting?.reaches(drawing))) {
      if (this.#isSupported) {
        shaded ??= new ShadedDrawing(this, drawing);
        this.#shaded.set(drawing, shaded);
        shaded.surface.read(item, this.#refused);
        return shaded;
      }
      item.scene.instance.template.warn(
        code
          ? `${code.files[0]}: shaders need WebGL 2, so what uses this one is drawn without it.`
          : 'Lights need WebGL 2, so this scene is drawn without them.',
      );
    }
    const ambient = takesLight ? lighting?.ambientOf(item) : undefined;
    if (ambient) for (let lane = 0; lane < 4; lane++) element.gain[lane] *= ambient[lane];
    return undefined;
  }

  update(): void {
    const { renderer } = this.#canvas.screen;
    const isSupported = !renderer || isWebGl2(renderer);
    this.#copiedFor = null;
    if (isSupported !== this.#isSupported) this.#canvas.reshade();
    this.#isSupported = isSupported;
  }

  /** Reads the item's material into `wanted`, and says whether it has a shader that can be run. */
  hasShader(item: CanvasItem, wanted: Surface): boolean {
    return this.#isSupported && !!wanted.read(item, this.#refused).code;
  }

  /** If the GPU refuses the shader, that is reported, and the surface is left without it. */
  program(renderer: WebGLRenderer, item: CanvasItem, wanted: Surface, isLit: boolean): ShaderProgram {
    const { code } = wanted;
    const program = gpuOf(renderer).program(code, isLit ? this.lighting?.source : undefined);
    if (!program.refusal || !code) return program;
    item.scene.instance.template.warn(describeRefusal(program.refusal, code));
    this.#refused.add(code);
    this.#canvas.reshade();
    return this.program(renderer, item, wanted.read(item, this.#refused), isLit);
  }

  /** As in Godot, the first shader of a canvas layer to read the screen has it copied, and the others see that copy. */
  copyScreenOnce(renderer: WebGLRenderer, item: CanvasItem, toClip: Matrix): void {
    if (this.#copiedFor !== item.layer) this.copyScreen(renderer, item, toClip);
  }

  copyScreen(renderer: WebGLRenderer, item: CanvasItem, toClip: Matrix): void {
    const { width, height } = item.owner.screen;
    gpuOf(renderer).screenCopy.copy(width, height, toClip);
    this.#copiedFor = item.layer;
  }

  /** Copies the members of a CanvasGroup, which are all that the present target holds. No later shader sees that copy. */
  copyGroup(renderer: WebGLRenderer, item: CanvasItem, toClip: Matrix): void {
    const { width, height } = item.owner.screen;
    gpuOf(renderer).screenCopy.copy(width, height, toClip);
    this.#copiedFor = null;
  }
}

function describeRefusal({ reason, file, line }: Refusal, { files }: ShaderCode): string {
  const place = file > 0 ? `${files[file - 1]}:${line}` : files[0];
  return `${place}: the GPU refused this shader, so what uses it is drawn without it. ${reason}`;
}
