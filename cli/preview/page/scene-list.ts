import { folderOf } from '../../../importers/paths.ts';
import type { SceneEntry } from '../protocol.ts';
import { find, html, reveal } from './dom.ts';
import { keepingFocus } from './focus.ts';

const KINDS = {
  tree: 'Has an AnimationTree',
  player: 'Has an AnimationPlayer',
  sprite: 'Has an animated sprite',
  still: 'Has no animation',
  broken: 'Cannot be converted',
};

export function linkTo(path: string): string {
  return `#${encodeURIComponent(path).replaceAll('%2F', '/')}`;
}

/** The scene most likely to be the main character: one with a tree, called so, and no level around it. */
export function likeliest(scenes: SceneEntry[]): SceneEntry | undefined {
  const rank = ({ kind }: SceneEntry): number => Object.keys(KINDS).indexOf(kind);
  const isHero = ({ path }: SceneEntry): number => Number(/(player|hero|character)\.\w+$/i.test(path));
  return scenes.toSorted((a, b) => rank(a) - rank(b) || isHero(b) - isHero(a) || a.nodes - b.nodes).at(0);
}

export function showSceneList(scenes: SceneEntry[], current: string): void {
  const filter = find<HTMLInputElement>('#filter').value.trim().toLowerCase();
  const shown = scenes.filter(({ path }) => path.toLowerCase().includes(filter));
  const folders = [...new Set(shown.map(({ path }) => folderOf(path)))].sort();
  const link = ({ path, kind }: SceneEntry): HTMLElement =>
    html(
      'a',
      { href: linkTo(path), title: `${path}\n${KINDS[kind]}`, 'aria-current': `${path === current}` },
      html('span', {}, path.replace(/.*\//, '').replace(/\.tscn$/, '')),
      html('small', { class: kind }, kind),
    );
  const items = folders.flatMap((folder) => [
    ...(folder ? [html('h3', { title: folder }, html('bdi', {}, folder))] : []),
    ...shown.filter(({ path }) => folderOf(path) === folder).map(link),
  ]);
  const empty = html('p', { class: 'empty' }, filter ? 'No scene matches.' : 'There is no scene.');
  keepingFocus(() => find('#scenes').replaceChildren(...(items.length > 0 ? items : [empty])));
}

export function revealCurrent(): void {
  const link = document.querySelector('#scenes [aria-current=true]');
  if (link) reveal(link, find('#scenes'));
}
