/** What every node does, whichever extras its scene uses. */
import { deliver } from './calls.ts';
import type { Accessor, NodeClass } from './node-class.ts';
import type { SceneNode } from './scene-node.ts';

function scheduling(name: string): Accessor<SceneNode> {
  return {
    set(node, value: number) {
      if (node.getStored(name) === value) return;
      node.setStored(name, value);
      for (const instance of node.instance.withDescendants()) {
        instance.modeRevision++;
        for (const behaviour of instance.behaviours) behaviour.readScheduling();
      }
    },
  };
}

export const anyNode: NodeClass = {
  name: 'Node',
  signals: ['tree_entered', 'tree_exiting', 'tree_exited'],
  properties: {
    process_mode: /* @__PURE__ */ scheduling('process_mode'),
    process_priority: /* @__PURE__ */ scheduling('process_priority'),
    process_physics_priority: /* @__PURE__ */ scheduling('process_physics_priority'),
  },
  methods: {
    queue_free: (node) => node.queueFree(),
    emit_signal: (node, signal: string, ...args) => node.emitSignal(signal, ...args),
    set: (node, property: string, value) => node.set(property, value),
    set_indexed: (node, property: string, value) => node.set(property, value),
    set_deferred: (node, property: string, value) => node.dispatcher.defer(() => node.set(property, value)),
    call_deferred: (node, method: string, ...args) => node.dispatcher.defer(() => deliver(node, method, args)),
    add_to_group: (node, group: string) => node.addToGroup(group),
    remove_from_group: (node, group: string) => node.removeFromGroup(group),
  },
};
