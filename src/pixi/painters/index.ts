import type { ViewExtra } from '../view-extra.ts';
import { ColorRectPainter, TextureRectPainter } from './controls.ts';
import { LinePainter } from './line.ts';
import { NinePatchPainter } from './nine-patch.ts';
import { PolygonPainter } from './polygon.ts';
import { AnimatedSpritePainter, SpritePainter } from './sprites.ts';

/** The painters that every view has. The others come with a feature. */
export const basicPainters: ViewExtra = {
  name: 'basic painters',
  painters: {
    Sprite2D: SpritePainter,
    AnimatedSprite2D: AnimatedSpritePainter,
    Polygon2D: PolygonPainter,
    Line2D: LinePainter,
    ColorRect: ColorRectPainter,
    TextureRect: TextureRectPainter,
    NinePatchRect: NinePatchPainter,
  },
};
