import { linkKernel } from '../../mixer/kernel-pose.ts';
import * as graphs from './graphs.ts';
import type { Loaders } from './loader.ts';
import * as mixers from './mixers.ts';

export const ALL_LOADERS: Required<Loaders> = /* @__PURE__ */ Object.assign({ Kernel: linkKernel }, mixers, graphs);
