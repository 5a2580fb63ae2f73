/** BBCode names pictures and fonts by path, so no property refers to them. */
import type { ValueJson } from '../../src/format/value-schema.ts';
import { parseBbcode } from '../../src/text/bbcode/parse.ts';
import { BBCODE_FILES } from '../../src/text/font.ts';
import { TEXT_LIMITS } from '../../src/text/limits.ts';
import type { Context } from '../convert/context.ts';
import { RES } from '../paths.ts';

/** Has them converted, and lists them by the path as it is written. The runtime reports any other trouble with a text. */
export function addBbcodeFiles(texts: readonly string[], context: Context): void {
  const files = new Map<string, ValueJson>();
  const find = (path: string, type: string): undefined => {
    if (!path || files.has(path)) return;
    const full = /^\w+:\/\//.test(path) ? path : RES + path;
    const target = context.loader.targetOfPath(full, type, context.source);
    if (target.path) files.set(path, { resource: context.keepTarget(target) });
    else context.loader.warnMissing(target);
  };
  for (const text of texts) parseBbcode(text.slice(0, TEXT_LIMITS.length), { find, warn() {} });
  if (files.size > 0)
    context.addResource(BBCODE_FILES, () => ({ type: 'Resource', properties: Object.fromEntries(files) }));
}
