/** Inputs that show a value of the scene's, and change it. */
import { button, html, type PagePart, setAttributes } from './dom.ts';

export interface FieldBinding<Type> {
  label: string;
  read(): Type;
  write(value: Type): void;
}

export function row(tag: 'label' | 'div', label: string, ...widgets: PagePart[]): PagePart {
  return {
    element: html(
      tag,
      { class: 'row' },
      html('span', { title: label }, label),
      ...widgets.map(({ element }) => element),
    ),
    update() {
      for (const widget of widgets) widget.update();
    },
  };
}

function numeric({ label, read, write }: FieldBinding<number>, attributes: Record<string, string | number>): PagePart {
  const element = html('input', { 'aria-label': label, ...attributes });
  element.addEventListener('input', () => Math.abs(element.valueAsNumber) < 1e30 && write(element.valueAsNumber));
  return {
    element,
    update() {
      const text = `${Number(read().toFixed(2))}`;
      const isBeingTyped = element.type === 'number' && document.activeElement === element;
      if (!isBeingTyped && element.value !== text) element.value = text;
    },
  };
}

export function numberField(binding: FieldBinding<number>): PagePart {
  return numeric(binding, { type: 'number', step: 'any' });
}

export function slider(binding: FieldBinding<number>, min: number, max: number): PagePart {
  return numeric(binding, { type: 'range', min, max, step: 0.01 });
}

export function vectorFields({ label, read, write }: FieldBinding<readonly number[]>): PagePart[] {
  return read().map((_, axis) =>
    numberField({
      label: `${label} ${'xyz'[axis]}`,
      read: () => read()[axis],
      write: (value) => write(read().with(axis, value)),
    }),
  );
}

export function toggle({ read, write }: FieldBinding<boolean>): PagePart {
  const element = html('input', { type: 'checkbox', role: 'switch' });
  element.addEventListener('change', () => write(element.checked));
  return { element, update: () => Object.assign(element, { checked: read() }) };
}

/** A row of buttons, of which the one whose value is the present one is lit. */
export function options<Type>(
  { label, read, write }: FieldBinding<Type>,
  choices: [text: string, value: Type][],
): PagePart {
  const buttons = choices.map(([text, value]) => button(text, () => write(value)));
  return {
    element: html('div', { class: 'options', role: 'group', 'aria-label': label }, ...buttons),
    update() {
      for (const [i, made] of buttons.entries()) setAttributes(made, { 'aria-pressed': `${choices[i][1] === read()}` });
    },
  };
}
