/**
 * A Spine skeleton with the bones, meshes, weights and keys of a scene. It is never drawn, so its vertices are not moved
 * into their bones' spaces, which would change no cost. Its keys are linear, which is Spine's cheapest kind.
 */
import {
  AtlasAttachmentLoader,
  type SkeletonData,
  SkeletonJson,
  SpineTexture,
  TextureAtlas,
} from '@esotericsoftware/spine-pixi-v8';
import { Texture } from 'pixi.js';
import type { Animation } from '../../src/index.ts';
import type { NodeData } from '../../src/nodes/node-data.ts';
import { PolygonShape, SHAPE_PROPERTIES } from '../../src/pixi/painters/polygon-shape.ts';
import { influencesOf } from '../../src/pixi/skinning/skin.ts';
import { DEGREE } from '../../src/values/matrix.ts';
import type { Value } from '../../src/values/value.ts';

export const CLIP = 'clip';

function meshOf(polygon: NodeData, skeleton: NodeData): { uvs: number[] } & Record<string, unknown> {
  const { points, indices } = new PolygonShape(SHAPE_PROPERTIES.map((name) => polygon.get(name)));
  const vertices = influencesOf(skeleton, polygon.get('bones') as Value[], points.length / 2).flatMap(
    (influences, i) => [
      influences.length,
      ...influences.flatMap(({ bone, weight }) => [bone + 1, points[i * 2], points[i * 2 + 1], weight]),
    ],
  );
  return { type: 'mesh', path: 'white', uvs: Array.from(points, () => 0), triangles: [...indices], vertices };
}

function timelinesOf(clip: Animation, bone: NodeData): Record<string, object[]> {
  const timelines: Record<string, object[]> = {};
  for (let track = 0; track < clip.getTrackCount(); track++) {
    const [path, property] = clip.trackGetPath(track).split(':');
    if (path !== bone.path) continue;
    const keys = Array.from({ length: clip.trackGetKeyCount(track) }, (_, key) => {
      const [x, y] = [clip.trackGetKeyValue(track, key)].flat() as number[];
      return { time: clip.trackGetKeyTime(track, key), x, y, value: property === 'rotation' ? x / DEGREE : x };
    });
    timelines[property === 'position' ? 'translate' : property === 'scale' ? 'scale' : 'rotate'] = keys;
  }
  return timelines;
}

export function spineTwin(
  skeleton: NodeData,
  bones: readonly NodeData[],
  polygons: readonly NodeData[],
  clip: Animation,
): { data: SkeletonData; vertices: number } {
  const atlas = new TextureAtlas('white.png\nsize: 1,1\nwhite\nbounds: 0,0,1,1\n');
  atlas.pages[0].setTexture(SpineTexture.from(Texture.WHITE.source));
  const meshes = polygons.map((polygon) => meshOf(polygon, skeleton));
  const data = new SkeletonJson(new AtlasAttachmentLoader(atlas)).readSkeletonData({
    bones: [{ name: skeleton.path }, ...bones.map(({ path, parent }) => ({ name: path, parent: parent?.path }))],
    slots: polygons.map(({ path }) => ({ name: path, bone: skeleton.path, attachment: 'mesh' })),
    skins: [
      { name: 'default', attachments: Object.fromEntries(polygons.map(({ path }, i) => [path, { mesh: meshes[i] }])) },
    ],
    animations: { [CLIP]: { bones: Object.fromEntries(bones.map((bone) => [bone.path, timelinesOf(clip, bone)])) } },
  });
  return { data, vertices: meshes.reduce((sum, { uvs }) => sum + uvs.length / 2, 0) };
}
