/** Runs in the browser: plays a film in a SceneView, as a game would. */
import { autoDetectRenderer, Container, type Renderer } from 'pixi.js';
import type { Trace } from '../../../cli/trace/case.ts';
import { callMethod, plain, receiverAt, splitLast, untag } from '../../../cli/trace/channels.ts';
import { camelCase } from '../../../src/base/members.ts';
import { AnimationTree, type Asset, parseAsset, type Scene, type Value } from '../../../src/index.ts';
import { loadMedia, SceneView, unloadMedia } from '../../../src/pixi/index.ts';
import type { Film } from './film.ts';

export interface Screening {
  film: Film;
  /** The converted scenes as JSON text, by their `res://` paths. */
  assets: Record<string, string>;
  preference: 'webgl' | 'webgpu';
}

export interface Footage {
  channels: Trace['channels'];
  /** For each frame that is pictured, a PNG of each take as a data URL. */
  pictures: string[][];
  warnings: string[];
}

declare global {
  function playFilm(screening: Screening): Promise<Footage>;
}

let renderer: Renderer | undefined;

/** Reads a property, or with `@` in the address calls a method. A node that has been freed gives null. */
function reach(scene: Scene, address: string, args: Value[] = []): unknown {
  const [owner, method] = splitLast(address, '@');
  const [path, ...property] = owner.split(':');
  const node = scene.node().getNodeOrNull(path);
  if (!node) return null;
  if (!method) return args.length > 0 ? node.set(property.join(':'), args[0]) : node.get(property.join(':'));
  if (!node.isClass('AnimationMixer')) return node.call(method, ...args);
  // Godot has no position to give for a player that is not playing.
  if (method === 'get_current_animation_position' && !node.call('is_playing')) return null;
  return callMethod(receiverAt(node.scene, [node.path, ...property].join(':')), camelCase(method), args);
}

function act({ scene }: SceneView, actions: Film['actions'], frame: number, assets: Map<string, Asset>): void {
  for (const action of actions.filter((other) => other.frame === frame)) {
    if ('spawn' in action) scene.node(action.under).addChild((assets.get(action.spawn) as Asset).instantiate(), true);
    else if ('set' in action) reach(scene, action.set, [untag(action.value)]);
    else if ('call' in action) reach(scene, action.call, (action.args ?? []).map(untag));
  }
}

function draw(
  target: Renderer,
  view: SceneView,
  { view: [x, y, width, height] = [0, 0, 1, 1], zoom = 1 }: Film,
): string {
  const frame = new Container({ children: [view], scale: zoom, x: -x * zoom, y: -y * zoom });
  target.resize(width * zoom, height * zoom);
  target.render(new Container({ children: [frame] }));
  return (target.canvas as HTMLCanvasElement).toDataURL();
}

globalThis.playFilm = async ({ film, assets: texts, preference }) => {
  renderer ??= await autoDetectRenderer({ preference, background: '#404040' });
  if (renderer.name !== preference) throw new Error(`This browser has no ${preference}.`);
  const footage: Footage = { channels: {}, pictures: [], warnings: [] };
  const assets = new Map<string, Asset>();
  for (const [path, text] of Object.entries(texts)) {
    const asset = parseAsset(JSON.parse(text), { onWarning: (message) => footage.warnings.push(message) });
    assets.set(path, await loadMedia(asset, { audio: null }));
  }
  const options = { asset: assets.get(film.scene), autoUpdate: false, ...(film.camera && { camera: true }) };
  const takes = Array.from({ length: film.takes ?? 1 }, () => new SceneView(options));
  for (const view of takes) {
    for (const mixer of view.scene.mixers)
      if (film.variables && mixer instanceof AnimationTree) mixer.expressionContext = film.variables;
    for (const path of film.hide ?? []) view.scene.node(path).set('self_modulate:a', 0);
    act(view, film.actions, -1, assets);
  }
  for (const name of film.watch) footage.channels[name] = [];
  for (let frame = 0; frame < film.frames; frame++) {
    for (const view of takes) {
      act(view, film.actions, frame, assets);
      view.update(1 / 60);
    }
    for (const name of film.watch) footage.channels[name].push(plain(reach(takes[0].scene, name)));
    if (film.at?.includes(frame)) footage.pictures.push(takes.map((view) => draw(renderer as Renderer, view, film)));
  }
  for (const view of takes) view.destroy();
  await Promise.all([...assets.values()].map(unloadMedia));
  return footage;
};
