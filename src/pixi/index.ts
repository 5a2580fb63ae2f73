import { extensions } from 'pixi.js';
import { assetParser } from './loader.ts';
import { BrightBatcher } from './render/bright-batcher.ts';
import { DrawingPipe } from './render/pipe.ts';

export { globalShaderParameterSet } from '../shaders/globals.ts';
export type { CanvasItem } from './canvas-item.ts';
export type { LoadOptions } from './loader.ts';
export { loadMedia, type MediaOptions, textureResource, unloadMedia } from './media.ts';
export type { NodeItem } from './node-item.ts';
export { Painter } from './painter.ts';
export type { Part, PartOptions } from './part.ts';
export type { Picture } from './picture.ts';
export type { Drawing } from './render/drawing.ts';
export type { Triangles } from './render/triangles.ts';
export { SceneView, type SceneViewOptions } from './scene-view.ts';
export type { AudioOutput, LoadedSound, PlayOptions, Voice } from './sound/output.ts';
export { WebAudioOutput, webAudio } from './sound/web-audio.ts';
export type { ViewExtra } from './view-extra.ts';

extensions.add(assetParser, DrawingPipe, BrightBatcher);
