import { ANCHORS, type ControlClass, type ControlRect } from '../../behaviours/control-rect.ts';
import { TextBlock } from '../../text/text-block.ts';
import { type InputHandler, LEFT_BUTTON, type Press } from '../interactive.ts';
import { styleMargins } from '../style-box.ts';
import { containerClass } from './container.ts';
import { Stack } from './stacks.ts';

const TABS_AT_BOTTOM = 1;
const TAB_STYLES = ['tab_unselected', 'tab_hovered', 'tab_selected', 'tab_disabled'];

export interface Tab {
  readonly title: TextBlock;
  readonly style: 'tab_selected' | 'tab_unselected';
  x: number;
  readonly width: number;
}

/** Shows one of its children at a time, beside a row of tabs that have the children's names. */
export class TabContainer extends Stack implements InputHandler {
  readonly #titles: TextBlock[] = [];

  get pages(): readonly ControlRect[] {
    return this.rect.children.filter((child) => !child.number('top_level'));
  }

  get current(): number {
    return Math.min(Math.max(Math.trunc(this.number('current_tab')), 0), this.pages.length - 1);
  }

  get barHeight(): number {
    if (!this.flag('tabs_visible', true) || this.pages.length === 0) return 0;
    const margins = Math.max(...TAB_STYLES.map((style) => this.styleLength(style, 1)));
    return this.font.getHeight(this.fontSize) + margins + this.styleLength('tabbar_background', 1);
  }

  get barTop(): number {
    return this.number('tabs_position') === TABS_AT_BOTTOM ? this.rect.size[1] - this.barHeight : 0;
  }

  get tabs(): Tab[] {
    const { current } = this;
    const separation = this.constant('tab_separation');
    let end = 0;
    const tabs = this.pages.map(({ node }, i): Tab => {
      const style = i === current ? 'tab_selected' : 'tab_unselected';
      this.#titles[i] ??= new TextBlock();
      this.#titles[i].layOut(this.properties.text(this.data, `tab_${i}/title`) || node.name, this.font, this.fontSize);
      const tab = {
        title: this.#titles[i],
        style,
        x: end,
        width: this.#titles[i].width + this.styleLength(style, 0),
      } as const;
      end += tab.width + separation;
      return tab;
    });
    // The alignments are left, centre and right, and the margin is on the side that the tabs keep to.
    const share = this.number('tab_alignment') / 2;
    const indent =
      Math.trunc((this.rect.size[0] - end + separation) * share) + (1 - 2 * share) * this.constant('side_margin');
    for (const tab of tabs) tab.x += Math.max(indent, 0);
    return tabs;
  }

  override measure(out: Float64Array): void {
    super.measure(out);
    if (this.barHeight === 0) return;
    const widths = this.tabs.map(({ width }) => width);
    const arrows = widths.length > 1 ? 2 * this.textureLength(this.icon('increment'), 0) : 0;
    const row = this.flag('clip_tabs', true)
      ? widths.reduce((widest, width) => Math.max(widest, width)) + arrows
      : widths.reduce((sum, width) => sum + width + this.constant('tab_separation'));
    out[0] = Math.max(out[0], row + (this.number('tab_alignment') === 1 ? 0 : this.constant('side_margin')));
  }

  select(index: number): void {
    if (!(index in this.pages)) return;
    const hasChanged = index !== this.current;
    this.rect.store('current_tab', index);
    this.showCurrent();
    this.node.emitSignal('tab_selected', index);
    if (hasChanged) this.node.emitSignal('tab_changed', index);
  }

  showCurrent(): void {
    const { current } = this;
    for (const [i, { node }] of this.pages.entries()) node.set('visible', i === current);
  }

  press(point: ArrayLike<number>, { mask }: Press): boolean {
    const y = point[1] - this.barTop;
    const isOnBar = mask === LEFT_BUTTON && y >= 0 && y < this.barHeight;
    const index = isOnBar ? this.tabs.findIndex(({ x, width }) => point[0] >= x && point[0] < x + width) : -1;
    if (index < 0) return false;
    this.select(index);
    this.node.emitSignal('tab_clicked', index);
    return true;
  }

  protected override readMargins(): void {
    styleMargins(this.margins, this.properties, this.style('panel'));
    this.margins[this.number('tabs_position') === TABS_AT_BOTTOM ? 3 : 1] += this.barHeight;
  }

  /** A page fills the room whatever its size flags say, and is anchored to go on doing so once it is hidden. */
  protected override fit(child: ControlRect): void {
    for (const [side, anchor] of ANCHORS.entries()) child.store(anchor, Number(side >= 2));
    child.setRect(this.cell[0], this.cell[1], this.cell[2], this.cell[3]);
  }
}

const base = /* @__PURE__ */ containerClass('TabContainer', TabContainer, [
  'tabs_visible',
  'tabs_position',
  'clip_tabs',
]);

export const tabContainer: ControlClass<TabContainer> = {
  ...base,
  signals: [...(base.signals ?? []), 'tab_changed', 'tab_selected', 'tab_clicked'],
  properties: { ...base.properties, current_tab: { set: (container, index: number) => container.select(index) } },
  ready: (container) => container.showCurrent(),
};
