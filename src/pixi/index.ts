import { extensions } from 'pixi.js';
import { assetParser } from './loader.ts';
import { BrightBatcher } from './render/bright-batcher.ts';
import { DrawingPipe } from './render/pipe.ts';

export type { LoadOptions } from './loader.ts';
export { loadMedia, type MediaOptions, unloadMedia } from './media.ts';
export { SceneView, type SceneViewOptions } from './scene-view.ts';
export type { AudioOutput, LoadedSound, PlayOptions, Voice } from './sound/output.ts';
export { WebAudioOutput, webAudio } from './sound/web-audio.ts';

extensions.add(assetParser, DrawingPipe, BrightBatcher);
