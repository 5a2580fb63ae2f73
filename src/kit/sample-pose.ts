import { Sources } from '../base/editable.ts';
import { checkFinite, fail } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import { BEZIER, SCALE_3D, type TrackData, VALUE } from '../clip/track-data.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { wrapTime } from '../values/wrap.ts';
import { type Joint, type JointPose, type LocalPose, restPose } from './pose.ts';

const PARTS: readonly string[] = ['position', 'rotation', 'scale'];

/** Where in a pose one track writes. */
interface Route {
  readonly track: number;
  readonly joint: number;
  readonly part: keyof JointPose;
  /** The one component that it animates, or -1. */
  readonly axis: number;
}

interface Routing {
  readonly skeleton: readonly Joint[];
  readonly sources: Sources;
  readonly routes: readonly Route[];
}

const routings = /* @__PURE__ */ new WeakMap<Animation, Routing>();

/** A Skeleton3D's bones, or else a 2D node and the nodes below it, named by their paths and at rest as in their file. */
export function skeletonOf(skeleton: SceneNode): Joint[] {
  const { data } = skeleton;
  if (data.bones.length > 0) return structuredClone(data.bones) as Joint[];
  const joints: Joint[] = [];
  const add = (node: NodeData, parent: number): void => {
    const rest = {
      position: node.get('position') ?? [0, 0],
      rotation: node.get('rotation') ?? 0,
      scale: node.get('scale') ?? [1, 1],
    } as JointPose;
    if (rest.position.length !== 2) fail(`"${node.path}" is neither a Skeleton3D nor a 2D node.`);
    const index = joints.push({ name: node.path, parent, rest: structuredClone(rest) }) - 1;
    for (const child of node.children.values()) if (!child.engineClass || child.isClass('Node2D')) add(child, index);
  };
  add(data, -1);
  return joints;
}

/** A track finds its joint by its bone's name, or by its node's path, or failing those by the node's name alone. */
function routeOf(skeleton: readonly Joint[], { type, path, enabled }: TrackData, track: number): Route[] {
  const [node, ...names] = path.split(':');
  const isProperty = type === VALUE || type === BEZIER;
  const part = isProperty ? names[0] : type <= SCALE_3D ? PARTS[type - 1] : '';
  const name = isProperty ? node : (names[0] ?? node);
  let joint = skeleton.findIndex((other) => other.name === name);
  if (joint < 0) joint = skeleton.findIndex((other) => other.name === name.split('/').at(-1));
  if (!enabled || joint < 0 || !PARTS.includes(part)) return [];
  if (isProperty && part === 'rotation' && typeof skeleton[joint].rest.rotation !== 'number') {
    fail(`The track "${path}" has Euler angles, and its joint a quaternion.`);
  }
  return [{ track, joint, part: part as keyof JointPose, axis: isProperty ? ['x', 'y', 'z'].indexOf(names[1]) : -1 }];
}

function routesOf(skeleton: readonly Joint[], animation: Animation): readonly Route[] {
  const known = routings.get(animation);
  if (known?.skeleton === skeleton && !known.sources.stale) return known.routes;
  const routes = animation.tracks.flatMap((data, track) => routeOf(skeleton, data, track));
  if (routes.length === 0 && animation.tracks.length > 0) {
    fail(`None of the clip's tracks, such as "${animation.tracks[0].path}", moves a joint of the skeleton.`);
  }
  const sources = new Sources();
  sources.add(animation);
  routings.set(animation, { skeleton, sources, routes });
  return routes;
}

/** The clip's pose at a time, which wraps as the clip loops. What the clip does not animate is at rest. */
export function samplePose(skeleton: readonly Joint[], animation: Animation, time: number, out?: LocalPose): LocalPose {
  checkFinite("A clip's time", time);
  const pose = restPose(skeleton, out);
  const at = wrapTime(time, animation.length, animation.loopMode);
  for (const { track, joint, part, axis } of routesOf(skeleton, animation)) {
    const value = animation.trackInterpolate(track, at);
    if (value === null) continue;
    if (axis < 0) pose[joint][part] = value as number[];
    else (pose[joint][part] as number[])[axis] = value as number;
  }
  return pose;
}
