/** Godot's lossless and lossy textures are a plain WebP or PNG file behind a header. */
import { imageMeta } from 'image-meta';

export interface EncodedPicture {
  bytes: Uint8Array;
  /** As in `png`. */
  ending: string;
  size: number[];
}

/** Where the length of the full-size picture stands. Its bytes follow, and then any mipmaps. */
const PORTABLE_HEADER_BYTES = 20;
const IMPORTED_HEADER_BYTES = 52;

/** What a file's header says, or `undefined` if it is no picture. */
export function pictureHeader(bytes: Uint8Array): { ending: string; size: number[]; isTurned: boolean } | undefined {
  try {
    const { type = '', width, height, orientation = 1 } = imageMeta(bytes);
    const hasSize = width > 0 && height > 0 && Number.isFinite(width * height);
    return hasSize ? { ending: type, size: [width, height], isTurned: orientation > 1 } : undefined;
  } catch {
    return undefined;
  }
}

function unpack(packed: Uint8Array, at: number): EncodedPicture | undefined {
  if (packed.length < at + 4) return undefined;
  const length = new DataView(packed.buffer, packed.byteOffset).getUint32(at, true);
  const tagged = packed.subarray(at + 4, at + 4 + length);
  const hasTag = ['PNG ', 'WEBP'].includes(String.fromCharCode(...tagged.subarray(0, 4)));
  const bytes = tagged.subarray(hasTag ? 4 : 0);
  const header = tagged.length === length ? pictureHeader(bytes) : undefined;
  return header && ['png', 'webp'].includes(header.ending) ? { ...header, bytes } : undefined;
}

/** The picture in a PortableCompressedTexture2D's data. `undefined` if it is packed for the GPU. */
export function portablePicture(data: Uint8Array): EncodedPicture | undefined {
  return unpack(data, PORTABLE_HEADER_BYTES);
}

/** The same for a `.ctex` file, as Godot's importer writes it. */
export function importedPicture(file: Uint8Array): EncodedPicture | undefined {
  return unpack(file, IMPORTED_HEADER_BYTES);
}
