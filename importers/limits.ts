import { MOST_CELLS, MOST_LAYERS } from '../src/tiles/packed-cells.ts';

const MEBIBYTE = 2 ** 20;

/** Input past one of these is refused at once. Each is far above what real projects hold. */
export const LIMITS = {
  /** The size of one file. */
  fileBytes: 256 * MEBIBYTE,
  /** The size of one compressed file, once decompressed. */
  decompressedBytes: 256 * MEBIBYTE,
  /** The keys that one compressed clip, or one glTF model, unpacks to. */
  unpackedKeys: 4_000_000,
  /** The pixels of a picture whose import options have to be applied to them. */
  pixels: 8192 * 8192,
  /** The length of a clip that is sampled from a glTF model. */
  bakedSeconds: 3600,
  /** Values within values, graph nodes within graph nodes, scenes within scenes, and nodes within nodes. */
  nesting: 100,
  /** The nodes of one scene, with all its instances expanded. */
  nodes: 200_000,
  /** The nodes of one asset's graphs, where a shared one counts at each use. */
  graphNodes: 50_000,
  /** The cells of one layer of a tile map. */
  cells: MOST_CELLS,
  /** The layers of one TileMap, those of each kind in one tile set, and the frames of one tile. */
  tileLayers: MOST_LAYERS,
  /** The size of one font. */
  fontBytes: 64 * MEBIBYTE,
  /** The characters of one bitmap font that have kerning. */
  kernedCharacters: 1024,
  /** The width and the height of a bitmap font's picture, where its channels have to be taken apart. */
  fontPictureSide: 4096,
  /**
   * The numbers of one asset, and those of the files that it is made from. Eight characters of text count as one, and
   * other values by the memory that they take, so that any conversion fits in a heap of 1 GB.
   */
  values: 32_000_000,
  /** The characters of one shader, with those of its includes. */
  shaderCharacters: 1_000_000,
  /** The files that one shader includes, directly or not. */
  shaderIncludes: 100,
  /** The tokens that the preprocessor handles for one shader, where a macro counts at each use. */
  shaderTokens: 1_000_000,
  /** Blocks, brackets and operators within one another in a shader. */
  shaderNesting: 500,
  /** The elements of a uniform or a varying that is an array. */
  shaderArray: 4096,
  /** The functions of one name in a shader. */
  shaderOverloads: 100,
  /** The width or the height of a noise or curve texture. */
  bakedSide: 4096,
} as const;
