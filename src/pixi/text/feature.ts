import '../index.ts';
import { labels } from '../../controls/label.ts';
import type { ViewExtra } from '../view-extra.ts';
import { LabelPainter } from './label-painter.ts';
import { loadFonts } from './web-fonts.ts';

/** Labels, and the fonts of every control that has text. */
export const text: ViewExtra = { ...labels, painters: { Label: LabelPainter }, load: loadFonts };
