import type { AssetJson, NodeJson } from '../../src/format/schema.ts';

const BACKGROUND_CANVAS = 3;

/** What a WorldEnvironment does to the 2D canvas in Godot, and not in a view. */
export function environmentOmissions({ type, properties }: NodeJson, { resources }: AssetJson): string[] {
  const { resource = '' } = Object(properties?.environment) as { resource?: string };
  const settings = resources?.[resource]?.properties ?? {};
  if (type !== 'WorldEnvironment' || settings.background_mode !== BACKGROUND_CANVAS) return [];
  const needsHdr = settings.glow_enabled && !settings.glow_bloom && Number(settings.glow_hdr_threshold ?? 1) >= 1;
  const isGraded = settings.tonemap_mode || (settings.adjustment_enabled && settings.adjustment_color_correction);
  return [
    ...(needsHdr ? ['no colour is brighter than white, so nothing passes a glow threshold of 1 or more'] : []),
    ...(isGraded ? ['tone mapping and colour correction are not applied'] : []),
  ];
}
