/** What the shown frame blends, and what has happened up to it. */
import { clipColor, html, type PagePart, setText } from './dom.ts';
import type { LoggedEvent, Session } from './session.ts';

const EVENTS_SHOWN = 60;

export function weightsPanel(element: HTMLElement, session: Session): PagePart {
  const rows = (session.outline?.clips ?? []).map(({ name }, i) => {
    const amount = html('output');
    const row = html('div', { class: 'weight' }, html('span', { title: name }, name), amount);
    row.style.setProperty('--color', clipColor(i));
    return { name, row, amount };
  });
  const empty = html('p', { class: 'empty' }, 'No clip is playing.');
  element.replaceChildren(empty, ...rows.map(({ row }) => row));

  function update(): void {
    const { weights } = session.frame;
    empty.hidden = weights.size > 0;
    for (const { name, row, amount } of rows) {
      const { weight = 0, phase = 0 } = weights.get(name) ?? {};
      row.hidden = weight === 0;
      if (row.hidden) continue;
      setText(amount, weight.toFixed(2));
      row.style.setProperty('--weight', `${Math.min(weight, 1) * 100}%`);
      row.style.setProperty('--phase', `${Math.min(phase, 1) * 100}%`);
    }
  }

  return { element, update };
}

/** The log outlasts the timeline's frames, and loses only what a step from the past has undone. */
export function eventsPanel(element: HTMLElement, session: Session): PagePart {
  let items = new Map<LoggedEvent, { time: number; item: HTMLLIElement }>();
  element.replaceChildren();

  function entry(event: LoggedEvent, time: number): { time: number; item: HTMLLIElement } {
    const { kind, text, detail } = event;
    const parts = [html('time', {}, time.toFixed(2)), html('b', { class: kind }, kind), html('span', {}, text)];
    return items.get(event) ?? { time, item: html('li', { title: `${text}\n${detail}` }, ...parts) };
  }

  function update(): void {
    const { frames, cursor } = session;
    const older = [...items].filter(([, { time }]) => time < frames[0].time);
    const kept = frames.slice(0, cursor + 1).flatMap(({ time, events }) => events.map((event) => ({ event, time })));
    const recent = kept.slice(-EVENTS_SHOWN).map(({ event, time }) => [event, entry(event, time)] as const);
    const next = [...older, ...recent].slice(-EVENTS_SHOWN);
    if (next.length === items.size && next.every(([event]) => items.has(event))) return;
    items = new Map(next);
    element.replaceChildren(...next.map(([, { item }]) => item).reverse());
  }

  return { element, update };
}
