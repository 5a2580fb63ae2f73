import '../index.ts';
import type { ViewExtra } from '../view-extra.ts';
import { BackBufferCopyPainter } from './back-buffer-copy.ts';
import { CanvasGroupPainter } from './canvas-group.ts';
import { Shadings } from './shadings.ts';

export const shaders: ViewExtra = {
  name: 'shaders',
  painters: { BackBufferCopy: BackBufferCopyPainter, CanvasGroup: CanvasGroupPainter },
  plugins: [Shadings],
};
