import type { BlendSpace2D, WeightMap } from 'animtree';
import { byId } from '../shared/dom.ts';
import { GAITS } from './gaits.ts';

const WIDTH = 200;
const HEIGHT = 120;

/** Draws the blend space, and has a drag in it set the two sliders. Returns a function that redraws it. */
export function createSpaceView(
  space: BlendSpace2D,
  speed: HTMLInputElement,
  crouch: HTMLInputElement,
): (weights: WeightMap) => void {
  const svg = byId('space') as Element as SVGSVGElement;
  const add = (tag: string, attributes: Record<string, string | number>): SVGElement => {
    const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
    return svg.appendChild(made);
  };
  const places = GAITS.map(({ place }) => [place[0] * WIDTH, place[1] * HEIGHT]);
  for (const corners of space.triangles) add('polygon', { points: corners.map((i) => places[i]).join(' ') });
  const dots = places.map(([x, y], i) => {
    add('text', { x, y: y ? y + 21 : -12 }).textContent = GAITS[i].name;
    return add('circle', { cx: x, cy: y });
  });
  const handle = add('circle', { class: 'handle', r: 6 });

  const drag = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    if (!svg.hasPointerCapture(pointerId)) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    speed.valueAsNumber = x / WIDTH;
    crouch.valueAsNumber = y / HEIGHT;
    speed.dispatchEvent(new Event('input'));
  };
  svg.addEventListener('pointermove', drag);
  svg.addEventListener('pointerdown', (event) => {
    svg.setPointerCapture(event.pointerId);
    drag(event);
  });

  return (weights) => {
    for (const [i, dot] of dots.entries()) dot.setAttribute('r', `${2.5 + 7 * weights[GAITS[i].name]}`);
    handle.setAttribute('cx', `${speed.valueAsNumber * WIDTH}`);
    handle.setAttribute('cy', `${crouch.valueAsNumber * HEIGHT}`);
  };
}
