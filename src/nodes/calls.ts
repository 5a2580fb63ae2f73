/** Who answers a method's name: the game first, then the node's class, then the accessors that every property has. */
import { AnimtreeError, UnknownNameError } from '../base/errors.ts';
import { toValue, type Value } from '../values/value.ts';
import type { SceneNode } from './scene-node.ts';
import type { Receiver } from './script.ts';

/** Whether the property is its class's, and not a script's. */
function isEngineProperty(node: SceneNode, name: string): boolean {
  const { data, driver, instance } = node;
  const isKnown = data.engineClass ? data.engineClass.defaults.has(name) : node.has(name);
  return isKnown || driver?.readProperty(name) !== undefined || !!instance.classes.property(data, name);
}

/** `show`, `hide`, `set_…`, `get_…` and `is_…`. */
function propertyMethod(node: SceneNode, method: string): Receiver | undefined {
  const isToggle = method === 'show' || method === 'hide';
  const [, verb, property = 'visible'] = /^(set|get|is)_(.+)/.exec(method) ?? [];
  if (!(isToggle || verb) || !isEngineProperty(node, property)) return undefined;
  if (isToggle) return () => node.set(property, method === 'show');
  return verb === 'set' ? (value) => node.set(property, value) : () => node.get(property);
}

function builtInMethod(node: SceneNode, name: string): Receiver | undefined {
  const [nodeClass, method] = node.instance.classes.method(node.data, name) ?? [];
  const self = nodeClass && node.stateOf(nodeClass);
  return method && self !== undefined ? (...args) => method(self, ...args) : propertyMethod(node, name);
}

export function findMethod(node: SceneNode, name: string): Receiver | undefined {
  return node.script?.method(name) ?? builtInMethod(node, name);
}

export function unknownMethod({ instance, data, script }: SceneNode, name: string): UnknownNameError {
  const builtIn = instance.classes.classesOf(data).flatMap(({ methods = {} }) => Object.keys(methods));
  return new UnknownNameError(`method of "${data.path}" named`, name, [...(script?.handlers.keys() ?? []), ...builtIn]);
}

/** Delivers a method key or a connected signal. Where Godot would print an error and go on, this warns. */
export function deliver(node: SceneNode, method: string, args: readonly Value[]): void {
  if (node.isFreed) return;
  const { template, dispatcher } = node.instance;
  const own = node.script?.method(method);
  const receiver = own ?? builtInMethod(node, method);
  if (!receiver) template.warn(`Nothing receives ${method}() on "${node.path}". Use bind() or handle() on that node.`);
  try {
    receiver?.(...args.map((arg) => (Array.isArray(arg) ? toValue(arg) : arg)));
  } catch (error) {
    if (own || !(error instanceof AnimtreeError)) dispatcher.postpone(error);
    else template.warn(`${method}() on "${node.path}" does nothing. ${error.message}`);
  }
}
