/**
 * A character map of format 4 ends with an entry for U+FFFF, which should name glyph 0. Many pixel fonts, those made
 * with FontStruct among them, name a glyph past their last. Godot does not mind, but browsers refuse the whole font.
 */

const SIGNATURES = [0x00010000, 0x4f54544f, 0x74727565];
const SEGMENTED_FORMAT = 4;
const LAST_CHARACTER = 0xffff;
/** Added to the last character in 16 bits, this gives glyph 0. */
const DELTA_TO_NO_GLYPH = 1;

function tableOffset(font: DataView, tag: string): number | undefined {
  for (let i = 0; i < font.getUint16(4); i++) {
    const record = 12 + i * 16;
    if ([...tag].every((letter, j) => font.getUint8(record + j) === letter.charCodeAt(0)))
      return font.getUint32(record + 8);
  }
  return undefined;
}

/** Where each map that has the fault stores the distance from its last character to that character's glyph. */
function faultyDeltas(font: DataView): number[] {
  const [cmap, maxp] = ['cmap', 'maxp'].map((tag) => tableOffset(font, tag));
  if (cmap === undefined || maxp === undefined) return [];
  const glyphCount = font.getUint16(maxp + 4);
  const maps = Array.from({ length: font.getUint16(cmap + 2) }, (_, i) => cmap + font.getUint32(cmap + 8 + i * 8));
  return maps.flatMap((map) => {
    if (font.getUint16(map) !== SEGMENTED_FORMAT) return [];
    // Four lists of this many bytes follow the header: the ranges' ends, their starts, their deltas and their offsets.
    const listSize = font.getUint16(map + 6);
    const [start, delta] = [map + 14 + 2 * listSize, map + 14 + 3 * listSize];
    const glyph = (LAST_CHARACTER + font.getUint16(delta)) & 0xffff;
    return font.getUint16(start) === LAST_CHARACTER && glyph >= glyphCount ? [delta] : [];
  });
}

/** A mended copy of a TrueType or OpenType file with that fault. Browsers do not check the checksums, which stay. */
export function withMendedCharacterMap(bytes: Uint8Array): Uint8Array | undefined {
  const font = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const deltas = SIGNATURES.includes(font.getUint32(0)) ? faultyDeltas(font) : [];
  if (deltas.length === 0) return undefined;
  const mended = new Uint8Array(bytes);
  for (const at of deltas) mended.set([0, DELTA_TO_NO_GLYPH], at);
  return mended;
}
