/** The JSON path `$.clips["res://a.tres"].tracks[0]` for those keys. */
export function jsonPath(...keys: unknown[]): string {
  return `$${keys.map((key) => (/^[a-z]\w*$/i.test(`${key}`) ? `.${key}` : `[${JSON.stringify(key)}]`)).join('')}`;
}
