import { Matrix, Texture, TextureSource, type WebGLRenderer } from 'pixi.js';
import { memoize } from '../../base/memoize.ts';
import { FULL_TARGET_VERTEX, fillTarget } from '../shaders/full-target.ts';
import { gpuOf } from '../shaders/gpu.ts';
import { ShaderProgram } from '../shaders/program.ts';
import type { ScreenCopy } from '../shaders/screen-copy.ts';
import { BLUR, BRIGHT_PARTS, COMPOSITE, GLOW_SHRINK } from './post-source.ts';

const ACROSS = Float32Array.of(1, 0, 0, 0);
const DOWN = Float32Array.of(0, 1, 0, 0);

const toClip = new Matrix();

/** Gives what has been drawn so far its glow and its adjustments. One serves all the views of a WebGL context. */
class PostProcess {
  readonly #renderer: WebGLRenderer;
  readonly #brightParts: ShaderProgram;
  readonly #blur: ShaderProgram;
  readonly #composite: ShaderProgram;
  readonly #buffer: WebGLFramebuffer;
  readonly #glow = new TextureSource({ label: 'glow' });
  readonly #halfBlurred = new TextureSource({ label: 'half-blurred glow' });

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#brightParts = new ShaderProgram(renderer, FULL_TARGET_VERTEX, BRIGHT_PARTS);
    this.#blur = new ShaderProgram(renderer, FULL_TARGET_VERTEX, BLUR);
    this.#composite = new ShaderProgram(renderer, FULL_TARGET_VERTEX, COMPOSITE);
    this.#buffer = renderer.gl.createFramebuffer();
  }

  /** The two lists are the `uSettings` of `BRIGHT_PARTS` and of `COMPOSITE`. */
  run(screen: ScreenCopy, selection: Float32Array, mixing: Float32Array): void {
    const { width, height } = this.#renderer.renderTarget.viewport;
    const glows = mixing[0] > 0;
    screen.copy(width, height, toClip.set(2 / width, 0, 0, 2 / height, -1, -1));
    if (glows) this.#spread(screen.texture, selection);
    this.#composite.bind();
    this.#composite.setTexture('uGlow', glows ? this.#glow : Texture.EMPTY);
    this.#fill(this.#composite, screen.texture, mixing);
  }

  #spread(screen: TextureSource, selection: Float32Array): void {
    const { gl } = this.#renderer;
    const { x, y, width, height } = this.#renderer.renderTarget.viewport;
    // Pixi remembers the target and the viewport, so they are put back afterwards.
    const target: WebGLFramebuffer | null = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    const across = Math.ceil(width / GLOW_SHRINK);
    const down = Math.ceil(height / GLOW_SHRINK);
    this.#glow.resize(across, down);
    this.#halfBlurred.resize(across, down);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#buffer);
    gl.viewport(0, 0, across, down);
    this.#pass(this.#brightParts, screen, selection, this.#glow);
    this.#pass(this.#blur, this.#glow, ACROSS, this.#halfBlurred);
    this.#pass(this.#blur, this.#halfBlurred, DOWN, this.#glow);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(x, y, width, height);
  }

  #pass(program: ShaderProgram, source: TextureSource, settings: Float32Array, target: TextureSource): void {
    const { gl, texture: textures } = this.#renderer;
    const { texture } = textures.getGlSource(target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    program.bind();
    this.#fill(program, source, settings);
  }

  #fill(program: ShaderProgram, source: TextureSource, settings: Float32Array): void {
    program.setTexture('uSource', source);
    this.#renderer.gl.uniform4fv(program.location('uSettings'), settings);
    program.bindTextures();
    fillTarget(program);
  }
}

/** The screen's copy is made anew with each context, so it stands for the context here. */
const madeFor = memoize((_: ScreenCopy): { process?: PostProcess } => ({}));

export function postProcess(renderer: WebGLRenderer, selection: Float32Array, mixing: Float32Array): void {
  const { screenCopy } = gpuOf(renderer);
  const made = madeFor(screenCopy);
  made.process ??= new PostProcess(renderer);
  made.process.run(screenCopy, selection, mixing);
}
