/** Which text a font is measured for. Every advance is kept, but kerning every pair of a large font would be too much. */
import type { ClipJson } from '../../src/format/clip-schema.ts';
import type { NodeJson } from '../../src/format/schema.ts';
import { needsShaping, splitClusters } from '../../src/text/clusters.ts';

export interface Repertoire {
  /** The characters whose pairs are kerned. */
  characters: string[];
  /** Words whose letters join, which are measured whole. */
  words: string[];
}

const BLOCK_SIZE = 128;
/** ASCII and Latin-1. */
const COMMON_BLOCKS = [0, 1];
const COMMON_PUNCTUATION = '–—‘’‚“”„•…€';
/** The alphabets lie below this code point. What lies above is hardly ever kerned. */
const END_OF_ALPHABETS = 0x2000;
const MOST_BLOCKS = 5;
const MOST_WORDS = 10_000;

/** What the scene's nodes say, at rest and in its clips. */
export function textsOf(nodes: NodeJson[], clips: Iterable<ClipJson>): string[] {
  const keyed = [...clips].flatMap(({ tracks }) =>
    tracks.flatMap((track) => (track.type === 'value' && track.path.endsWith(':text') ? track.values : [])),
  );
  const values = [...nodes.map(({ properties }) => properties?.text), ...keyed];
  return [...new Set(values.filter((value) => typeof value === 'string'))];
}

/** Takes in the whole alphabet of each character, since a game may well write other words in the same language. */
export function repertoireOf(texts: string[]): Repertoire {
  const clusters = [...new Set(texts.flatMap(splitClusters))];
  const letters = clusters.filter((cluster) => !needsShaping(cluster) && cluster.charCodeAt(0) < END_OF_ALPHABETS);
  const blocks = new Set([...COMMON_BLOCKS, ...letters.map((text) => Math.floor(text.charCodeAt(0) / BLOCK_SIZE))]);
  const characters = [...blocks]
    .slice(0, MOST_BLOCKS)
    .sort((a, b) => a - b)
    .flatMap((block) => Array.from({ length: BLOCK_SIZE }, (_, i) => String.fromCharCode(block * BLOCK_SIZE + i)))
    .filter((character) => /[\p{L}\p{N}\p{P}\p{S} ]/u.test(character) && !needsShaping(character));
  return {
    characters: [...characters, ...COMMON_PUNCTUATION],
    words: clusters.filter(needsShaping).slice(0, MOST_WORDS),
  };
}
