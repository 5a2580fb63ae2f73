/** How every benchmark measures: the sides take equal rounds in turns, so that a busy machine slows them alike. */

/** Takes one round, and gives what it cost. */
export type Side<Cost = number> = () => Cost | Promise<Cost>;

export interface RoundOptions {
  rounds?: number;
  /** How long each side runs before anything counts, so that V8 has compiled it. */
  warmUpSeconds?: number;
}

/** The microseconds that this process has run for. Unlike a clock's, they leave out what else the machine does. */
export function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** A side whose round does a task so many times. It gives the microseconds for one time, shared among `copies`. */
export function timed(task: () => unknown, times = 1, copies = 1): () => number {
  return () => {
    const start = processorTime();
    for (let i = 0; i < times; i++) task();
    return (processorTime() - start) / times / copies;
  };
}

/** Each side's costs, by round. A side that is missing, as Godot may be, has none. */
export async function takeTurns<Name extends PropertyKey, Cost = number>(
  sides: Readonly<Record<Name, Side<Cost> | undefined>>,
  { rounds = 31, warmUpSeconds = 1 }: RoundOptions = {},
): Promise<Record<Name, Cost[]>> {
  const entries = Object.entries<Side<Cost> | undefined>(sides).map(([name, side]) => ({
    name,
    side,
    costs: [] as Cost[],
  }));
  for (const { side } of entries) {
    const end = performance.now() + warmUpSeconds * 1000;
    while (side && performance.now() < end) await side();
  }
  for (let round = 0; round < rounds; round++) {
    for (const { side, costs } of entries) if (side) costs.push(await side());
  }
  return Object.fromEntries(entries.map(({ name, costs }) => [name, costs])) as Record<Name, Cost[]>;
}

/** One side's cost over another's, round by round. */
export function ratios(costs: readonly number[], others: readonly number[]): number[] {
  return others.length === 0 ? [] : costs.map((cost, round) => cost / others[round]);
}
