function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

function decode(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** The text of a file, without its byte order mark and with `\n` for every line ending, inside strings too. */
export function decodeText(bytes: Uint8Array): string {
  const text = decode(bytes);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/**
 * As `decodeText`, for a scene or a resource, whose strings may hold a carriage return of their own. Only the line
 * ending that its first line has is replaced: that one comes from an editor or from git.
 */
export function decodeResourceText(bytes: Uint8Array): string {
  const text = decode(bytes);
  const [ending] = /\r\n?|\n/.exec(text) ?? ['\n'];
  return ending === '\n' ? text : text.replaceAll(ending, '\n');
}
