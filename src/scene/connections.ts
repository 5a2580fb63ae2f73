import type { Emitter } from '../base/emitter.ts';
import type { ConnectionJson } from '../format/schema.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { Value } from '../values/value.ts';
import { type JsonPlace, reject, type ValueLoader } from './loader.ts';

const DEFERRED = 1;
const ONE_SHOT = 4;

/** Makes one of the scene's `[connection]`s in a copy. `isEarly` says that the game has had no chance to bind yet. */
export type Connection = (instance: SceneInstance, isEarly: () => boolean) => void;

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
  return (instance, isEarly) => {
    const node = instance.node(from);
    const emitter = (node.driver?.signalNames.includes(signal) ? node.driver : node) as Emitter<
      Record<string, Value[]>
    >;
    emitter[flags & ONE_SHOT ? 'once' : 'on'](signal, (...args) => {
      const call = (): void => instance.node(to).receive(method, [...args.slice(0, args.length - unbinds), ...binds]);
      if (flags & DEFERRED || isEarly()) instance.dispatcher.defer(call);
      else call();
    });
  };
}
