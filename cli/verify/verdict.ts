import { AnimtreeError, type Asset } from '../../src/index.ts';
import type { Case, Trace } from '../trace/case.ts';
import { type Difference, firstDifference } from '../trace/compare.ts';
import { loadForCase, Recording } from '../trace/recording.ts';
import { isComparableLive } from './comparable.ts';
import type { EngineError, GodotRun } from './godot.ts';

/** A run is `unclear` if the two part only after Godot has reported an error, or if Godot could not play it. */
export interface Verdict {
  outcome: 'agrees' | 'differs' | 'unclear';
  /** With every channel that was compared. */
  case: Case;
  trace?: Trace;
  difference?: Difference;
  engineError?: EngineError;
}

/** After these, what the engine does is still well defined. A method is missing wherever it was a script's. */
const HARMLESS = /at least one key|property_parent_map|Method not found/;
/** The minor version of Godot 4 from which a playback has signals. */
const STATE_SIGNALS_SINCE = 6;

function canRead(recording: Recording, channel: string): boolean {
  try {
    recording.read(channel);
    return true;
  } catch (error) {
    if (error instanceof AnimtreeError) return false;
    throw error;
  }
}

function ignore(): void {}

function comparablePart(trace: Trace, asset: Asset): Trace {
  const scene = asset.instantiate();
  const channels = Object.entries(trace.channels).filter(([channel]) => isComparableLive(scene, channel));
  return { ...trace, channels: Object.fromEntries(channels) };
}

/** A channel that the asset lacks is left out, and so shows as a difference. */
function playOurs(asset: Asset, testCase: Case): Trace {
  const probe = new Recording(asset, testCase, ignore);
  const watch = testCase.watch.filter((channel) => canRead(probe, channel));
  return new Recording(asset, { ...testCase, watch }, ignore).play();
}

export function judge(assetText: string, invented: Case, run: GodotRun, godotMinor: number): Verdict {
  const { errors } = run;
  if (!run.trace)
    return {
      outcome: 'unclear',
      case: invented,
      engineError: errors.findLast(({ message }) => !/^(Condition|Parameter) /.test(message)) ?? errors.at(-1),
    };
  const asset = loadForCase(assetText, invented, ignore);
  const trace = invented.frameLoop ? comparablePart(run.trace, asset) : run.trace;
  const testCase = { ...invented, watch: Object.keys(trace.channels) };
  const ours = playOurs(asset, testCase);
  if (godotMinor < STATE_SIGNALS_SINCE) ours.events = ours.events.filter(([, address]) => !/@state_\w+$/.test(address));
  const difference = firstDifference(trace, ours);
  if (!difference) return { outcome: 'agrees', case: testCase, trace };
  const engineError = errors.find(
    ({ frame, message }) => frame >= 0 && frame <= difference.frame && !HARMLESS.test(message),
  );
  return { outcome: engineError ? 'unclear' : 'differs', case: testCase, trace, difference, engineError };
}
