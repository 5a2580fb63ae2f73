/** What can be started with a click: a tree's states, a player's clips, or a sprite's animations. */
import { AnimationPlayer, AnimationTree } from '../../../src/index.ts';
import type { GraphOutline, MachineOutline } from '../../outline/graph.ts';
import { button, clipColor, html, type PagePart, reveal, setAttributes } from './dom.ts';
import { machineView } from './machine-view.ts';
import type { Session } from './session.ts';
import { spritesOf } from './sprites.ts';

interface GraphTab extends PagePart {
  title: string;
  hint: string;
  /** Whether a state machine is playing a part in the pose. */
  isLive?(): boolean;
}

interface Choice {
  name: string;
  detail: string;
  color: string;
  choose(event: MouseEvent): void;
}

/** A group's states are reached through the playback above it, as in `Combat/Swing`. */
function machineTabs(
  session: Session,
  tree: AnimationTree,
  node: GraphOutline,
  above?: { playback: string; prefix: string },
): GraphTab[] {
  const { machine, path, name, children } = node;
  const isGroup = machine?.isGrouped && above;
  const steering = isGroup
    ? { ...above, prefix: `${above.prefix}${name}/` }
    : machine && { playback: machine.playback, prefix: '' };
  const inner = children.flatMap((child) => machineTabs(session, tree, child, steering));
  if (!steering) return inner;
  const choose = (state: string, jumps: boolean): void =>
    session.act(() => tree.playback(steering.playback)[jumps ? 'start' : 'travel'](steering.prefix + state));
  const title = path.replace(/^parameters\/?/, '') || 'States';
  const hint = 'Click a state to travel, Shift-click to jump';
  const weight = session.weightReader(node);
  const isLive = (): boolean => weight() > 0 && tree.playback(`${path}/playback`).isPlaying();
  return [{ title, hint, isLive, ...machineView(tree, machine as MachineOutline, choose) }, ...inner];
}

function choiceGrid(choices: Choice[], current: () => string): PagePart {
  const buttons = choices.map(({ name, detail, color, choose }) => {
    const made = button('', choose, { class: 'clip', title: name, 'aria-label': name });
    made.append(html('span', {}, name), html('small', {}, detail));
    made.style.setProperty('--color', color);
    return made;
  });
  return {
    element: html('div', { class: 'clips' }, ...buttons),
    update() {
      for (const [i, made] of buttons.entries())
        setAttributes(made, { 'aria-current': `${choices[i].name === current()}` });
    },
  };
}

function playerTab(session: Session, player: AnimationPlayer): GraphTab {
  const choices = (session.outline?.clips ?? []).map(
    ({ name, length, loop }, i): Choice => ({
      name,
      detail: `${Number(length.toFixed(3))} s${loop === 'none' ? '' : ', loops'}`,
      color: clipColor(i),
      choose: ({ shiftKey }) => session.act(() => player[shiftKey ? 'queue' : 'play'](name)),
    }),
  );
  return {
    title: 'Clips',
    hint: 'Click a clip to play, Shift-click to queue',
    ...choiceGrid(choices, () => player.assignedAnimation),
  };
}

function spriteTabs(session: Session): GraphTab[] {
  return spritesOf(session.scene).map(({ node, animations }): GraphTab => {
    const choices = [...animations].map(
      ([name, strip], i): Choice => ({
        name,
        detail: `${strip.frames.length} at ${strip.speed} fps`,
        color: clipColor(i),
        choose: () => session.act(() => node.call('play', name)),
      }),
    );
    const title = node.path === '.' ? 'Frames' : node.path;
    return { title, hint: 'Click an animation to play', ...choiceGrid(choices, () => node.get<string>('animation')) };
  });
}

function tabsFor(session: Session): GraphTab[] {
  const { mixer, outline } = session;
  if (mixer instanceof AnimationTree) return outline?.graph ? machineTabs(session, mixer, outline.graph) : [];
  return [...(mixer instanceof AnimationPlayer ? [playerTab(session, mixer)] : []), ...spriteTabs(session)];
}

/** Fills the panel, or hides it if there is nothing to choose. The tab that was open stays so if it is still there. */
export function graphPanel(element: HTMLElement, session: Session): PagePart {
  const tabs = tabsFor(session);
  const hint = html('span', { class: 'hint' });
  const buttons = tabs.map((tab) => button(tab.title, () => open(tab), { role: 'tab' }));
  const tabList = html('div', { role: 'tablist' }, ...buttons);
  const bar = html('div', { class: 'bar' }, tabList, hint);
  let shown =
    tabs.find(({ title }) => title === element.dataset.tab) ?? tabs.find((tab) => tab.isLive?.()) ?? tabs.at(0);

  function open(tab: GraphTab): void {
    shown = tab;
    element.dataset.tab = tab.title;
    hint.textContent = tab.hint;
    for (const [i, made] of buttons.entries()) setAttributes(made, { 'aria-selected': `${tabs[i] === tab}` });
    if (bar.isConnected) bar.nextElementSibling?.replaceWith(tab.element);
    else element.replaceChildren(bar, tab.element);
    reveal(buttons[tabs.indexOf(tab)], tabList);
  }

  function update(): void {
    for (const [i, made] of buttons.entries()) made.classList.toggle('live', tabs.length > 1 && !!tabs[i].isLive?.());
    shown?.update();
  }

  element.hidden = !shown;
  if (shown) open(shown);
  return { element, update };
}
