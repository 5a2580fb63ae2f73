/** The preview's page. The address's fragment names the scene, and the server says when to fetch it again. */
import { RES } from '../../../importers/paths.ts';
import type { ChangeEvent, ProjectReply, SceneEntry, SceneReply } from '../protocol.ts';
import { find } from './dom.ts';
import { showError } from './messages.ts';
import { likeliest, linkTo, showSceneList } from './scene-list.ts';
import { Workbench } from './workbench.ts';

const workbench = new Workbench();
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
  try {
    const fetched = await ask<SceneReply>(`scene?${new URLSearchParams({ path })}`);
    if (request !== requests) return;
    reply = fetched;
    await workbench.open(RES + path, reply, find('#sound').ariaPressed === 'true');
  } catch (error) {
    showError('This scene cannot be shown', (error as Error).message);
  }
}

async function loadList(): Promise<void> {
  const isFirst = scenes.length === 0;
  scenes = await ask<SceneEntry[]>('scenes');
  const fallback = currentPath() ? undefined : likeliest(scenes);
  if (fallback) location.replace(linkTo(fallback.path));
  else if (!currentPath())
    showError('Nothing to preview', 'No scene here has an AnimationTree, an AnimationPlayer or an animated sprite.');
  showSceneList(scenes, currentPath());
  if (isFirst) document.querySelector('#scenes [aria-current=true]')?.scrollIntoView({ block: 'center' });
}

function affectsScene({ paths, isStructural }: ChangeEvent): boolean {
  if (!reply || 'error' in reply || (isStructural && reply.warnings.length > 0)) return true;
  return reply.dependencies.some((path) => paths.includes(path));
}

function followChanges(): void {
  const changes = new EventSource('/api/changes');
  const status = find('#connection');
  changes.addEventListener('open', () => {
    // This is also when a server that had stopped comes back.
    Object.assign(status, { className: 'live', textContent: 'Watching for changes' });
    void loadScene().then(loadList);
  });
  changes.addEventListener('error', () =>
    Object.assign(status, { className: 'lost', textContent: 'The server has stopped' }),
  );
  changes.addEventListener('message', async ({ data }) => {
    if (affectsScene(JSON.parse(data) as ChangeEvent)) await loadScene();
    await loadList();
  });
}

function animate(before: number): void {
  requestAnimationFrame((now) => {
    animate(now);
    workbench.tick(Math.max(now - before, 0) / 1000);
  });
}

async function start(): Promise<void> {
  const [project] = await Promise.all([ask<ProjectReply>('project'), workbench.viewport.start()]);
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
  followChanges();
  animate(performance.now());
}

void start();
