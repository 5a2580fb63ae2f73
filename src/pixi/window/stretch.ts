import { projectSize } from '../../behaviours/viewport.ts';
import { EPSILON } from '../../values/approx.ts';
import type { Value } from '../../values/value.ts';

/** How a project's window lies in the room that there is. Each is an x and a y. */
export interface Fit {
  /** The size that the scene sees. */
  readonly size: readonly number[];
  /** The size that it is stretched to, and where that starts. */
  readonly shown: readonly number[];
  readonly margin: readonly number[];
}

/** By axis, the aspects that let the scene see more along it, where the others would leave bars. */
const GROWING_ASPECTS = [
  ['expand', 'keep_height'],
  ['expand', 'keep_width'],
];

/** Applies a project's stretch settings. */
export function fitWindow(settings: ReadonlyMap<string, Value>, room: readonly number[]): Fit {
  const setting = (name: string): Value | undefined => settings.get(`display/window/stretch/${name}`);
  const [mode, aspect, isWhole] = [setting('mode'), `${setting('aspect')}`, setting('scale_mode') === 'integer'];
  const whole = (scale: number): number => (isWhole ? Math.max(Math.floor(scale), 1) : scale);
  const factor = whole(Number(setting('scale')) || 1);
  if (mode !== 'canvas_items' && mode !== 'viewport')
    return { size: room.map((side) => side / factor), shown: room, margin: [0, 0] };
  const base = projectSize(settings);
  const scale = Math.min(room[0] / base[0], room[1] / base[1]);
  const grows = GROWING_ASPECTS.map((aspects) => aspects.includes(aspect));
  const size = base.map((side, axis) => (grows[axis] ? Math.floor(room[axis] / scale + EPSILON) : side));
  const most = room.map((side, axis) =>
    grows[axis] || aspect === 'ignore' ? side : Math.floor(base[axis] * scale + EPSILON),
  );
  const shown = isWhole ? size.map((side) => side * whole(Math.min(most[0] / size[0], most[1] / size[1]))) : most;
  return {
    size: size.map((side) => (mode === 'viewport' ? Math.floor(side / factor) : side / factor)),
    shown,
    margin: shown.map((side, axis) => Math.max(Math.round((room[axis] - side) / 2), 0)),
  };
}
