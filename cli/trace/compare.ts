/** Compares two traces, within the tolerances that docs/compatibility.md gives. */
import type { Trace } from './case.ts';

export interface Difference {
  frame: number;
  /** A channel, or `event`. */
  what: string;
  expected: unknown;
  actual: unknown;
}

const RELATIVE_TOLERANCE = 1e-4;
const QUATERNION_TOLERANCE = 1e-3;
const QUATERNION_CHANNEL = /(@rotation|_motion_rotation|:quaternion)$/;

function magnitude(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((most: number, item) => Math.max(most, magnitude(item)), 1);
  return typeof value === 'number' ? Math.abs(value) : 0;
}

function isNear(expected: unknown, actual: unknown, tolerance: number): boolean {
  if (typeof expected === 'number') return typeof actual === 'number' && Math.abs(expected - actual) <= tolerance;
  if (!Array.isArray(expected) || !Array.isArray(actual)) return expected === actual;
  return actual.length === expected.length && expected.every((item, i) => isNear(item, actual[i], tolerance));
}

function isSameRotation(expected: unknown, actual: unknown): boolean {
  const negated = Array.isArray(actual) ? actual.map((lane) => -lane) : actual;
  return [actual, negated].some((candidate) => isNear(expected, candidate, QUATERNION_TOLERANCE));
}

function channelDifference(what: string, expected: unknown[], actual: unknown[] = []): Difference | undefined {
  const tolerance = RELATIVE_TOLERANCE * magnitude(expected);
  const isRotation = QUATERNION_CHANNEL.test(what);
  const frame = expected.findIndex(
    (sample, i) => !(isRotation ? isSameRotation(sample, actual[i]) : isNear(sample, actual[i], tolerance)),
  );
  return frame < 0 ? undefined : { frame, what, expected: expected[frame], actual: actual[frame] };
}

function eventDifference({ events: wanted }: Trace, { events: found }: Trace): Difference | undefined {
  for (let i = 0; i < Math.max(wanted.length, found.length); i++) {
    const [[expectedAt = Infinity, ...expected] = [], [actualAt = Infinity, ...actual] = []] = [
      wanted.at(i),
      found.at(i),
    ];
    if (expectedAt === actualAt && isNear(expected, actual, RELATIVE_TOLERANCE * magnitude(expected))) continue;
    const frame = Math.min(expectedAt, actualAt);
    return {
      frame,
      what: 'event',
      expected: expectedAt === frame ? expected : undefined,
      actual: actualAt === frame ? actual : undefined,
    };
  }
  return undefined;
}

/** The earliest difference, or `undefined` if the traces agree. */
export function firstDifference(expected: Trace, actual: Trace): Difference | undefined {
  const differences = [
    ...Object.entries(expected.channels).map(([name, samples]) =>
      channelDifference(name, samples, actual.channels[name]),
    ),
    eventDifference(expected, actual),
  ];
  return differences.filter((found) => found !== undefined).sort((a, b) => a.frame - b.frame)[0];
}
