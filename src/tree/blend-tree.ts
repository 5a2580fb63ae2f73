import { fail, UnknownNameError } from '../base/errors.ts';
import { AnimationNode, checkName } from './animation-node.ts';
import type { GraphNode, Processor } from './graph-node.ts';

export type Position = readonly [x: number, y: number];

const OUTPUT = 'output';

interface BlendTreeEntry {
  readonly node: AnimationNode | undefined;
  position: Position;
  /** The node on each input. */
  readonly inputs: (BlendTreeEntry | undefined)[];
  /** The node that it was last connected to. */
  consumer?: BlendTreeEntry;
}

/**
 * Nodes that feed each other's inputs, and in the end the one named `output`.
 *
 *     tree.addNode('Run', new AnimationNodeAnimation({ animation: 'run' }));
 *     tree.connectNode('output', 0, 'Run');
 */
export class AnimationNodeBlendTree extends AnimationNode {
  readonly #entries = new Map<string, BlendTreeEntry>([
    [OUTPUT, { node: undefined, position: [300, 150], inputs: [] }],
  ]);

  addNode(name: string, node: AnimationNode, position: Position = [0, 0]): void {
    checkName(name, this.hasNode(name));
    this.#entries.set(name, { node, position, inputs: [] });
    this.changed();
  }

  removeNode(name: string): void {
    this.getNode(name);
    const entry = this.#entry(name);
    for (const { inputs } of this.#entries.values())
      if (inputs.includes(entry)) inputs[inputs.indexOf(entry)] = undefined;
    entry.inputs.length = 0;
    this.#entries.delete(name);
    this.changed();
  }

  renameNode(name: string, newName: string): void {
    this.getNode(name);
    checkName(newName, this.hasNode(newName));
    this.#entries.set(newName, this.#entry(name)).delete(name);
    this.changed();
  }

  hasNode(name: string): boolean {
    return this.#entries.has(name);
  }

  getNode(name: string): AnimationNode {
    return this.#entry(name).node ?? fail('"output" is the end of the tree, not a node.');
  }

  getNodeList(): string[] {
    return [...this.#entries.keys()].sort();
  }

  getNodePosition(name: string): Position {
    return this.#entry(name).position;
  }

  setNodePosition(name: string, position: Position): void {
    this.#entry(name).position = position;
  }

  /** Feeds `outputNode` into an input of `inputNode`. A node can feed only one input. */
  connectNode(inputNode: string, inputIndex: number, outputNode: string): void {
    this.getNode(outputNode);
    const [consumer, source] = [this.#entry(inputNode), this.#entry(outputNode)];
    const { node, inputs } = consumer;
    if (!(inputIndex in (node?.inputNames ?? [OUTPUT]))) fail(`"${inputNode}" has no input ${inputIndex}.`);
    if (inputNode === outputNode || source.consumer?.inputs.includes(source)) {
      fail(`"${outputNode}" cannot feed itself, or a second input.`);
    }
    inputs[inputIndex] = source;
    source.consumer = consumer;
    this.changed();
  }

  disconnectNode(inputNode: string, inputIndex: number): void {
    this.#entry(inputNode).inputs[inputIndex] = undefined;
    this.changed();
  }

  /** @internal */
  compile(tree: GraphNode): Processor {
    const { graph, path } = tree;
    const compiled = new Map<BlendTreeEntry | undefined, GraphNode>();
    graph.withinChain(this.#longestChain(), () => {
      for (const [name, entry] of this.#entries) compiled.set(entry, graph.add(`${path}/${name}`, entry.node));
    });
    for (const entry of this.#entries.values()) {
      const node = compiled.get(entry) as GraphNode;
      node.inputs = (entry.node?.inputNames ?? [OUTPUT]).map((input, i) => {
        const processor = { process: () => node.refuse(`nothing is connected to its input "${input}"`) };
        return compiled.get(entry.inputs[i]) ?? graph.scratchNode(`${node.path}/${i}`).assign(processor);
      });
      node.processor.link?.();
    }
    const [last] = (compiled.get(this.#entry(OUTPUT)) as GraphNode).inputs;
    return { process: () => tree.pass(last) };
  }

  /** The most nodes that a step goes through, from the output down. Each feeds only one input, so there is no circle. */
  #longestChain(): number {
    let length = 0;
    for (let level = [this.#entry(OUTPUT)]; level.length > 0; length++) {
      level = level.flatMap(({ inputs }) => inputs.filter((input) => input !== undefined));
    }
    return length;
  }

  #entry(name: string): BlendTreeEntry {
    const entry = this.#entries.get(name);
    if (!entry) throw new UnknownNameError('node', name, this.#entries.keys());
    return entry;
  }
}
