import { isDeepStrictEqual } from 'node:util';
import type { Case } from '../cli/trace/case.ts';
import { loadForCase, Recording } from '../cli/trace/recording.ts';

/**
 * Plays a case up to a frame, and takes a snapshot through JSON text into a copy of a newly loaded asset.
 * Returns what differs, by even a bit, in the rest of the two traces.
 */
export function differencesAfterRestore(assetText: string, testCase: Case, frame: number): string[] {
  const start = (): Recording =>
    new Recording(
      loadForCase(assetText, testCase, () => {}),
      testCase,
      () => {},
    );
  const [original, copy] = [start(), start()];
  original.play(0, frame);
  copy.scene.restore(JSON.parse(JSON.stringify(original.scene.snapshot())));
  const [whole, rest] = [original.play(frame), copy.play(frame)];
  const differing = testCase.watch.filter(
    (name) => !isDeepStrictEqual(whole.channels[name].slice(frame), rest.channels[name]),
  );
  const laterEvents = whole.events.filter(([at]) => at >= frame);
  return isDeepStrictEqual(laterEvents, rest.events) ? differing : [...differing, 'events'];
}
