import type { Extra } from '../nodes/node-class.ts';
import { anyControl } from './any-control.ts';
import { baseButton } from './base-button.ts';
import { button } from './button.ts';
import { boxContainer } from './containers/box.ts';
import { flowContainer } from './containers/flow.ts';
import { gridContainer } from './containers/grid.ts';
import { scrollContainer } from './containers/scroll.ts';
import { splitContainer } from './containers/split.ts';
import { stacks } from './containers/stacks.ts';
import { tabContainer } from './containers/tabs.ts';
import { measuredControls } from './minimum-sizes.ts';
import { range } from './range.ts';
import { scrollBar } from './scroll-bar.ts';
import { slider } from './slider.ts';
import { themeWatching } from './theme-watcher.ts';

/** Containers, themes, focus and the kinds of control. It goes after `behaviours2d`: `use: [...behaviours2d, controls]`. */
export const controls: Extra = {
  name: 'controls',
  classes: [
    anyControl,
    themeWatching,
    boxContainer,
    flowContainer,
    gridContainer,
    scrollContainer,
    splitContainer,
    tabContainer,
    ...stacks,
    baseButton,
    button,
    range,
    scrollBar,
    slider,
    ...measuredControls,
  ],
};
