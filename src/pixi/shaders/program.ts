import { GlProgram, Shader, type Texture, type TextureSource, type WebGLRenderer } from 'pixi.js';

/** Why the GPU refused a program. File 0 is our own code, and the others count the shader's `files` from 1. */
export interface Refusal {
  reason: string;
  file: number;
  line: number;
}

/** Pixi only logs a compiler's messages, and renumbers their lines, so each half is tried here first. */
function tryCompiling(gl: WebGL2RenderingContext, type: GLenum, source: string): Refusal | undefined {
  const shader = gl.createShader(type) as WebGLShader;
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  const log = gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? undefined : (gl.getShaderInfoLog(shader) ?? '');
  gl.deleteShader(shader);
  if (log === undefined) return undefined;
  const [, file = 0, line = 0, reason = log] = /ERROR: (\d+):(\d+): (.*)/.exec(log) ?? [];
  return { reason: reason.replaceAll(/\bm_/g, ''), file: Number(file), line: Number(line) };
}

/**
 * A linked program of one WebGL context. Pixi binds it, so that its own record of the state stays true, but its
 * uniforms are set here: Pixi's way has fewer types than Godot's shaders do.
 */
export class ShaderProgram {
  readonly renderer: WebGLRenderer;
  readonly glProgram: GlProgram;
  readonly refusal: Refusal | undefined;
  readonly #shader: Shader;
  readonly #handle: WebGLProgram | undefined;
  readonly #locations = new Map<string, WebGLUniformLocation | null>();
  /** The texture unit of each sampler that the program reads. */
  readonly #units = new Map<string, number>();
  /** By unit, the textures that have been set and not yet bound. */
  readonly #textures: (Texture | TextureSource | undefined)[] = [];

  constructor(renderer: WebGLRenderer, vertex: string, fragment: string) {
    const { gl } = renderer;
    this.renderer = renderer;
    this.glProgram = GlProgram.from({ name: 'animtree', vertex, fragment });
    this.#shader = new Shader({ glProgram: this.glProgram, resources: {} });
    this.refusal = tryCompiling(gl, gl.VERTEX_SHADER, vertex) ?? tryCompiling(gl, gl.FRAGMENT_SHADER, fragment);
    if (this.refusal) return;
    const handle = renderer.shader._getProgramData(this.glProgram).program;
    if (gl.getProgramParameter(handle, gl.LINK_STATUS)) this.#handle = handle;
    else this.refusal = { reason: gl.getProgramInfoLog(handle)?.trim() ?? '', file: 0, line: 0 };
  }

  bind(): void {
    this.renderer.shader.bind(this.#shader, true);
  }

  /** `null` for a uniform that the compiler found no use for. */
  location(name: string): WebGLUniformLocation | null {
    let location = this.#locations.get(name);
    if (location === undefined) {
      location = this.#handle ? this.renderer.gl.getUniformLocation(this.#handle, name) : null;
      this.#locations.set(name, location);
    }
    return location;
  }

  /** The program must be bound. Gives the texture's unit, or -1 if the program does not read that sampler. */
  setTexture(name: string, texture: Texture | TextureSource): number {
    const location = this.location(name);
    if (!location) return -1;
    let unit = this.#units.get(name);
    if (unit === undefined) {
      unit = this.#units.size;
      this.#units.set(name, unit);
      this.renderer.gl.uniform1i(location, unit);
    }
    this.#textures[unit] = texture;
    return unit;
  }

  /** Comes last before a draw, because making or restyling a texture takes over whichever unit is active. */
  bindTextures(): void {
    const textures = this.#textures;
    for (let unit = 0; unit < textures.length; unit++) {
      const texture = textures[unit];
      if (texture) this.renderer.texture.bind(texture, unit);
    }
    textures.fill(undefined);
  }
}
