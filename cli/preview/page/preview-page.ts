import { type Asset, parseAsset } from '../../../src/index.ts';
import { loadMedia, unloadMedia } from '../../../src/pixi/index.ts';
import { drivenMixers, type Outline, outlineScene } from '../../outline/outline.ts';
import type { ModelEntry, SceneReply } from '../protocol.ts';
import { carryOver } from './carry-over.ts';
import { find, html, type PagePart } from './dom.ts';
import { keepingFocus } from './focus.ts';
import { graphPanel } from './graph-panel.ts';
import type { Meshes3D } from './meshes-3d.ts';
import { hideError, showError, showProblems } from './messages.ts';
import { nodeTreePanel } from './node-tree.ts';
import { parametersPanel } from './parameters-panel.ts';
import { PlaybackControls } from './playback-controls.ts';
import { eventsPanel, weightsPanel } from './readouts.ts';
import { hasWindow, isWholeScreen } from './scene-kind.ts';
import { Session } from './session.ts';
import { PreviewPane } from './viewport.ts';

/** The page runs no scripts, so a method key that nothing receives is not worth a warning. */
const EXPECTED_WARNING = /^Nothing receives /;

/** After any of these, a paused page may look different. */
const INPUT_EVENTS = [
  'pointerdown',
  'pointermove',
  'click',
  'keydown',
  'input',
  'change',
  'focusout',
  'wheel',
  'resize',
];

interface OpenScene {
  asset: Asset;
  outline: Outline;
  meshes: Meshes3D | undefined;
}

async function loadMeshes(models: ModelEntry[], warn: (message: string) => void): Promise<Meshes3D | undefined> {
  if (models.length === 0) return undefined;
  try {
    return await (await import('./meshes-3d.ts')).Meshes3D.load(models, warn);
  } catch (error) {
    warn(`The meshes are not drawn: ${(error as Error).message}`);
    return undefined;
  }
}

function unload({ asset, meshes }: OpenScene): Promise<void> {
  meshes?.dispose();
  return unloadMedia(asset);
}

/** Ties the open scene to the parts of the page that show it. */
export class PreviewPage {
  readonly viewport = new PreviewPane(find('#viewport'));
  readonly #controls = new PlaybackControls();
  readonly #mixers = find<HTMLSelectElement>('#mixer');
  readonly #windowButton = find('#window');
  /** What the user has done in the node tree. It outlasts a reload and a restart, but not a change of scene. */
  #visibilities = new Map<string, boolean>();
  #openBranches = new Set<string>();
  #open: OpenScene | undefined;
  #session: Session | undefined;
  #widgets: PagePart[] = [];
  #latestOpening = 0;
  #needsDrawing = true;

  constructor() {
    this.#mixers.addEventListener('change', () => {
      const was3D = this.viewport.is3D;
      this.#play();
      if (this.viewport.is3D !== was3D) this.#frame();
    });
    this.#windowButton.addEventListener('click', () => {
      this.#windowButton.ariaPressed = `${this.#windowButton.ariaPressed !== 'true'}`;
      this.#play(this.#session);
      this.#frame();
    });
    find('#restart').addEventListener('click', () => this.#play());
    find('#fit').addEventListener('click', () => this.viewport.fit());
    find('#shapes').addEventListener('click', () => this.#showShapes(!this.viewport.showsShapes));
    const invalidate = (): void => {
      this.#needsDrawing = true;
    };
    for (const type of INPUT_EVENTS) addEventListener(type, invalidate, { capture: true, passive: true });
    new ResizeObserver(invalidate).observe(find('#viewport'));
  }

  /** After an error, the last good version of the same scene plays on behind it. */
  async open(source: string, reply: SceneReply, hasSound: boolean): Promise<void> {
    const opening = ++this.#latestOpening;
    if ('error' in reply) {
      if (this.#open?.asset.source !== source) this.#close();
      showError('This scene cannot be converted', reply.error, reply.excerpt);
      return;
    }
    const outline = outlineScene(reply.asset);
    const warnings = new Set([...reply.warnings, ...outline.unplayable]);
    const onWarning = (message: string): void => {
      if (!EXPECTED_WARNING.test(message) && opening === this.#latestOpening)
        showProblems([...warnings.add(message)], reply.notes);
    };
    const asset = parseAsset(reply.asset, { onWarning, resolveUrl: (url) => new URL(url, location.href).href });
    const [meshes] = await Promise.all([
      loadMeshes(reply.models, onWarning),
      loadMedia(asset, hasSound ? {} : { audio: null }),
    ]);
    const loaded = { asset, outline, meshes };
    const old = opening === this.#latestOpening ? this.#open : loaded;
    if (old !== loaded) {
      hideError();
      showProblems([...warnings], reply.notes);
      this.#replace(loaded);
    }
    if (old) await unload(old);
  }

  /** A page that is paused and left alone draws nothing, and so leaves the computer to Godot. */
  tick(seconds: number): void {
    if (!this.#needsDrawing && (this.#session?.isPaused ?? true)) return;
    try {
      this.#controls.tick(seconds);
      for (const widget of this.#widgets) widget.update();
      this.viewport.draw(seconds);
      this.#needsDrawing = this.viewport.isGliding;
    } catch (error) {
      this.#close();
      showError('This scene cannot be played', `${error}`);
      throw error;
    }
  }

  #replace(loaded: OpenScene): void {
    const { asset, outline } = loaded;
    const isReload = this.#open?.asset.source === asset.source;
    const mixers = [...new Set([...drivenMixers(outline), ...outline.mixers.filter(({ clips }) => clips.length > 0)])];
    const chosen = mixers.findIndex(({ path }) => isReload && path === this.#mixers.value);
    this.#open = loaded;
    if (!isReload) {
      [this.#visibilities, this.#openBranches] = [new Map(), new Set(['.'])];
      this.#windowButton.ariaPressed = `${hasWindow(asset) && isWholeScreen(asset)}`;
    }
    this.#mixers.replaceChildren(...mixers.map(({ path }) => html('option', { value: path }, path)));
    this.#mixers.selectedIndex = Math.max(chosen, 0);
    this.#mixers.hidden = mixers.length < 2;
    this.#play(isReload ? this.#session : undefined);
    if (!isReload) this.#frame();
  }

  #frame(): void {
    this.#showShapes(this.viewport.isBlank);
    this.viewport.fit();
  }

  /** Starts a new copy of the open scene. */
  #play(before?: Session): void {
    if (!this.#open) return;
    const { asset, outline, meshes } = this.#open;
    const mixer = outline.mixers.find(({ path }) => path === this.#mixers.value);
    const inWindow = this.#windowButton.ariaPressed === 'true';
    const session = this.viewport.show(asset, { mixer: mixer?.path, meshes, inWindow }, (view) => {
      const started = new Session(view, mixer, this.#visibilities);
      started.begin();
      if (before) carryOver(started, before);
      return started;
    });
    session.isPaused = this.#session?.isPaused ?? false;
    session.advance(0);
    this.#session = this.#controls.session = session;
    keepingFocus(() => {
      this.#widgets = [
        graphPanel(find('#graph'), session),
        parametersPanel(find('#parameters'), session),
        weightsPanel(find('#weights'), session),
        eventsPanel(find('#events'), session),
        nodeTreePanel(find('#nodes'), session, this.#openBranches),
      ];
    });
    this.#windowButton.hidden = this.viewport.is3D || !(inWindow || hasWindow(asset));
    find('#hint').textContent = this.viewport.hint;
    this.#needsDrawing = true;
  }

  #close(): void {
    this.viewport.clear();
    for (const { element } of this.#widgets.splice(0)) element.replaceChildren();
    if (this.#open) void unload(this.#open);
    this.#open = this.#session = this.#controls.session = undefined;
    this.#mixers.hidden = this.#windowButton.hidden = find('#graph').hidden = true;
    showProblems([], []);
    this.#needsDrawing = true;
  }

  #showShapes(isShown: boolean): void {
    this.viewport.showsShapes = isShown;
    find('#shapes').ariaPressed = `${isShown}`;
  }
}
