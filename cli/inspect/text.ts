import type { ClipOutline, EventOutline } from '../outline/clips.ts';
import { type GraphOutline, graphNodes, type MachineOutline, type ParameterOutline } from '../outline/graph.ts';
import type { MixerOutline, Outline } from '../outline/outline.ts';
import { describeCall, describeNode, describeTransition, describeValue } from '../outline/words.ts';
import { type colorsFor, counted, examples, printable } from '../terminal.ts';

type TextRow = string[];

interface TextTable {
  title: string;
  rows: TextRow[];
}

const WIDEST_COLUMN = 72;
const CLIPS_NAMED = 4;
const SIGNAL_SOURCES = {
  script: 'from its script',
  physics: 'from your physics',
  shortcut: 'for its shortcut, from your input',
  engine: 'where Godot would',
};

function aligned(rows: TextRow[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [i, { length }] of row.slice(0, -1).entries()) {
      if (length <= WIDEST_COLUMN) widths[i] = Math.max(widths[i] ?? 0, length);
    }
  }
  return cells.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widths[i] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

function describeEvent(event: EventOutline): string {
  if (event.kind === 'method') return describeCall(event.method, event.args);
  return event.kind === 'sound' ? `sound ${event.sound}` : `plays ${event.animation}`;
}

function clipTables(clips: ClipOutline[]): TextTable[] {
  const events = clips.flatMap(({ name, events, markers }) => [
    ...events.map((event) => [name, `${event.time} s`, event.node, describeEvent(event)]),
    ...markers.map((marker) => [name, `${marker.time} s`, '', `marker ${marker.name}`]),
  ]);
  const loops = { none: '', linear: 'loops', 'ping-pong': 'ping-pong' };
  return [
    {
      title: 'Clips',
      rows: clips.map((clip) => [clip.name, `${clip.length} s`, counted(clip.tracks, 'track'), loops[clip.loop]]),
    },
    { title: 'Events', rows: events },
  ];
}

function parameterRow({ path, type, value, isReadOnly, choices, range }: ParameterOutline): TextRow {
  const values = choices?.map(describeValue).join(' | ') ?? range?.map(describeValue).join(' to ') ?? '';
  return [path, type, describeValue(value), isReadOnly ? 'read-only' : values];
}

function machineTable({ playback, isGrouped, transitions }: MachineOutline, children: GraphOutline[]): TextTable {
  const exits = (state: string): TextRow[] =>
    transitions.filter(({ from }) => from === state).map((one) => [`  → ${one.to}`, describeTransition(one)]);
  return {
    title: `States of ${playback}${isGrouped ? ' (a group)' : ''}`,
    rows: [
      ['Start'],
      ...exits('Start'),
      ...children.flatMap((state) => [[state.name, describeNode(state)], ...exits(state.name)]),
    ],
  };
}

function mixerTables({ clips, clipsFrom, graph, parameters }: MixerOutline): TextTable[] {
  return [
    ...clipTables(clipsFrom === undefined ? clips : []),
    { title: 'Parameters', rows: parameters.map(parameterRow) },
    ...graphNodes(graph).flatMap(({ machine, children }) => (machine ? machineTable(machine, children) : [])),
  ];
}

function mixerFacts({ type, isActive, autoplay, clipsFrom, rootMotionTrack }: MixerOutline): string {
  const facts = [
    type,
    !isActive && 'not active',
    autoplay && `autoplays ${autoplay}`,
    clipsFrom && `clips from ${clipsFrom}`,
    rootMotionTrack && `root motion from ${rootMotionTrack}`,
  ];
  return facts.filter(Boolean).join(', ');
}

function inClips(clips: string[]): string {
  return `in ${examples(clips, CLIPS_NAMED)}`;
}

function checklistTables({ mixers, checklist }: Outline): TextTable[] {
  const { methods, connections, signals, variables, properties, scripts } = checklist;
  return [
    {
      title: 'Trees to switch on: scene.tree(path).active = true',
      rows: mixers.filter(({ type, isActive }) => type === 'AnimationTree' && !isActive).map(({ path }) => [path]),
    },
    {
      title: 'Methods that keys call: scene.node(path).bind(object)',
      rows: methods
        .filter(({ isBuiltIn }) => !isBuiltIn)
        .map(({ node, method, calls, clips }) => [node, describeCall(method, calls[0]), inClips(clips)]),
    },
    {
      title: 'Methods that signals call: scene.node(path).bind(object)',
      rows: connections
        .filter(({ isBuiltIn }) => !isBuiltIn)
        .map(({ from, signal, to, method }) => [to, `${method}()`, `on ${signal} of ${from}`]),
    },
    {
      title: 'Signals to emit: scene.node(path).emitSignal(signal, ...args)',
      rows: signals.map(({ node, signal, kind }) => [node, signal, SIGNAL_SOURCES[kind]]),
    },
    {
      title: 'Names that advance expressions read: scene.node(path).bind(object)',
      rows: variables.map(({ node, name, type }) => [node, name, `used as ${type}`]),
    },
    {
      title: 'Properties to act on: scene.node(path).watch(property, listener)',
      rows: properties.map(({ node, property, kind, clips }) => [node, property, kind, inClips(clips)]),
    },
    { title: 'Scripted graph nodes: parseAsset(json, { customNodes })', rows: scripts.map((script) => [script]) },
  ];
}

/** The text without the way to a node's parent, which is all that tells the instances of one scene apart. */
function withinParent(text: string, path: string): string {
  const parent = path.slice(0, Math.max(path.lastIndexOf('/'), 0));
  return parent ? text.replaceAll(` ${parent}`, ' ') : text;
}

export function toText(outline: Outline, { bold, cyan, dim }: ReturnType<typeof colorsFor>): string {
  const { source, nodes, mixers, unplayable } = outline;
  const heading = (title: string, facts = ''): string =>
    `${bold(printable(title))}${facts && `  ${dim(printable(facts))}`}`;
  const body = (tables: TextTable[], otherwise: string): string[] => {
    const lines = tables
      .filter(({ rows }) => rows.length > 0)
      .flatMap(({ title, rows }) => [`  ${cyan(printable(title))}`, ...aligned(rows).map((line) => `    ${line}`)]);
    return lines.length > 0 ? lines : [`  ${otherwise}`];
  };
  // A level instances one coin many times, and its mixer is described once.
  const alike = new Map<string, { paths: string[]; facts: string; lines: string[] }>();
  for (const mixer of mixers) {
    const own = { paths: [], facts: mixerFacts(mixer), lines: body(mixerTables(mixer), 'Nothing to set.') };
    const key = withinParent(`${own.facts} ${own.lines.join(' ').replace(/ +/g, ' ')}`, mixer.path);
    const block = alike.get(key) ?? own;
    block.paths.push(mixer.path);
    alike.set(key, block);
  }
  const sections = [
    [heading(source, `${counted(nodes.length, 'node')}, ${counted(mixers.length, 'mixer')}`)],
    ...Array.from(alike.values(), ({ paths, facts, lines }) => [heading(examples(paths), facts), ...lines]),
    [heading('What the game must supply'), ...body(checklistTables(outline), 'Nothing.')],
    [
      heading('What cannot be played'),
      ...(unplayable.length > 0 ? unplayable : ['Nothing.']).map((line) => `  ${printable(line)}`),
    ],
  ];
  return sections.map((lines) => lines.join('\n')).join('\n\n');
}
