const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** Every 32-bit float is told from its neighbours by 6 to 9 digits. */
const FEWEST_DIGITS = 6;
const MOST_DIGITS = 9;

/** The number with the fewest digits that rounds to the same 32-bit float: 0.1 for 0.10000000149011612. */
export function shortestFloat32(value: number): number {
  const exact = Math.fround(value);
  const size = Math.abs(exact);
  if (size < 2 ** 24 && Number.isInteger(exact)) return exact + 0;
  if (!(size > 1e-13 && size < 1e6)) return shortestByText(exact);
  let decimals = 0;
  while (size * POWERS[decimals] < POWERS[FEWEST_DIGITS - 1]) decimals++;
  for (; decimals < POWERS.length; decimals++) {
    // Both sides of the division are exact, so the quotient prints as just those digits.
    const rounded = Math.round(size * POWERS[decimals]) / POWERS[decimals];
    if (Math.fround(rounded) === size) return exact < 0 ? -rounded : rounded;
  }
  return exact;
}

function shortestByText(exact: number): number {
  for (let digits = 1; digits <= MOST_DIGITS; digits++) {
    const rounded = Number(exact.toPrecision(digits));
    if (Math.fround(rounded) === exact) return rounded;
  }
  return exact;
}
