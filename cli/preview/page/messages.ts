import { find, html } from './dom.ts';

export function showError(title: string, message: string, excerpt = ''): void {
  find('#error').hidden = false;
  find('#error h2').textContent = title;
  find('#error p').textContent = message;
  find('#error pre').textContent = excerpt;
}

export function hideError(): void {
  find('#error').hidden = true;
}

/** A warning is something missing or wrong, and a note something that is not drawn. */
export function showProblems(warnings: readonly string[], notes: readonly string[]): void {
  const lists = Object.entries({ warning: warnings, note: notes }).filter(([, { length }]) => length > 0);
  const panel = find('#problems');
  panel.hidden = lists.length === 0;
  panel.classList.toggle('warning', warnings.length > 0);
  find('#problems summary').textContent = lists
    .map(([kind, { length }]) => `${length} ${kind}${length > 1 ? 's' : ''}`)
    .join(', ');
  find('#problems ul').replaceChildren(
    ...lists.flatMap(([kind, texts]) => texts.map((text) => html('li', { class: kind }, text))),
  );
}
