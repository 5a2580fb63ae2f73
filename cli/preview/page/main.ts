/** The preview's page. The address's fragment names the scene, and the server says when to fetch it again. */
import { RES } from '../../../importers/paths.ts';
import type { ChangeEvent, ProjectReply, SceneEntry, SceneReply } from '../protocol.ts';
import { followChanges, type ServerEvent } from './changes.ts';
import { find } from './dom.ts';
import { showError } from './messages.ts';
import { PreviewPage } from './preview-page.ts';
import { likeliest, linkTo, revealCurrent, showSceneList } from './scene-list.ts';

const page = new PreviewPage();
let scenes: SceneEntry[] = [];
let reply: SceneReply | undefined;
let requests = 0;

async function ask<Reply>(route: string): Promise<Reply> {
  const response = await fetch(`/api/${route}`);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Reply;
}

function currentPath(): string {
  return new URLSearchParams(`path=${location.hash.slice(1)}`).get('path') ?? '';
}

async function loadScene(): Promise<void> {
  const [path, request] = [currentPath(), ++requests];
  if (!path) return;
  document.title = `${path.replace(/.*\//, '')} · animtree preview`;
  find('#title').textContent = RES + path;
  find('#loading').hidden = false;
  try {
    const fetched = await ask<SceneReply>(`scene?${new URLSearchParams({ path })}`);
    if (request !== requests) return;
    reply = fetched;
    await page.open(RES + path, reply, find('#sound').ariaPressed === 'true');
  } catch (error) {
    if (request === requests) showError('This scene cannot be shown', (error as Error).message);
  } finally {
    if (request === requests) find('#loading').hidden = true;
  }
}

async function loadList(): Promise<void> {
  const isFirst = scenes.length === 0;
  scenes = await ask<SceneEntry[]>('scenes');
  const fallback = currentPath() ? undefined : likeliest(scenes);
  if (fallback) location.replace(linkTo(fallback.path));
  else if (!currentPath()) showError('Nothing to preview', 'There is no scene here.');
  showSceneList(scenes, currentPath());
  if (isFirst) revealCurrent();
}

function affectsScene({ paths, isStructural }: ChangeEvent): boolean {
  if (!reply || 'error' in reply || (isStructural && reply.warnings.length > 0)) return true;
  return reply.dependencies.some((path) => paths.includes(path));
}

async function onServerEvent(event: ServerEvent): Promise<void> {
  const status = find('#connection');
  const wasLost = status.className === 'lost';
  status.className = event === 'lost' ? 'lost' : 'live';
  status.textContent = event === 'lost' ? 'The server has stopped' : 'Watching for changes';
  if (event === 'lost' || (event === 'connected' && !wasLost)) return;
  // Anything may have changed while the server was away.
  if (event === 'connected' || affectsScene(event)) await loadScene();
  await loadList();
}

function animate(before: number): void {
  requestAnimationFrame((now) => {
    animate(now);
    page.tick(Math.max(now - before, 0) / 1000);
  });
}

async function start(): Promise<void> {
  const [project] = await Promise.all([ask<ProjectReply>('project'), page.viewport.start()]);
  find('#project').textContent = project.name;
  if (project.start && !currentPath()) history.replaceState(null, '', linkTo(project.start));
  addEventListener('hashchange', () => {
    showSceneList(scenes, currentPath());
    void loadScene();
  });
  find('#filter').addEventListener('input', () => showSceneList(scenes, currentPath()));
  find('#sound').addEventListener('click', () => {
    find('#sound').ariaPressed = `${find('#sound').ariaPressed !== 'true'}`;
    void loadScene();
  });
  followChanges((event) => void onServerEvent(event));
  animate(performance.now());
  await loadScene();
  await loadList();
}

void start();
