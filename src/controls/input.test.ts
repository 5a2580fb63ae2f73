import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fixturePath, loadFixture } from '../../test/support/projects.ts';
import { behaviours2d } from '../index.ts';
import { controls, getFocusOwner, pushAction, updateLayout } from './index.ts';
import { Pointer } from './pointer.ts';

const asset = await loadFixture('menu/menu.tscn', { onWarning: () => {} });
const read = (name: string) => JSON.parse(readFileSync(fixturePath(`menu/${name}.json`), 'utf8'));
const SIGNALS = /^(pressed|toggled|button_|focus_|mouse_|value_changed|drag_)/;
const ACTIONS = { Enter: 'ui_accept', Space: 'ui_accept', Tab: 'ui_focus_next' };
const LEFT = { mask: 1, isTouch: false };

function menu() {
  const scene = asset.instantiate({ use: [...behaviours2d, controls] });
  updateLayout(scene);
  return scene;
}

it('answers a mouse and a keyboard with the signals that Godot emitted, in their order', () => {
  const scene = menu();
  const heard = [];
  const listen = (node) => {
    const signals = controls.classes.flatMap(({ name, signals = [] }) => (node.isClass(name) ? signals : []));
    for (const signal of node.isClass('Container') ? [] : signals.filter((name) => SIGNALS.test(name)))
      node.on(signal, (...args) => heard.push([node.name, signal, ...args.map(Number)].join(' ')));
    node.getChildren().forEach(listen);
  };
  listen(scene.node());
  let point = [0, 0];
  const pointer = new Pointer(scene.instance, (node) => node.get('global_position').map((at, i) => point[i] - at));
  const steps = read('input').map(([kind, ...args]) => {
    if (kind === 'move') point = args;
    if (kind === 'move') pointer.move(true);
    if (kind === 'down') pointer.press(LEFT);
    if (kind === 'up') pointer.release(LEFT);
    if (kind === 'wheel') pointer.scroll([0, 1]);
    for (const isPressed of kind === 'key' ? [true, false] : [])
      pushAction(scene, ACTIONS[args[0]] ?? `ui_${args[0].toLowerCase()}`, isPressed);
    scene.advance(0);
    return [...heard.splice(0), `scroll ${scene.node('Rows/Saves').get('scroll_vertical')}`].join(', ');
  });
  expect(steps).toEqual(read('signals'));
});

it('takes the focus from a control that is hidden or freed', () => {
  const scene = menu();
  scene.node('Rows/Level/Easy').call('grab_focus');
  expect(getFocusOwner(scene).name).toBe('Easy');
  scene.node('Rows/Level').call('hide');
  expect(getFocusOwner(scene)).toBeNull();
  scene.node('Rows/Play').call('grab_focus');
  scene.node('Rows/Play').queueFree();
  scene.advance(0);
  expect([getFocusOwner(scene), pushAction(scene, 'ui_down')]).toEqual([null, false]);
});

it('hears nothing while the tree is paused, unless the menu runs then', () => {
  const scene = menu();
  scene.node('Rows/Play').call('grab_focus');
  scene.paused = true;
  expect(pushAction(scene, 'ui_down')).toBe(false);
  scene.node().set('process_mode', 3);
  expect(pushAction(scene, 'ui_down')).toBe(true);
});
