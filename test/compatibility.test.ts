/** Holds the tables of docs/compatibility.md against Godot's ClassDB on one side, and our exports on the other. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { camelCase } from '../src/base/members.ts';
import * as animtree from '../src/index.ts';

interface GodotClass {
  properties: Record<string, unknown>;
  methods: string[];
  signals: string[];
  constants: Record<string, number>;
}

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const quoted = (text: string) => Array.from(text.matchAll(/`([^`]+)`/g), (match) => match[1]);

const classes: Record<string, GodotClass> = JSON.parse(read('fixtures/classes.json'));
const [introduction, ...sections] = read('../docs/compatibility.md').split('\n### ');
const exported: Record<string, never> = animtree as never;

function instanceOf(name: string): Record<string, unknown> {
  const scene = animtree.createScene(['AnimationPlayer', 'AnimationTree'].map((type) => ({ path: type, type })));
  if (/Mixer|Player$/.test(name)) return scene.player() as never;
  if (name === 'AnimationTree') return scene.tree() as never;
  scene.tree().treeRoot = new animtree.AnimationNodeStateMachine();
  if (name.endsWith('Playback')) return scene.tree().playback() as never;
  return name in exported ? Reflect.construct(exported[name], []) : {};
}

/** Signals exist only as types. */
function hasSignal(name: string, signal: string): boolean {
  const isMixer = /Mixer|Player$|nTree$/.test(name);
  if (!isMixer && !name.endsWith('Playback')) return false;
  return read(isMixer ? '../src/mixer/signals.ts' : '../src/tree/state-machine/playback.ts').includes(
    `\n  ${signal}: [`,
  );
}

describe.each(Object.entries(classes))('%s', (name, { properties, methods, signals, constants }) => {
  const members = [
    ...Object.keys(properties),
    ...methods.map((method) => `${method}()`),
    ...signals,
    ...Object.keys(constants),
  ];
  const section = sections.find((text) => text.startsWith(`${name}\n`)) ?? '';
  const rows = Array.from(section.matchAll(/^\| (`.*) \| (.*) \|$/gm), ([, godot, ours]) => ({
    godot: quoted(godot).flatMap((entry) =>
      entry.endsWith('*') ? members.filter((member) => member.startsWith(entry.slice(0, -1))) : entry,
    ),
    ours,
  }));
  const instance = instanceOf(name);

  function isOurs(member: string): boolean {
    if (signals.includes(member)) return hasSignal(name, member);
    if (member in constants) return exported[name][member] === constants[member];
    return member.endsWith('()')
      ? typeof instance[camelCase(member.slice(0, -2))] === 'function'
      : camelCase(member) in instance;
  }

  if (members.length === 0) {
    it('is named, and exported unless it is said to have no counterpart', () => {
      expect(quoted(introduction)).toContain(name);
      expect(name in exported).toBe(!/Root|Output/.test(name));
    });
    return;
  }

  it('has each of its members listed once, as the same exactly where we have it', () => {
    expect(rows.flatMap((row) => row.godot).sort()).toEqual([...members].sort());
    const same = rows.filter((row) => row.ours.startsWith('the same')).flatMap((row) => row.godot);
    expect(same.sort()).toEqual(members.filter(isOurs).sort());
  });

  it('names only replacements that exist, and has Godot’s defaults', () => {
    expect(rows.flatMap((row) => quoted(row.ours)).filter((ours) => !isOurs(ours) && !(ours in exported))).toEqual([]);
    // ClassDB has no default for the properties of an abstract class, nor for some that are never stored.
    const known = Object.entries(properties).filter(([property, value]) => value !== null && isOurs(property));
    expect(known.map(([property]) => [property, instance[camelCase(property)]])).toEqual(known);
  });
});
