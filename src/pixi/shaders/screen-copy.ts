import { type Matrix, TextureSource, type WebGLRenderer } from 'pixi.js';
import { LINEAR, NEAREST, NO_REPEAT, REPEAT, type Sampling } from '../render/sampling.ts';
import { BlurLevels } from './blur-levels.ts';

/** What a node's `texture_filter` gains for the same filter with mipmaps. */
export const WITH_MIPMAPS = 2;
const TRILINEAR: Sampling = { filter: LINEAR + WITH_MIPMAPS, repeat: NO_REPEAT };

export const TRANSPARENT: Float32Array = new Float32Array(4);

/**
 * What `hint_screen_texture` reads: a copy of what has been drawn so far, with its top row first as in Godot. It takes
 * two steps, because WebGL cannot both resolve antialiasing and flip in one.
 */
export class ScreenCopy {
  readonly texture: TextureSource = new TextureSource({ label: 'screen copy' });
  readonly #renderer: WebGLRenderer;
  readonly #resolved: WebGLTexture;
  readonly #resolvedBuffer: WebGLFramebuffer;
  readonly #finalBuffer: WebGLFramebuffer;
  readonly #samplers: WebGLSampler[] = [];
  readonly #canvasFormat: GLenum;
  /** The width, height and format that `#resolved` has. */
  readonly #resolvedShape = [0, 0, 0];
  #blurLevels: BlurLevels | undefined;
  #isBlurred = false;

  constructor(renderer: WebGLRenderer) {
    const { gl } = renderer;
    this.#renderer = renderer;
    this.#resolved = gl.createTexture();
    this.#resolvedBuffer = gl.createFramebuffer();
    this.#finalBuffer = gl.createFramebuffer();
    this.#canvasFormat = gl.getContextAttributes()?.alpha ? gl.RGBA : gl.RGB;
  }

  /**
   * `toClip` leads from the pixels of a screen of that size to the clip space of the present target, which is only a
   * part of the screen while Pixi is drawing for a filter.
   */
  copy(width: number, height: number, toClip: Matrix): void {
    const { gl, renderTarget, texture: textures } = this.#renderer;
    const target: WebGLFramebuffer | null = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    const { width: right, height: top } = renderTarget.viewport;
    this.texture.resize(width, height);
    const final = textures.getGlSource(this.texture).texture;
    this.#resolve(target, right, top);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.#resolvedBuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#finalBuffer);
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, final, 0);
    gl.clearBufferfv(gl.COLOR, 0, TRANSPARENT);
    const { a, d, tx, ty } = toClip;
    const x0 = Math.round((-1 - tx) / a);
    const y0 = Math.round((-1 - ty) / d);
    const x1 = Math.round((1 - tx) / a);
    const y1 = Math.round((1 - ty) / d);
    gl.blitFramebuffer(0, 0, right, top, x0, y0, x1, y1, gl.COLOR_BUFFER_BIT, gl.LINEAR);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    this.#isBlurred = false;
  }

  /** Fills the mipmaps, once for each copy. It binds a program of its own. */
  blur(): void {
    this.#blurLevels ??= new BlurLevels(this.#renderer);
    if (!this.#isBlurred) this.#blurLevels.fill(this.texture, this.sampler(TRILINEAR));
    this.#isBlurred = true;
  }

  /** Pixi ties sampling to a texture, and one copy serves every shader, so a uniform's hints become a sampler of its own. */
  sampler({ filter, repeat }: Sampling): WebGLSampler {
    const { gl } = this.#renderer;
    const index = filter * 2 + Number(repeat === REPEAT);
    if (this.#samplers[index]) return this.#samplers[index];
    const sampler = gl.createSampler();
    const isNearest = filter % 2 === NEAREST;
    const plain = isNearest ? gl.NEAREST : gl.LINEAR;
    const withMipmaps = isNearest ? gl.NEAREST_MIPMAP_LINEAR : gl.LINEAR_MIPMAP_LINEAR;
    const wrap = repeat === REPEAT ? gl.REPEAT : gl.CLAMP_TO_EDGE;
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, plain);
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filter > LINEAR ? withMipmaps : plain);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, wrap);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, wrap);
    this.#samplers[index] = sampler;
    return sampler;
  }

  #resolve(target: WebGLFramebuffer | null, width: number, height: number): void {
    const { gl } = this.#renderer;
    const shape = this.#resolvedShape;
    const format = target ? gl.RGBA : this.#canvasFormat;
    // Pixi remembers which texture is bound, so that one is put back.
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
    gl.bindTexture(gl.TEXTURE_2D, this.#resolved);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#resolvedBuffer);
    if (shape[0] !== width || shape[1] !== height || shape[2] !== format) {
      shape.splice(0, 3, width, height, format);
      gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, format, gl.UNSIGNED_BYTE, null);
      gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#resolved, 0);
    }
    if (target) gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    else gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
    gl.bindTexture(gl.TEXTURE_2D, bound);
  }
}
