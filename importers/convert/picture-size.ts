import { imageMeta } from 'image-meta';
import type { Loader } from '../loader.ts';

/** A picture states its size near its start, though a JPEG may put thumbnails and colour profiles before it. */
const HEAD_BYTES = 2 ** 20;

/**
 * The width and height of a picture file in pixels, which layout needs where nothing loads the picture. A file that
 * does not state them gives `undefined`, and the view reports it when it fails to load.
 */
export function pictureSize(path: string, loader: Loader): number[] | undefined {
  try {
    const { width, height } = imageMeta(loader.project.files.read(path, HEAD_BYTES) ?? new Uint8Array());
    return width > 0 && height > 0 && Number.isFinite(width * height) ? [width, height] : undefined;
  } catch {
    return undefined;
  }
}
