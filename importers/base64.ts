/** `undefined` for text that is not base64. */
export function decodeBase64(text: string): Uint8Array | undefined {
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    return undefined;
  }
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function encodeBase64(bytes: Uint8Array): string {
  // A call takes only so many arguments.
  const run = 8192;
  let binary = '';
  for (let at = 0; at < bytes.length; at += run) binary += String.fromCharCode(...bytes.subarray(at, at + run));
  return btoa(binary);
}
