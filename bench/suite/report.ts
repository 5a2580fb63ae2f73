function quantile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.round(share * (samples.length - 1))];
}

export function median(samples: readonly number[]): number {
  return quantile(samples, 0.5);
}

export function rounded(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: value < 1 ? 2 : 3 });
}

/** The median, and then the quartiles: half of the rounds lie between those. */
export function spread(samples: readonly number[], unit = ''): string {
  if (samples.length === 0) return 'not measured';
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => rounded(quantile(samples, share)));
  return `${middle}${unit && ` ${unit}`} (${low} to ${high})`;
}

/** Prints figures under a title, and leaves out those that do not apply. */
export function report(title: string, figures: Readonly<Record<string, string | undefined>>): void {
  console.log(`\n${title}`);
  for (const [label, figure] of Object.entries(figures)) if (figure) console.log(`  ${label.padEnd(44)} ${figure}`);
}

/** Makes the benchmark exit with 1 if the median is past the limit. A figure that was not measured passes. */
export function expectAtMost(limit: number, samples: readonly number[], what: string): void {
  if (samples.length === 0 || median(samples) <= limit) return;
  console.log(`  Not met: ${what} is ${rounded(median(samples))}, and should be at most ${rounded(limit)}.`);
  process.exitCode = 1;
}
