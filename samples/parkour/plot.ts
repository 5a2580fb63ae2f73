import type { RootMotionSampler } from 'animtree';
import { byId } from '../shared/dom.ts';

type Point = [seconds: number, metres: number];

const [LEFT, RIGHT, TOP, BOTTOM] = [18, 356, 8, 112];
const SAMPLES = 60;

function svg(tag: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.textContent = text;
  return made;
}

/** One line for each clip, end to end in time. With `isJoined`, each is moved as the body is when the clip starts. */
function linesOf(motion: RootMotionSampler, clips: readonly string[], axis: number, isJoined: boolean): Point[][] {
  let [start, offset] = [0, 0];
  return clips.map((clip, i) => {
    const seconds = motion.cycleSeconds(clip);
    if (isJoined && i > 0) offset += motion.gap(clips[i - 1], clip).position[axis];
    const times = Array.from({ length: SAMPLES + 1 }, (_, sample) => (seconds * sample) / SAMPLES);
    const line = times.map((time): Point => [start + time, offset + motion.rootAt(clip, time).position[axis]]);
    start += seconds;
    return line;
  });
}

/** Draws one axis of some clips' root curves, before and after editing. */
export function plot(
  id: string,
  clips: readonly string[],
  axis: number,
  authored: RootMotionSampler,
  edited: RootMotionSampler,
): void {
  const [before, after] = [linesOf(authored, clips, axis, false), linesOf(edited, clips, axis, true)];
  const [seconds, metres] = [0, 1].map((lane) => Math.max(...[...before, ...after].flat().map((point) => point[lane])));
  const x = (time: number): number => LEFT + ((RIGHT - LEFT) * time) / seconds;
  const y = (value: number): number => BOTTOM - ((BOTTOM - TOP) * value) / Math.ceil(metres);
  const line = (kind: string, points: Point[]): SVGElement =>
    svg('polyline', { class: kind, points: points.map(([time, value]) => `${x(time)},${y(value)}`).join(' ') });
  const rules = Array.from({ length: Math.ceil(metres) + 1 }, (_, value) => [
    line('rule', [
      [0, value],
      [seconds, value],
    ]),
    svg('text', { x: 2, y: y(value) + 4 }, `${value}`),
  ]);
  byId(id).replaceChildren(
    ...rules.flat(),
    ...before.map(([[start]], i) => svg('text', { x: x(start), y: BOTTOM + 14 }, clips[i])),
    ...before.map((points) => line('authored', points)),
    ...after.map((points) => line('edited', points)),
  );
}
