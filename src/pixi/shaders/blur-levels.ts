/** The mipmaps of Godot's screen texture are blurred, not just averaged, and shaders rely on that for a cheap blur. */
import type { TextureSource, WebGLRenderer } from 'pixi.js';
import { FULL_TARGET_VERTEX, fillTarget } from './full-target.ts';
import { ShaderProgram } from './program.ts';

/** Godot makes no level whose longer side has fewer pixels than this. */
const SMALLEST_SIDE = 32;

/** A tent of three by three samples. At this spacing, in pixels of the finer level, it spreads as far as Godot's blur. */
const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D uLevels;
uniform int uFiner;
in vec2 vUv;
out vec4 finalColor;
void main() {
  vec2 spacing = 1.75 / vec2(textureSize(uLevels, uFiner));
  finalColor = vec4(0.0);
  for (int i = 0; i < 9; i++) {
    vec2 side = vec2(i % 3 - 1, i / 3 - 1);
    vec2 share = 0.5 - 0.25 * abs(side);
    finalColor += share.x * share.y * textureLod(uLevels, vUv + side * spacing, float(uFiner));
  }
}`;

export class BlurLevels {
  readonly #program: ShaderProgram;
  /** WebGL cannot draw into one level of a texture while it reads another, so each is drawn here and then copied. */
  readonly #scratch: WebGLRenderbuffer;
  readonly #buffer: WebGLFramebuffer;
  /** The size of the texture when its levels were last given memory. */
  #width = 0;
  #height = 0;

  constructor(renderer: WebGLRenderer) {
    this.#program = new ShaderProgram(renderer, FULL_TARGET_VERTEX, FRAGMENT);
    this.#scratch = renderer.gl.createRenderbuffer();
    this.#buffer = renderer.gl.createFramebuffer();
  }

  /** Fills each level of the texture from the one before. `sampler` must filter linearly, with mipmaps. */
  fill(texture: TextureSource, sampler: WebGLSampler): void {
    const program = this.#program;
    const { renderer } = program;
    const { gl } = renderer;
    const { pixelWidth: width, pixelHeight: height } = texture;
    const last = Math.max(Math.floor(Math.log2(Math.max(width, height) / SMALLEST_SIDE)), 0);
    program.bind();
    const unit = program.setTexture('uLevels', texture);
    program.bindTextures();
    // Pixi remembers these three, so they are put back afterwards.
    const activeUnit: GLenum = gl.getParameter(gl.ACTIVE_TEXTURE);
    const target: WebGLFramebuffer | null = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    const viewport: Int32Array = gl.getParameter(gl.VIEWPORT);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#buffer);
    gl.bindSampler(unit, sampler);
    if (width !== this.#width || height !== this.#height) this.#allocate(width, height, last);
    for (let level = 1; level <= last; level++) {
      const across = Math.max(width >> level, 1);
      const down = Math.max(height >> level, 1);
      gl.uniform1i(program.location('uFiner'), level - 1);
      gl.viewport(0, 0, across, down);
      fillTarget(program);
      gl.copyTexSubImage2D(gl.TEXTURE_2D, level, 0, 0, 0, 0, across, down);
    }
    gl.bindSampler(unit, null);
    gl.activeTexture(activeUnit);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
  }

  /** The texture and the framebuffer must be bound. */
  #allocate(width: number, height: number, lastLevel: number): void {
    const { gl } = this.#program.renderer;
    this.#width = width;
    this.#height = height;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, lastLevel);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.#scratch);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, Math.ceil(width / 2), Math.ceil(height / 2));
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, this.#scratch);
  }
}
