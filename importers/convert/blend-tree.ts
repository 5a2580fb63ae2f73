import type { BlendTreeJson, GraphJson } from '../../src/format/graph-schema.ts';
import { asNumber, asText } from '../variant.ts';
import type { Context } from './context.ts';
import type { Fields } from './fields.ts';
import type { ConvertChild } from './graph-child.ts';
import { defined, unlessEmpty } from './json.ts';
import { MOST_INPUTS } from './leaves.ts';

const OUTPUT = 'output';
const INPUT_COUNTS: Partial<Record<GraphJson['type'], number>> = {
  TimeScale: 1,
  TimeSeek: 1,
  Blend2: 2,
  Add2: 2,
  Sub2: 2,
  OneShot: 2,
  Blend3: 3,
  Add3: 3,
};

function inputCount(node: GraphJson): number {
  return node.type === 'Transition' ? node.inputs.length : (INPUT_COUNTS[node.type] ?? 0);
}

export function convertBlendTree(tree: Fields, child: ConvertChild, context: Context): BlendTreeJson {
  const nodes = new Map<string, GraphJson>();
  const inputs = new Map<string, (string | null)[]>([[OUTPUT, [null]]]);
  for (const name of tree.named('nodes', 'node')) {
    const node = name === OUTPUT ? undefined : child(tree.get(`nodes/${name}/node`));
    if (!node) continue;
    nodes.set(name, node);
    inputs.set(name, Array(inputCount(node)).fill(null));
  }

  const connected = new Set<string>();
  for (const record of tree.records('node_connections', 3)) {
    const [to, index, from] = [asText(record[0]) ?? '', asNumber(record[1]) ?? -1, asText(record[2]) ?? ''];
    const slots = inputs.get(to) ?? [];
    // A script adds its node's inputs when it runs, so the connections are all that we see of them.
    if (nodes.get(to)?.type === 'Custom' && index < MOST_INPUTS) {
      for (; slots.length <= index; context.spend(1)) slots.push(null);
    }
    if (slots[index] !== undefined && nodes.has(from) && from !== to && !connected.has(from)) {
      connected.delete(slots[index] ?? OUTPUT);
      connected.add(from);
      slots[index] = from;
    } else {
      tree.warn(`Godot refuses the connection from "${from}" to input ${index} of "${to}", so it is left out.`);
    }
  }

  return {
    type: 'BlendTree',
    output: inputs.get(OUTPUT)?.[0] ?? undefined,
    nodes: [...nodes].map(([name, node]) =>
      defined({
        name,
        position: tree.vector2(`nodes/${name}/position`),
        inputs: unlessEmpty(inputs.get(name) ?? []),
        node,
      }),
    ),
  };
}
