/** The tags for what flows with the text as a box: pictures, rules and tables. */
import { clamp } from '../../values/approx.ts';
import type { Resource } from '../../values/value.ts';
import { TEXT_LIMITS } from '../limits.ts';
import { parseColor } from './color.ts';
import type { BoxAlignment, BoxLength, InlinePicture, InlineTable, TableCell } from './document.ts';
import { type Tag, toNumber } from './tag.ts';

const TARGETS = new Map<string, BoxAlignment['target']>([
  ['t', 'top'],
  ['c', 'center'],
  ['l', 'baseline'],
  ['b', 'bottom'],
]);
const ANCHORS = { top: 0, center: 0.5, baseline: 1, bottom: 1 };

/** The first word is the point of the box, and the second that of the line. One word is both. */
function boxAlignment(words: readonly string[], fallback: BoxAlignment['target']): BoxAlignment {
  const [own = fallback, target = own] = words.map((word) => TARGETS.get(word === 'baseline' ? 'l' : word[0]));
  return { anchor: ANCHORS[own], target };
}

function boxLength(text = ''): BoxLength {
  return { amount: Math.max(Math.trunc(toNumber(text)), 0), isPercent: text.endsWith('%') };
}

export function pictureOf(tag: Tag, texture: Resource): InlinePicture {
  // The tag's own value is a size or an alignment.
  const value = tag.option('img');
  const [width, height] = value?.split('x') ?? [tag.option('width'), tag.option('height')];
  const region = tag.numbers('region');
  return {
    texture,
    size: [boxLength(width), boxLength(height)],
    region: region?.length === 4 && region[2] > 0 && region[3] > 0 ? region : undefined,
    color: tag.color('color') ?? [1, 1, 1, 1],
    alignment: boxAlignment((value ?? tag.option('align') ?? '').split(','), 'center'),
  };
}

export function ruleOf(tag: Tag): InlinePicture {
  const size = [boxLength(tag.option('width') ?? '90%'), boxLength(tag.option('height') ?? '2')];
  return { size, color: tag.color('color'), alignment: boxAlignment([], 'center') };
}

export function tableOf({ value = '' }: Tag): InlineTable {
  const [columns, ...words] = value.split(',').map((word) => word.trim());
  const columnCount = clamp(Math.trunc(toNumber(columns)), 1, TEXT_LIMITS.tableColumns);
  return { columnCount, alignment: boxAlignment(words, 'top'), cells: [] };
}

export function cellOf(tag: Tag): TableCell {
  const expand = tag.number('cell', 'expand');
  const padding = tag.numbers('padding');
  const [odd, even = odd] = (tag.option('bg') ?? '').split(',').map((name) => parseColor(name));
  return {
    paragraphs: [],
    expand: expand === undefined ? undefined : Math.max(Math.trunc(expand), 1),
    shrinks: (tag.option('shrink') ?? 'true') === 'true',
    backgrounds: [odd, even],
    border: tag.color('border'),
    padding: padding?.length === 4 ? padding : [0, 0, 0, 0],
  };
}
