import '../index.ts';
import { controls } from '../../controls/classes.ts';
import { updateLayout } from '../../controls/update-layout.ts';
import type { Canvas, CanvasPlugin } from '../canvas.ts';
import type { ViewExtra } from '../view-extra.ts';
import { ButtonPainter, LinkButtonPainter, TextureButtonPainter } from './buttons.ts';
import { KeyboardInput } from './keyboard.ts';
import { LineEditPainter } from './line-edit.ts';
import {
  PanelPainter,
  ScrollContainerPainter,
  SeparatorPainter,
  TabContainerPainter,
  TextEditPainter,
} from './panels.ts';
import { PointerInput } from './pointers.ts';
import { ProgressBarPainter } from './progress-bar.ts';
import { ScrollBarPainter } from './scroll-bars.ts';
import { SliderPainter } from './slider.ts';
import { TextureProgressBarPainter } from './texture-progress-bar.ts';

/** A menu that is made or changed between an update and the render would otherwise show as a heap for one frame. */
class LayoutBeforeRender implements CanvasPlugin {
  readonly #canvas: Canvas;

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
  }

  prepare(): void {
    updateLayout(this.#canvas.root.instance.scene);
  }
}

export const controlsFeature: ViewExtra = {
  ...controls,
  painters: {
    Button: ButtonPainter,
    ItemList: PanelPainter,
    LineEdit: LineEditPainter,
    LinkButton: LinkButtonPainter,
    Panel: PanelPainter,
    PanelContainer: PanelPainter,
    ProgressBar: ProgressBarPainter,
    ScrollBar: ScrollBarPainter,
    ScrollContainer: ScrollContainerPainter,
    Separator: SeparatorPainter,
    Slider: SliderPainter,
    TabContainer: TabContainerPainter,
    TextEdit: TextEditPainter,
    TextureButton: TextureButtonPainter,
    TextureProgressBar: TextureProgressBarPainter,
    Tree: PanelPainter,
  },
  plugins: [LayoutBeforeRender, PointerInput, KeyboardInput],
};
