/** Godot keeps an embedded Ogg stream as bare packets, grouped as its pages had them. This wraps them again (RFC 3533). */
import type { StoredProperties } from '../resource.ts';
import { asArray, asBytes, asNumbers } from '../variant.ts';

const HEADER_BYTES = 27;
/** The most bytes in a segment, and the most segments on a page. A shorter segment ends its packet. */
const FULL = 255;
const Flag = { continues: 1, first: 2, last: 4 } as const;
const NO_POSITION = -1;
const CRC_POLYNOMIAL = 0x04c11db7;

const CRC_TABLE = /* @__PURE__ */ new Int32Array(256).map((_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ CRC_POLYNOMIAL : crc << 1;
  return crc;
});

interface OggPage {
  segments: Uint8Array[];
  continuesPacket: boolean;
  /** How many frames have been decoded by the end of the page. */
  position: number;
}

function segmentsOf(packet: Uint8Array): Uint8Array[] {
  const length = Math.floor(packet.length / FULL) + 1;
  return Array.from({ length }, (_, i) => packet.subarray(i * FULL, (i + 1) * FULL));
}

/** A packet that began on an earlier page counts with the one that ends it, so a group may need several pages. */
function pagesOf(packets: Uint8Array[], position: number): OggPage[] {
  const segments = packets.flatMap(segmentsOf);
  const pages: OggPage[] = [];
  for (let at = 0; at < segments.length; at += FULL) {
    pages.push({
      segments: segments.slice(at, at + FULL),
      continuesPacket: segments[at - 1]?.length === FULL,
      position: at + FULL < segments.length ? NO_POSITION : position,
    });
  }
  return pages;
}

function sizeOf({ segments }: OggPage): number {
  return segments.reduce((size, { length }) => size + 1 + length, HEADER_BYTES);
}

function writePage(out: Uint8Array, { segments, position }: OggPage, number: number, flags: number): void {
  const view = new DataView(out.buffer, out.byteOffset, out.length);
  out.set(new TextEncoder().encode('OggS'));
  view.setUint8(5, flags);
  view.setBigInt64(6, BigInt(position), true);
  view.setUint32(18, number, true);
  view.setUint8(26, segments.length);
  let at = HEADER_BYTES + segments.length;
  for (const [i, segment] of segments.entries()) {
    out[HEADER_BYTES + i] = segment.length;
    out.set(segment, at);
    at += segment.length;
  }
  const crc = out.reduce((sum, byte) => (sum << 8) ^ CRC_TABLE[(sum >>> 24) ^ byte], 0);
  view.setInt32(22, crc, true);
}

/** The file for an OggPacketSequence, or `undefined` if it is damaged. */
export function oggFile(sequence: StoredProperties): Uint8Array | undefined {
  const groups = asArray(sequence.get('packet_data')) ?? [];
  const positions = asNumbers(sequence.get('granule_positions')) ?? [];
  if (groups.length === 0 || positions.length !== groups.length || !positions.every(Number.isInteger)) return undefined;
  const pages = groups.flatMap((group, i) =>
    pagesOf(asArray(group)?.flatMap((packet) => asBytes(packet) ?? []) ?? [], positions[i]),
  );
  const file = new Uint8Array(pages.reduce((size, page) => size + sizeOf(page), 0));
  let at = 0;
  for (const [number, page] of pages.entries()) {
    const ends = (number === 0 ? Flag.first : 0) | (number === pages.length - 1 ? Flag.last : 0);
    const size = sizeOf(page);
    writePage(file.subarray(at, at + size), page, number, ends | (page.continuesPacket ? Flag.continues : 0));
    at += size;
  }
  return file;
}
