import { type GraphOutline, isEnd } from '../outline/graph.ts';
import type { Outline } from '../outline/outline.ts';
import { describeNode, describeTransition, describeValue } from '../outline/words.ts';

/** A quoted label. Whatever could mean something to Mermaid, Markdown or HTML becomes a character code. */
function label(...lines: string[]): string {
  const encode = (line: string): string =>
    line.replace(/[^\p{L}\p{N} ,.()/=!+_-]/gu, (character) => `#${character.codePointAt(0)};`);
  return `"${lines.map(encode).join('<br>') || ' '}"`;
}

/** A flowchart of every tree. Nodes are numbered, so names from the file appear only in labels. */
export function toMermaid({ mixers }: Outline): string {
  let count = 0;

  function draw(node: GraphOutline, id: string, title: string): string[] {
    const { machine, children, output, point } = node;
    const place = point === undefined ? '' : `at ${describeValue(point).replace(/[[\]]/g, '')}`;
    const caption = [...new Set([title, describeNode(node), place])].filter(Boolean);
    if (children.length === 0) return [`${id}[${label(...caption)}]`];

    const lines: string[] = [];
    const ids = new Map<string, string>();
    for (const child of children) {
      const childId = `n${count++}`;
      ids.set(child.name, childId);
      lines.push(...draw(child, childId, child.point !== undefined && /^\d+$/.test(child.name) ? '' : child.name));
    }
    const idOf = (name: string): string => {
      if (!ids.has(name)) {
        ids.set(name, `n${count++}`);
        lines.push(`${ids.get(name)}${isEnd(name) ? `((${label(name)}))` : `([${label(name)}])`}`);
      }
      return ids.get(name) as string;
    };
    const link = (from: string, to: string, text = '', arrow = '-->'): void => {
      const ends = [idOf(from), idOf(to)];
      lines.push(ends.join(` ${arrow}${text && `|${label(text)}|`} `));
    };
    for (const one of machine?.transitions ?? []) {
      link(one.from, one.to, describeTransition(one), one.advance === 'auto' ? '-->' : '-.->');
    }
    for (const { name, inputs = [] } of children) {
      for (const [i, input] of inputs.entries()) if (input !== null) link(input, name, inputs.length > 1 ? `${i}` : '');
    }
    if (output !== undefined) link(output, 'output');
    return [`subgraph ${id} [${label(caption.join(', '))}]`, ...lines.map((line) => `  ${line}`), 'end'];
  }

  const lines = mixers.flatMap(({ graph, path }) => (graph ? draw(graph, `n${count++}`, path) : []));
  return ['flowchart LR', ...(lines.length > 0 ? lines : [`n0[${label('No AnimationTree')}]`])].join('\n  ');
}
