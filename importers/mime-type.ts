import { endingOf } from './paths.ts';

const MIME_TYPES = new Map([
  ...['png', 'jpeg', 'webp', 'bmp', 'gif', 'avif'].map((ending) => [ending, `image/${ending}`] as const),
  ['jpg', 'image/jpeg'],
  ['svg', 'image/svg+xml'],
  ['wav', 'audio/wav'],
  ['ogg', 'audio/ogg'],
  ['mp3', 'audio/mpeg'],
  ...['ttf', 'otf', 'woff', 'woff2'].map((ending) => [ending, `font/${ending}`] as const),
  ['html', 'text/html; charset=utf-8'],
  ['js', 'text/javascript'],
  ['css', 'text/css'],
  ['json', 'application/json'],
]);

export function mimeType(path: string): string {
  return MIME_TYPES.get(endingOf(path)) ?? 'text/plain';
}
