/** Emitters' settings, and what a game does to them before some of the frames. Each runs as both classes. */
export interface EmitterScript {
  settings: Record<string, number | boolean>;
  /** A frame, then a method of the node and its arguments. */
  calls: [frame: number, method: string, ...args: (string | number | boolean)[]][];
}

export const FRAMES = 90;
export const CLASSES = ['CPUParticles2D', 'GPUParticles2D'];

const ONE_SHOT = { emitting: false, one_shot: true, lifetime: 0.31 };
const emit = (frame: number, isOn = true): EmitterScript['calls'][number] => [frame, 'set', 'emitting', isOn];

export const SCRIPTS: Record<string, EmitterScript> = {
  'a one-shot': { settings: ONE_SHOT, calls: [emit(2), emit(48)] },
  'an explosion': { settings: { ...ONE_SHOT, explosiveness: 1 }, calls: [[2, 'restart']] },
  'a one-shot that the file starts': { settings: { ...ONE_SHOT, emitting: true }, calls: [] },
  'a restart in mid-run': { settings: ONE_SHOT, calls: [emit(2), [12, 'restart']] },
  'switching on in mid-run': { settings: ONE_SHOT, calls: [emit(2), emit(26)] },
  'a faster, preprocessed one-shot': { settings: { ...ONE_SHOT, speed_scale: 1.7, preprocess: 0.1 }, calls: [emit(2)] },
  'fixed steps': { settings: { ...ONE_SHOT, fixed_fps: 14 }, calls: [emit(2)] },
  'a fountain that is switched off': { settings: { lifetime: 0.31 }, calls: [emit(30, false)] },
  'a hidden one-shot': { settings: ONE_SHOT, calls: [emit(2), [5, 'hide'], [25, 'show']] },
  'a disabled one-shot': {
    settings: ONE_SHOT,
    calls: [emit(2), [5, 'set', 'process_mode', 4], [25, 'set', 'process_mode', 0]],
  },
};
