/** A state machine, drawn where the editor has it. */
import type { AnimationTree } from '../../../src/index.ts';
import { isEnd, type MachineOutline, type TransitionOutline } from '../../outline/graph.ts';
import { describeTransition } from '../../outline/words.ts';
import { boxAround, PreviewCamera } from './camera.ts';
import { html, type PagePart, setAttributes, svg, textWidth } from './dom.ts';

interface StateBox {
  name: string;
  x: number;
  y: number;
  width: number;
}

const HEIGHT = 32;
/** Transitions run beside the line between two states, so that one each way leaves room for the other. */
const SIDESTEP = 6;
const FONT = '600 14px system-ui, sans-serif';

/** By scene and playback, the camera of each machine's last drawing, so that a reload leaves the view where it was. */
const cameras = new Map<string, PreviewCamera>();

/** A line from edge to edge, with an arrowhead at its middle. */
function drawTransition(
  transition: TransitionOutline,
  from: StateBox,
  to: StateBox,
): { group: SVGGElement; fade: SVGLineElement } {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const toEdge = ({ width }: StateBox): number =>
    Math.min(width / 2 / Math.abs(Math.cos(angle)), HEIGHT / 2 / Math.abs(Math.sin(angle)));
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [x1, x2] = [toEdge(from), length - toEdge(to)];
  const fade = svg('line', { class: 'fade', x1, x2, pathLength: 1 });
  const transform = `translate(${from.x} ${from.y}) rotate(${(angle * 180) / Math.PI}) translate(0 ${SIDESTEP})`;
  const group = svg(
    'g',
    { class: `transition ${transition.advance}`, transform },
    svg('title', {}, `${from.name} → ${to.name}\n${describeTransition(transition) || 'by travel'}`),
    svg('line', { class: 'target', x1, x2 }),
    svg('line', { x2: length }),
    fade,
    svg('path', { d: `M${(x1 + x2) / 2 - 5} -5l11 5-11 5z` }),
  );
  return { group, fade };
}

function drawState(
  { name, x, y, width }: StateBox,
  choose: (jumps: boolean) => void,
): { group: SVGGElement; progress: SVGRectElement } {
  const progress = svg('rect', { class: 'progress', x: 8 - width / 2, y: HEIGHT / 2 - 6, height: 2.5, rx: 1 });
  const group = svg(
    'g',
    { class: `state${isEnd(name) ? ' end' : ''}`, transform: `translate(${x} ${y})` },
    svg('rect', { x: -width / 2, y: -HEIGHT / 2, width, height: HEIGHT, rx: isEnd(name) ? HEIGHT / 2 : 7 }),
    progress,
    svg('text', {}, name),
  );
  if (isEnd(name)) return { group, progress };
  setAttributes(group, { role: 'button', tabindex: 0 });
  group.addEventListener('click', ({ shiftKey }) => choose(shiftKey));
  group.addEventListener('keydown', ({ key, shiftKey }) => key === 'Enter' && choose(shiftKey));
  return { group, progress };
}

export function machineView(
  tree: AnimationTree,
  machine: MachineOutline,
  choose: (state: string, jumps: boolean) => void,
): PagePart {
  const isLinked = (name: string): boolean => machine.transitions.some(({ from, to }) => from === name || to === name);
  const boxes = machine.states
    .filter(({ name }) => !isEnd(name) || isLinked(name))
    .map(({ name, position: [x, y] }): StateBox => ({ name, x, y, width: Math.max(textWidth(name, FONT) + 26, 64) }));
  const states = boxes.map((box) => ({ ...box, ...drawState(box, (jumps) => choose(box.name, jumps)) }));
  const transitions = machine.transitions.flatMap((transition) => {
    const [from, to] = [transition.from, transition.to].map((name) => boxes.find((box) => box.name === name));
    return from && to ? [{ ...transition, ...drawTransition(transition, from, to) }] : [];
  });
  const content = svg('g', {}, ...[...transitions, ...states].map(({ group }) => group));
  const element = html(
    'div',
    { class: 'machine', role: 'application', 'aria-label': machine.playback },
    svg('svg', {}, content),
  );
  const camera = new PreviewCamera(element);
  const key = [tree.node.scene.asset.source, tree.node.path, machine.playback].join('\n');
  camera.follow(cameras.get(key) ?? camera);
  cameras.set(key, camera);
  const bounds = boxAround(
    boxes.flatMap(({ x, y, width }) => [
      [x - width / 2, y - HEIGHT / 2],
      [x + width / 2, y + HEIGHT / 2],
    ]),
  );
  const playback = tree.playback(machine.playback);

  function update(): void {
    if (!camera.isMoved) camera.fit(bounds, 0.88, 1.1);
    setAttributes(content, { transform: `translate(${camera.origin.join(' ')}) scale(${camera.zoom})` });
    const current = playback.isPlaying() ? playback.getCurrentNode() : '';
    const fading = current && playback.getFadingFromNode();
    const route = [current, ...playback.getTravelPath()];
    const phase = Math.min(Math.max(playback.getCurrentPlayPosition() / playback.getCurrentLength() || 0, 0), 1);
    const faded = Math.min(playback.getFadingPosition() / playback.getFadingLength() || 0, 1);
    for (const { name, width, group, progress } of states) {
      group.classList.toggle('fading', name === fading);
      group.classList.toggle('planned', route.indexOf(name) > 0);
      setAttributes(group, { 'aria-current': `${name === current}` });
      setAttributes(progress, { width: name === current && !isEnd(name) ? phase * (width - 16) : 0 });
    }
    for (const { from, to, group, fade } of transitions) {
      group.classList.toggle(
        'planned',
        route.some((name, i) => name === from && route[i + 1] === to),
      );
      setAttributes(fade, { 'stroke-dasharray': `${from === fading && to === current ? faded : 0} 1` });
    }
  }

  return { element, update };
}
