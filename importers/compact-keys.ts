/** The compact form of dense 3D keys: small whole numbers, which are shorter than floats and compress far better. */
import type { TrackJson } from '../src/format/clip-schema.ts';
import type { AssetJson } from '../src/format/schema.ts';

type TransformTrack = Extract<TrackJson, { type: 'position_3d' | 'rotation_3d' | 'scale_3d' }>;

/** A track of fewer keys was probably made by hand, and has little to gain. */
const DENSE_KEYS = 8;
/**
 * A key moves by at most half a unit, which is a 32nd of what `verify` allows a rotation and a sixth of what it allows
 * a position or a scale. The units are powers of two, so that their sums are exact and 0 and 1 stay as they are.
 */
const ROTATION_UNIT = 2 ** -14;
const VECTOR_UNIT = 2 ** -15;
/** A model that was made tiny and is scaled up in the scene still gets this many units in a track's largest number. */
const FEWEST_UNITS = 2 ** 11;

function isTransform(track: TrackJson): track is TransformTrack {
  return track.type.endsWith('_3d');
}

function unitOf({ type, values }: TransformTrack, motionScale: number): number {
  if (type === 'rotation_3d') return ROTATION_UNIT;
  const largest = values.reduce((most, key) => Math.max(most, ...key.map(Math.abs)), 0) || 1;
  const coarsest = Math.min(VECTOR_UNIT / (type === 'position_3d' ? motionScale : 1), largest / FEWEST_UNITS);
  return 2 ** Math.floor(Math.log2(coarsest));
}

function compactTrack(track: TransformTrack, deltaUnit: number): void {
  const rounded = track.values.map((key) => key.map((number) => Math.round(number / deltaUnit)));
  if (!rounded.every((key) => key.every(Number.isSafeInteger))) return;
  const values = rounded.map((key, i) => key.map((units, lane) => units - (rounded[i - 1]?.[lane] ?? 0)));
  Object.assign(track, { values, deltaUnit });
}

/**
 * Rewrites an asset's dense 3D tracks in the compact form. A mixer's root-motion track is left exact, because its
 * rounding would add up loop after loop.
 */
export function compactKeys({ nodes = [], clips = {} }: AssetJson): void {
  const rootTracks = new Set(nodes.map(({ player, tree }) => (player ?? tree)?.rootMotionTrack));
  // A skeleton multiplies its position keys, and so their rounding, by its `motion_scale`.
  const motionScale = nodes.reduce((most, { properties }) => Math.max(most, Number(properties?.motion_scale) || 1), 1);
  for (const track of Object.values(clips).flatMap(({ tracks }) => tracks)) {
    if (!isTransform(track) || track.deltaUnit || track.times.length < DENSE_KEYS) continue;
    if (!rootTracks.has(track.path)) compactTrack(track, unitOf(track, motionScale));
  }
}
