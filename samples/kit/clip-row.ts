import { byId, element } from '../shared/dom.ts';

/** A slider with its number beside it. It shows a value, or in the manual mode gives one. */
class Dial {
  readonly cell: HTMLElement;
  readonly #input: HTMLInputElement;
  readonly #number = element('span');

  constructor(label: string, max: number) {
    this.#input = element('input', { type: 'range', min: '0', max: `${max}`, step: 'any', ariaLabel: label });
    this.cell = element('td', {}, element('label', {}, this.#input, this.#number));
  }

  get value(): number {
    return this.#input.valueAsNumber;
  }

  show(value: number, isManual: boolean): void {
    this.#input.disabled = !isManual;
    if (!isManual) this.#input.valueAsNumber = value;
    this.#number.textContent = value.toFixed(2);
  }
}

/** One clip's line in the table. */
export class ClipRow {
  readonly weight: Dial;
  readonly rate: Dial;
  readonly phase: HTMLMeterElement;

  constructor(name: string) {
    this.weight = new Dial(`${name} weight`, 1);
    this.rate = new Dial(`${name} rate`, 3);
    this.phase = element('meter', { ariaLabel: `${name} phase` });
    const cells = [element('th', {}, name), this.weight.cell, this.rate.cell, element('td', {}, this.phase)];
    byId('clips').append(element('tr', {}, ...cells));
  }
}
