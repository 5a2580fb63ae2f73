/** What a pass needs that replaces every pixel of its target. */
import { Geometry, State } from 'pixi.js';
import type { ShaderProgram } from './program.ts';

export const FULL_TARGET_VERTEX = `#version 300 es
in vec2 aPosition;
out vec2 vUv;
void main() {
  vUv = aPosition * 0.5 + 0.5;
  gl_Position = vec4(aPosition, 0.0, 1.0);
}`;

const triangle = new Geometry({ attributes: { aPosition: [-1, -1, 3, -1, -1, 3] } });
const unblended = State.for2d();
unblended.blend = false;

/** The program must be bound, and have `FULL_TARGET_VERTEX` as its vertex shader. */
export function fillTarget({ renderer, glProgram }: ShaderProgram): void {
  renderer.state.set(unblended);
  renderer.geometry.bind(triangle, glProgram);
  renderer.geometry.draw('triangle-list', 3, 0);
}
