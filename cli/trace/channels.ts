/** Reads and calls a scene by Godot's own addresses, such as `Tree:parameters/playback@travel`. */
import { quat } from 'gl-matrix';
import { fail } from '../../src/base/errors.ts';
import { camelCase } from '../../src/base/members.ts';
import { Resource, type Scene, type SceneNode, type Value } from '../../src/index.ts';
import { KEPT } from './kept-apart.ts';

export function splitLast(text: string, separator: string): [string, string] {
  const at = text.lastIndexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** A case's value, where `{ "Vector2": [x, y] }` and the like say which of Godot's types is meant. */
export function untag(json: unknown): Value {
  if (typeof json !== 'object' || !json) return json as Value;
  if (Array.isArray(json)) return json.map(untag);
  const [tag, content] = Object.entries(json)[0] ?? ['Dictionary', {}];
  if (tag !== 'Dictionary') return untag(content);
  return new Map(Object.entries(content as object).map(([key, value]) => [key, untag(value)]));
}

/** A value as a trace spells it. */
export function plain(value: unknown): unknown {
  if (value instanceof Resource) return value.path;
  if (value instanceof Map || Array.isArray(value)) return [...value].map(plain);
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
}

export function receiverAt(scene: Scene, address: string): object {
  const [path, parameter] = address.split(':');
  const node = scene.node(path);
  const mixer = scene.mixers.find((other) => other.node === node) ?? fail(`"${path}" is not a mixer.`);
  return parameter ? (callMethod(mixer, 'playback', [parameter]) as object) : mixer;
}

/** Godot's getters and setters are properties here. */
export function callMethod(receiver: object, method: string, args: readonly unknown[]): unknown {
  const member: unknown = method in Object.prototype ? undefined : Reflect.get(receiver, method);
  if (typeof member === 'function') return member.apply(receiver, args);
  const [, verb, initial = '', rest] = /^(get|is|set)([A-Z])(\w*)$/.exec(method) ?? [];
  const property = [initial.toLowerCase() + rest, `playback${initial}${rest}`].find((name) => name in receiver);
  if (!property) fail(`There is no method "${method}".`);
  return verb === 'set' ? Reflect.set(receiver, property, args[0]) : Reflect.get(receiver, property);
}

function orientation(node: SceneNode): unknown {
  if (node.isWritten('quaternion') || !node.isWritten('rotation')) return node.get('quaternion');
  const [x, y, z] = node.get<number[]>('rotation').map((angle) => (angle * 180) / Math.PI);
  return quat.fromEuler([0, 0, 0, 1], x, y, z, 'yxz');
}

/** What the node's own getter gives, whoever has written it, or null once the node has been freed. */
export function readLiveChannel(scene: Scene, channel: string): unknown {
  const [address, getter] = splitLast(channel, '@');
  const [path, ...names] = address.split(':');
  const node = scene.disposed ? null : scene.node().getNodeOrNull(path);
  if (!node) return null;
  if (getter === 'rotation' && names.length === 0) return node.get('quaternion');
  return getter ? readChannel(scene, channel) : node.get(names.join(':'));
}

export function readChannel(scene: Scene, channel: string): unknown {
  const [address, getter] = splitLast(channel, '@');
  const [path, ...names] = address.split(':');
  const node = scene.node(path);
  if (!getter) {
    const property = (node.isWritten(KEPT + names[0]) ? KEPT : '') + names.join(':');
    const isOwn = node.has(property) && scene.mixers.some((mixer) => mixer.node === node);
    return isOwn || node.isWritten(property) ? node.get(property) : null;
  }
  if (getter === 'blend_shape') return node.get(`blend_shapes/${names[0]}`);
  if (['position', 'rotation', 'scale'].includes(getter)) {
    if (names.length > 0) return node.get(`bones/${node.findBone(names[0])}/${getter}`);
    return getter === 'rotation' ? orientation(node) : node.get(getter);
  }
  if (getter === 'get_current_animation_position' && !scene.player(path).isPlaying()) return null;
  return callMethod(receiverAt(scene, address), camelCase(getter), []);
}
