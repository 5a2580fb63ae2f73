import { reacting } from '../behaviours/control.ts';
import type { ControlClass } from '../behaviours/control-rect.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { InputHandler, Press, UiAction } from './interactive.ts';
import { Widget } from './widget.ts';

/** What a button looks like, as its `get_draw_mode()` counts. The stored property `draw_mode` holds it for painters. */
export const [DRAW_NORMAL, DRAW_PRESSED, DRAW_HOVER, DRAW_DISABLED, DRAW_HOVER_PRESSED] = [0, 1, 2, 3, 4];
const ACTION_MODE_PRESS = 0;

/** By what the pointer does, the look of a button that is off and of one that is on. A held toggle shows its next state. */
const LOOKS = {
  away: [DRAW_NORMAL, DRAW_PRESSED],
  over: [DRAW_HOVER, DRAW_HOVER_PRESSED],
  holding: [DRAW_PRESSED, DRAW_NORMAL],
};

/** What all buttons do. One is activated when it is let go of with the pointer still inside, or else when it goes down. */
export class BaseButton extends Widget implements InputHandler {
  #isHovered = false;
  /** Between `button_down` and `button_up`. */
  #isDown = false;
  /** Where the pointer of a press is, while letting go could still activate it. */
  #attempt: 'inside' | 'outside' | undefined;

  get isHovered(): boolean {
    return this.#isHovered;
  }

  get drawMode(): number {
    return this.flag('disabled') ? DRAW_DISABLED : LOOKS[this.#pointer][Number(this.flag('button_pressed'))];
  }

  get #pointer(): keyof typeof LOOKS {
    if (!this.#attempt) return this.#isHovered ? 'over' : 'away';
    return this.#attempt === 'inside' || this.flag('keep_pressed_outside') ? 'holding' : 'away';
  }

  hover(isOver: boolean): void {
    this.#isHovered = isOver;
    this.showState();
  }

  press(_point: ArrayLike<number>, { mask }: Press): boolean {
    return (this.number('button_mask', 1) & mask) !== 0 && this.#goDown();
  }

  drag(point: ArrayLike<number>): void {
    if (this.#attempt) this.#attempt = this.contains(point) ? 'inside' : 'outside';
    this.showState();
  }

  release(): void {
    if (this.#attempt === 'inside' && this.number('action_mode', 1) !== ACTION_MODE_PRESS) this.#activate();
    this.cancel();
  }

  act(action: UiAction, isPressed: boolean): boolean {
    if (action !== 'ui_accept') return false;
    if (!isPressed) this.release();
    // A held key repeats, and that is no new press.
    return !isPressed || this.#isDown || this.#goDown();
  }

  cancel(): void {
    const wasDown = this.#isDown;
    this.#attempt = undefined;
    this.#isDown = false;
    this.showState();
    if (wasDown) this.node.emitSignal('button_up');
  }

  /** Sets `button_pressed` with no signal, and says whether it changed. Only a toggle stays pressed. */
  turn(isOn: boolean): boolean {
    if (!this.flag('toggle_mode') || this.flag('button_pressed') === isOn) return false;
    this.node.setStored('button_pressed', isOn);
    this.showState();
    return true;
  }

  toggle(isOn: boolean): void {
    if (!this.turn(isOn)) return;
    if (isOn) for (const other of this.#groupMates()) other.set('button_pressed', false);
    this.node.emitSignal('toggled', isOn);
  }

  showState(): void {
    // The style box of another state may have other margins.
    if (this.rect.store('draw_mode', this.drawMode)) this.rect.updateMinimumSize();
  }

  #goDown(): boolean {
    if (this.flag('disabled')) return false;
    this.#attempt = 'inside';
    if (!this.#isDown) {
      this.#isDown = true;
      this.node.emitSignal('button_down');
    }
    if (this.#attempt && this.number('action_mode', 1) === ACTION_MODE_PRESS) {
      if (this.flag('toggle_mode')) this.#attempt = undefined;
      this.#activate();
    }
    this.showState();
    return true;
  }

  #activate(): void {
    const group = this.resource('button_group');
    const isOn = this.flag('button_pressed');
    // One of a group stays pressed, and Godot then says so again.
    if (isOn && group && !this.properties.flag(group, 'allow_unpress')) this.node.emitSignal('toggled', true);
    else this.toggle(!isOn);
    this.node.emitSignal('pressed');
  }

  /** Each instance of a scene has its own copy of a group, unless the group says otherwise. */
  #groupMates(): SceneNode[] {
    const { node, data, properties } = this;
    const group = this.resource('button_group');
    if (!group) return [];
    const isLocal = properties.flag(group, 'resource_local_to_scene', true);
    const behaviours = (isLocal ? [node.instance] : node.instance.loop.instances).flatMap((one) =>
      one.liveBehaviours(),
    );
    return behaviours.flatMap(({ self }) => {
      const isMate = self instanceof BaseButton && self !== this && self.resource('button_group')?.path === group.path;
      return isMate && (!isLocal || self.data.owner === data.owner) ? self.node : [];
    });
  }
}

export const baseButton: ControlClass<BaseButton> = {
  name: 'BaseButton',
  signals: ['pressed', 'toggled', 'button_down', 'button_up'],
  create: (node) => new BaseButton(node),
  properties: {
    ...reacting<BaseButton>(['disabled'], (button) => button.cancel()),
    button_pressed: { set: (button, isOn: boolean) => button.toggle(isOn) },
    toggle_mode: {
      set(button, toggles: boolean) {
        if (!toggles) button.toggle(false);
        button.node.setStored('toggle_mode', toggles);
      },
    },
  },
  methods: {
    is_pressed: (button) =>
      button.flag('toggle_mode') ? button.flag('button_pressed') : button.drawMode === DRAW_PRESSED,
    is_hovered: (button) => button.isHovered,
    get_draw_mode: (button) => button.drawMode,
    set_pressed: (button, isOn: boolean) => button.toggle(!!isOn),
    set_pressed_no_signal: (button, isOn: boolean) => void button.turn(!!isOn),
  },
  ready: (button) => button.showState(),
  restored: (button) => button.showState(),
};
