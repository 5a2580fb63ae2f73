import { quat, vec3 } from 'gl-matrix';
import {
  type Animation,
  AnimationLibrary,
  createScene,
  type Motion2D,
  type Motion3D,
  type Scene,
} from '../../src/index.ts';

export const ROOT = 'Rig:root';

/** Degrees about y, then about x. */
export function turned(yaw: number, pitch = 0): Motion3D['rotation'] {
  return quat.fromEuler([0, 0, 0, 1], pitch, yaw, 0, 'yxz') as Motion3D['rotation'];
}

/** A skeleton of two bones and a 2D node, with a player that has these clips. */
export function sceneWith(clips: Record<string, Animation>, rootRest: Partial<Motion3D> = {}, rig = {}): Scene {
  const bones = ['root', 'hip'].map((name, i) => {
    const rest = { ...STILL, scale: [1, 1, 1] as Motion3D['position'], ...(i === 0 && rootRest) };
    return { name, parent: i - 1, rest, pose: rest };
  });
  const scene = createScene([
    { path: 'Rig', type: 'Skeleton3D', bones, properties: rig },
    { path: 'Body', type: 'Node2D', properties: { position: [0, 0], rotation: 0, skew: 0 } },
    { path: 'Player', type: 'AnimationPlayer' },
  ]);
  scene.player().addAnimationLibrary('', new AnimationLibrary(clips));
  return scene;
}

export const STILL: Motion3D = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

/** Where a body gets to that takes each movement in its own frame. */
export function compose(...steps: Motion3D[]): Motion3D {
  return steps.reduce((body, step) => {
    const move = vec3.transformQuat([0, 0, 0], step.position, body.rotation);
    const rotation = quat.multiply([0, 0, 0, 1], body.rotation, step.rotation);
    return { position: vec3.add([0, 0, 0], body.position, move), rotation } as Motion3D;
  }, STILL);
}

export function compose2D(...steps: Motion2D[]): Motion2D {
  return steps.reduce(
    ({ position: [x, y], rotation }, { position: [dx, dy], rotation: turn }) => {
      const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
      return { position: [x + dx * cos - dy * sin, y + dx * sin + dy * cos], rotation: rotation + turn };
    },
    { position: [0, 0], rotation: 0 },
  );
}

export function rootPose(scene: Scene): Motion3D {
  const rig = scene.node('Rig');
  return { position: rig.get('bones/0/position'), rotation: rig.get('bones/0/rotation') };
}

/** The larger of the distance between two placements and that between their quaternions. */
export function difference(a: Motion3D, b: Motion3D): number {
  const side = quat.dot(a.rotation, b.rotation) < 0 ? -1 : 1;
  return Math.max(
    vec3.distance(a.position, b.position),
    ...a.rotation.map((n, i) => Math.abs(n - side * b.rotation[i])),
  );
}
