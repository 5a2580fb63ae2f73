/** A number between two bounds, as bars, sliders and spin boxes have. */

import type { NodeClass } from '../nodes/node-class.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { clamp, isNear } from '../values/approx.ts';

function read({ instance, data }: SceneNode, name: string): number {
  return propertiesOf(instance).number(data, name);
}

/** Dividing by the steps in one gives 0.3 where multiplying by the step would give 0.30000000000000004. */
function snap(value: number, step: number): number {
  const steps = Math.floor(value / step + 0.5);
  return step < 1 ? steps / (1 / step) : steps * step;
}

/** The nearest value on the range's steps, which count from its least value. */
function onStep(node: SceneNode, value: number): number {
  const [origin, step] = [read(node, 'min_value'), read(node, 'step')];
  const stepped = step > 0 ? snap(value - origin, step) + origin : value;
  return read(node, 'rounded') ? Math.sign(stepped) * Math.round(Math.abs(stepped)) : stepped;
}

function lowest(node: SceneNode): number {
  return read(node, 'allow_lesser') ? -Infinity : read(node, 'min_value');
}

/** A page has to fit between the value and the range's end. */
function highest(node: SceneNode): number {
  return read(node, 'allow_greater') ? Infinity : Math.max(read(node, 'max_value') - read(node, 'page'), lowest(node));
}

/** Says whether the value changed. */
function storeValue(node: SceneNode, value: number): boolean {
  const result = clamp(onStep(node, value), lowest(node), highest(node));
  if (result === read(node, 'value') || Number.isNaN(result)) return false;
  node.setStored('value', result);
  return true;
}

export function setValue(node: SceneNode, value: number): void {
  if (storeValue(node, value)) node.emitSignal('value_changed', read(node, 'value'));
}

function isExponential(node: SceneNode): boolean {
  return read(node, 'exp_edit') !== 0 && read(node, 'min_value') >= 0;
}

/** Where a value lies on the range's scale, which may be logarithmic. */
function scaled(node: SceneNode, value: number): number {
  return isExponential(node) ? Math.log2(value || 1) : value;
}

/** How far along the value is. It is outside 0 to 1 where the range allows that. */
export function progressOf(node: SceneNode): number {
  const [least, most] = [read(node, 'min_value'), read(node, 'max_value')];
  if (isNear(most, least)) return 1;
  return (scaled(node, read(node, 'value')) - scaled(node, least)) / (scaled(node, most) - scaled(node, least)) || 0;
}

export function ratioOf(node: SceneNode): number {
  return clamp(progressOf(node), 0, 1);
}

export function setRatio(node: SceneNode, ratio: number): void {
  const [least, most] = [read(node, 'min_value'), read(node, 'max_value')];
  const along = scaled(node, least) + (scaled(node, most) - scaled(node, least)) * ratio;
  setValue(node, clamp(isExponential(node) ? 2 ** along : along, least, most));
}

/** The greatest value gives way to the least, and the page to both. */
function setBounds(node: SceneNode, least: number, wantedMost: number, wantedPage: number): void {
  const most = Math.max(wantedMost, least);
  const page = clamp(wantedPage, 0, most - least);
  if (least === read(node, 'min_value') && most === read(node, 'max_value') && page === read(node, 'page')) return;
  node.setStored('min_value', least);
  node.setStored('max_value', most);
  node.setStored('page', page);
  setValue(node, read(node, 'value'));
  node.emitSignal('changed');
}

const setMin = (node: SceneNode, least: number): void =>
  setBounds(node, least, read(node, 'max_value'), read(node, 'page'));
const setMax = (node: SceneNode, most: number): void =>
  setBounds(node, read(node, 'min_value'), most, read(node, 'page'));

export const range: NodeClass = {
  name: 'Range',
  signals: ['value_changed', 'changed'],
  properties: {
    value: { set: setValue },
    ratio: { get: ratioOf, set: setRatio },
    min_value: { set: setMin },
    max_value: { set: setMax },
    page: { set: (node, page: number) => setBounds(node, read(node, 'min_value'), read(node, 'max_value'), page) },
    step: {
      set(node, step: number) {
        if (step === read(node, 'step')) return;
        node.setStored('step', step);
        node.emitSignal('changed');
      },
    },
  },
  methods: {
    set_min: setMin,
    set_max: setMax,
    set_as_ratio: setRatio,
    get_as_ratio: ratioOf,
    set_value_no_signal: (node, value: number) => void storeValue(node, value),
  },
};
