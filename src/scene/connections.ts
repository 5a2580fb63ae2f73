import type { ConnectionJson } from '../format/schema.ts';
import { deliver } from '../nodes/calls.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { Value } from '../values/value.ts';
import { type JsonPlace, reject, type ValueLoader } from './value-loader.ts';

const DEFERRED = 1;
const ONE_SHOT = 4;

/** Makes one of the scene's `[connection]`s in a copy. */
export type Connection = (instance: SceneInstance) => void;

export function loadConnection(
  json: ConnectionJson,
  root: NodeData,
  loader: ValueLoader,
  place: JsonPlace,
): Connection {
  const { signal, method, unbinds = 0, flags = 0 } = json;
  const [from, to] = (['from', 'to'] as const).map(
    (end) => root.find(json[end]) ?? reject([...place, end], 'there is no such node.'),
  );
  const binds = loader.value(json.binds ?? [], [...place, 'binds']) as Value[];
  return (instance) => {
    const listener = (...args: Value[]): void => {
      const call = (): void => deliver(instance.node(to), method, [...args.slice(0, args.length - unbinds), ...binds]);
      // While the scene is being instantiated, the game has had no chance to bind the receiver.
      if (flags & DEFERRED || instance.isStarting) instance.dispatcher.defer(call);
      else call();
    };
    instance
      .node(from)
      .emitterOf(signal)
      .connect(signal, listener, (flags & ONE_SHOT) > 0);
  };
}
