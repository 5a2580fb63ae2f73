/** What the runner learns of the course, all of it by casting rays against boxes. It runs along +z. */
import { type Box3, Ray, Vector3 } from 'three';

export interface Obstacle {
  /** From the runner to its near face. */
  readonly distance: number;
  /** Above the runner's feet. */
  readonly height: number;
  readonly length: number;
}

const [FORWARD, BACK, DOWN] = [new Vector3(0, 0, 1), new Vector3(0, 0, -1), new Vector3(0, -1, 0)];
const KNEE = 0.4;
const HIGHEST = 4;
const LONGEST = 8;
const PROBE_SPACING = 0.25;
const SKIN = 0.01;

/** How far the ray goes before it meets a box. */
function cast(boxes: readonly Box3[], origin: Vector3, direction: Vector3): number {
  const ray = new Ray(origin, direction);
  return Math.min(...boxes.map((box) => ray.intersectBox(box, new Vector3())?.distanceTo(origin) ?? Infinity));
}

/** The height of what lies under a point: a box, or the floor at 0. */
export function groundUnder(boxes: readonly Box3[], point: Vector3): number {
  return Math.max(point.y + KNEE - cast(boxes, point.clone().setY(point.y + KNEE), DOWN), 0);
}

export function obstacleAhead(boxes: readonly Box3[], feet: Vector3, range: number): Obstacle | undefined {
  const from = (up: number, ahead: number): Vector3 => new Vector3(0, up, ahead).add(feet);
  const distance = cast(boxes, from(KNEE, 0), FORWARD);
  if (distance > range) return undefined;
  const heightAt = (ahead: number): number => HIGHEST - cast(boxes, from(HIGHEST, ahead), DOWN);
  const height = heightAt(distance + SKIN);
  // Rays from above walk along the top until it ends. One cast back from there finds the far face exactly.
  let beyond = distance + PROBE_SPACING;
  while (beyond < distance + LONGEST && heightAt(beyond) > height - SKIN) beyond += PROBE_SPACING;
  const overshoot = Math.min(cast(boxes, from(height - SKIN, beyond), BACK), PROBE_SPACING);
  return { distance, height, length: beyond - overshoot - distance };
}
