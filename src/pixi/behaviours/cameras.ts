import '../index.ts';
import { cameras } from '../../behaviours/camera.ts';
import type { ViewExtra } from '../view-extra.ts';

export const windowCameras: ViewExtra = { ...cameras, needsWindow: true };
