import '../index.ts';
import { richText as classes } from '../../controls/rich-text-label.ts';
import type { ViewExtra } from '../view-extra.ts';
import { RichTextPainter } from './rich-text-painter.ts';

export const richText: ViewExtra = { ...classes, painters: { RichTextLabel: RichTextPainter } };
