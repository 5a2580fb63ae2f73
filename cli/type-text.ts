/** The text of TypeScript types. */
export type DeclaredMember = [key: string, type: string];

/** Names from the file appear only as string literals. */
export function literal(text: string): string {
  return JSON.stringify(text).replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`);
}

export function union(types: string[]): string {
  return [...new Set(types)].join(' | ') || 'never';
}

export function object(members: DeclaredMember[]): string {
  const lines = [...new Map(members)].map(([key, type]) => `  ${key}: ${type.replaceAll('\n', '\n  ')};\n`);
  return lines.length > 0 ? `{\n${lines.join('')}}` : 'object';
}
