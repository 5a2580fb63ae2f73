import type { NodeData } from '../../nodes/node-data.ts';
import type { Drawing } from '../render/node-container.ts';
import { ColorRectPainter, NinePatchPainter, TextureRectPainter } from './controls.ts';
import { LinePainter } from './line.ts';
import type { Painter, Studio } from './painter.ts';
import { PolygonPainter } from './polygon.ts';
import { AnimatedSpritePainter, SpritePainter } from './sprites.ts';

/** The painter for each class that is drawn as triangles. */
export const PAINTERS: ReadonlyMap<string, new (studio: Studio, node: NodeData, drawing: Drawing) => Painter> = new Map(
  Object.entries({
    Sprite2D: SpritePainter,
    AnimatedSprite2D: AnimatedSpritePainter,
    Polygon2D: PolygonPainter,
    Line2D: LinePainter,
    ColorRect: ColorRectPainter,
    TextureRect: TextureRectPainter,
    NinePatchRect: NinePatchPainter,
  }),
);
