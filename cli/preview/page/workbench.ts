import { type Asset, parseAsset } from '../../../src/index.ts';
import { loadMedia, unloadMedia } from '../../../src/pixi/index.ts';
import { drivenMixers, type Outline, outlineScene } from '../../outline/outline.ts';
import type { SceneReply } from '../protocol.ts';
import { find, html, type Widget } from './dom.ts';
import { graphPanel } from './graph-panel.ts';
import { hideError, showError, showProblems } from './messages.ts';
import { parametersPanel } from './parameters-panel.ts';
import { eventsPanel, weightsPanel } from './readouts.ts';
import { Session } from './session.ts';
import { PlaybackControls } from './transport.ts';
import { Viewport } from './viewport.ts';

/** The page has no game, so that nothing receives a method key is no news. */
const EXPECTED_WARNING = /^Nothing receives /;

/** Ties the open scene to the parts of the page that show it. */
export class Workbench {
  readonly viewport = new Viewport(find('#viewport'));
  readonly #transport = new PlaybackControls();
  readonly #mixers = find<HTMLSelectElement>('#mixer');
  #open: { asset: Asset; outline: Outline } | undefined;
  #session: Session | undefined;
  #widgets: Widget[] = [];
  #turn = 0;

  constructor() {
    this.#mixers.addEventListener('change', () => this.#play());
    find('#restart').addEventListener('click', () => this.#play());
    find('#fit').addEventListener('click', () => this.viewport.fit());
    find('#shapes').addEventListener('click', () => this.#showShapes(!this.viewport.showsShapes));
  }

  /** After an error, the last good version of the same scene plays on behind it. */
  async open(source: string, reply: SceneReply, hasSound: boolean): Promise<void> {
    const turn = ++this.#turn;
    if ('error' in reply) {
      if (this.#open?.asset.source !== source) this.#close();
      showError('This scene cannot be converted', reply.error, reply.excerpt);
      return;
    }
    const outline = outlineScene(reply.asset);
    const warnings = new Set([...reply.warnings, ...outline.unplayable]);
    const onWarning = (message: string): void => {
      if (!EXPECTED_WARNING.test(message) && turn === this.#turn) showProblems([...warnings.add(message)], reply.notes);
    };
    const asset = parseAsset(reply.asset, { onWarning, resolveUrl: (url) => new URL(url, location.href).href });
    await loadMedia(asset, hasSound ? {} : { audio: null });
    const old = turn === this.#turn ? this.#open?.asset : asset;
    if (old !== asset) {
      hideError();
      showProblems([...warnings], reply.notes);
      this.#replace(asset, outline);
    }
    if (old) await unloadMedia(old);
  }

  tick(seconds: number): void {
    try {
      this.#transport.tick(seconds);
      for (const widget of this.#widgets) widget.update();
      this.viewport.draw(seconds);
    } catch (error) {
      this.#close();
      showError('This scene cannot be played', `${error}`);
      throw error;
    }
  }

  #replace(asset: Asset, outline: Outline): void {
    const isReload = this.#open?.asset.source === asset.source;
    const mixers = [...new Set([...drivenMixers(outline), ...outline.mixers.filter(({ clips }) => clips.length > 0)])];
    const chosen = mixers.findIndex(({ path }) => isReload && path === this.#mixers.value);
    this.#open = { asset, outline };
    this.#mixers.replaceChildren(...mixers.map(({ path }) => html('option', { value: path }, path)));
    this.#mixers.selectedIndex = Math.max(chosen, 0);
    this.#mixers.hidden = mixers.length < 2;
    this.#play(isReload ? this.#session : undefined);
    if (isReload) return;
    this.#showShapes(this.viewport.isBlank);
    this.viewport.fit();
  }

  /** Starts a new copy of the open scene. */
  #play(before?: Session): void {
    if (!this.#open) return;
    const { asset, outline } = this.#open;
    const session = new Session(
      this.viewport.show(asset),
      outline.mixers.find(({ path }) => path === this.#mixers.value),
    );
    session.begin();
    if (before) session.carryOver(before);
    session.isPaused = this.#session?.isPaused ?? false;
    session.advance(0);
    this.#session = this.#transport.session = session;
    this.#widgets = [
      graphPanel(find('#graph'), session),
      parametersPanel(find('#parameters'), session),
      weightsPanel(find('#weights'), session),
      eventsPanel(find('#events'), session),
    ];
    find('#shapes').hidden = this.viewport.is3D;
    find('#hint').textContent = this.viewport.hint;
  }

  #close(): void {
    this.viewport.clear();
    for (const { element } of this.#widgets.splice(0)) element.replaceChildren();
    if (this.#open) void unloadMedia(this.#open.asset);
    this.#open = this.#session = this.#transport.session = undefined;
    this.#mixers.hidden = find('#graph').hidden = true;
    showProblems([], []);
  }

  #showShapes(isShown: boolean): void {
    this.viewport.showsShapes = isShown;
    find('#shapes').ariaPressed = `${isShown}`;
  }
}
