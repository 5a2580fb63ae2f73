/**
 * Pixi keeps a vertex's colour in four bytes. This batcher keeps four floats, for the drawings that need them: those
 * with vertex colours, and those brighter than white. As in Godot, colour is clamped before it meets alpha.
 * A negative red asks for a stencil, whose alpha is its own alone: what fades the view must not fade its stencils too.
 */
import {
  Batcher,
  type BatcherOptions,
  Buffer,
  BufferUsage,
  compileHighShaderGlProgram,
  compileHighShaderGpuProgram,
  ExtensionType,
  Geometry,
  generateTextureBatchBit,
  generateTextureBatchBitGl,
  getBatchSamplersUniformGroup,
  roundPixelsBit,
  roundPixelsBitGl,
  Shader,
} from 'pixi.js';
import { type BatchElement, BRIGHT_BATCHER } from './batch-element.ts';

const WORDS_PER_VERTEX = 9;

const gainBitGl = {
  name: 'gain-bit',
  vertex: { header: 'in vec4 aColor;\nout vec4 vGain;', main: 'vGain = aColor;' },
  fragment: {
    header: 'in vec4 vGain;',
    end: `
      vec4 straight = clamp(vec4(outColor.rgb / max(outColor.a, 0.0001), outColor.a) * vGain, 0.0, 1.0);
      finalColor = vec4(straight.rgb * straight.a, straight.a) * (vGain.r < 0.0 ? vec4(1.0) : vColor);`,
  },
};

const gainBitGpu = {
  name: 'gain-bit',
  vertex: { header: '@in aColor: vec4<f32>;\n@out vGain: vec4<f32>;', main: 'vGain = aColor;' },
  fragment: {
    header: '@in vGain: vec4<f32>;',
    end: `
      let straight = saturate(vec4<f32>(outColor.rgb / max(outColor.a, 0.0001), outColor.a) * vGain);
      finalColor = vec4<f32>(straight.rgb * straight.a, straight.a) * select(vColor, vec4<f32>(1.0), vGain.r < 0.0);`,
  },
};

const shaders = new Map<number, Shader>();

function shaderFor(maxTextures: number): Shader {
  const name = BRIGHT_BATCHER;
  const shader =
    shaders.get(maxTextures) ??
    new Shader({
      glProgram: compileHighShaderGlProgram({
        name,
        bits: [generateTextureBatchBitGl(maxTextures), gainBitGl, roundPixelsBitGl],
      }),
      gpuProgram: compileHighShaderGpuProgram({
        name,
        bits: [generateTextureBatchBit(maxTextures), gainBitGpu, roundPixelsBit],
      }),
      resources: { batchSamplers: getBatchSamplersUniformGroup(maxTextures) },
    });
  shaders.set(maxTextures, shader);
  return shader;
}

/**
 * The attributes are named as the default batcher's are. Before 8.23, WebGPU remembers the name of the first attribute
 * of one batcher, and looks for it in every other.
 */
function createGeometry(): Geometry {
  const createBuffer = (data: Float32Array | Uint32Array, usage: BufferUsage): Buffer =>
    new Buffer({ data, usage: usage | BufferUsage.COPY_DST, shrinkToFit: false });
  const shared = { buffer: createBuffer(new Float32Array(1), BufferUsage.VERTEX), stride: WORDS_PER_VERTEX * 4 };
  return new Geometry({
    attributes: {
      aPosition: { ...shared, format: 'float32x2', offset: 0 },
      aUV: { ...shared, format: 'float32x2', offset: 8 },
      aColor: { ...shared, format: 'float32x4', offset: 16 },
      aTextureIdAndRound: { ...shared, format: 'uint16x2', offset: 32 },
    },
    indexBuffer: createBuffer(new Uint32Array(1), BufferUsage.INDEX),
  });
}

export class BrightBatcher extends Batcher {
  static readonly extension = { type: [ExtensionType.Batcher], name: BRIGHT_BATCHER };

  readonly name: string = BRIGHT_BATCHER;
  readonly geometry: Geometry = createGeometry();
  readonly shader: Shader;
  protected readonly vertexSize: number = WORDS_PER_VERTEX;

  /** Older versions of Pixi give no options, and work out `maxTextures` themselves. */
  constructor(options: BatcherOptions) {
    super(options);
    this.shader = shaderFor(this.maxTextures);
  }

  packAttributes(
    element: BatchElement,
    floats: Float32Array,
    words: Uint32Array,
    start: number,
    texture: number,
  ): void {
    const { a, b, c, d, tx, ty } = element.transform;
    const { groupColorAlpha, triangles } = element.drawing;
    const { positions } = element;
    const { uvs, colors, color } = triangles;
    for (let i = 0, at = start; i < element.attributeSize; i++, at += WORDS_PER_VERTEX) {
      const x = positions[i * 2];
      const y = positions[i * 2 + 1];
      floats[at] = a * x + c * y + tx;
      floats[at + 1] = b * x + d * y + ty;
      floats[at + 2] = uvs[i * 2];
      floats[at + 3] = uvs[i * 2 + 1];
      for (let channel = 0; channel < 4; channel++) {
        const inherited = element.isStencil ? 1 : ((groupColorAlpha >>> (channel * 8)) & 255) / 255;
        const own = colors ? colors[i * 4 + channel] : 1;
        floats[at + 4 + channel] = Math.max(inherited * element.gain[channel] * color[channel] * own, 0);
      }
      if (element.isStencil) floats[at + 4] = -1;
      words[at + 8] = (texture << 16) | element.roundPixels;
    }
  }

  /** No element of ours is a quad. */
  packQuadAttributes(): void {}
}
