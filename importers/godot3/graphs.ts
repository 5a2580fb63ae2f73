import { chunks } from '../convert/values.ts';
import { int, type ResourceFile, type StoredProperties, type StoredResource, type Variant } from '../resource.ts';
import { asArray, asFlag, asNumber, asReference, asText } from '../variant.ts';
import type { ReportDifference } from './clips.ts';
import { renamePath } from './renames.ts';

const Advance = { disabled: 0, auto: 2 } as const;
const SWITCH_AT_END = 2;
const DISCRETE = 1;
const NESTED_MACHINE = 1;
const DEFAULT_FADE = 0.1;

/** Godot 4 keeps these two names for the states that it gives every machine. */
export function renameState(name: string): string {
  return name === 'Start' || name === 'End' ? `${name}_` : name;
}

/** The values that refer to a graph node's children, each with the name that its parameters go under. */
export function childrenOf(properties: StoredProperties): [name: string, child: Variant][] {
  return [...properties].flatMap(([property, value]): [string, Variant][] => {
    const name = /^(?:nodes\/|states\/|blend_point_)([^/]+)\/node$/.exec(property)?.[1];
    return name === undefined ? [] : [[name, value]];
  });
}

export function renameFilters(node: StoredProperties, typeAt?: (path: string) => string | undefined): void {
  const paths = asArray(node.get('filters'))?.map((filter) => asText(filter) ?? '');
  if (paths)
    node.set(
      'filters',
      paths.map((path) => renamePath(path, typeAt?.(path)).name),
    );
}

export function upgradeGraphNode({ type, properties }: StoredResource, differs: ReportDifference): void {
  renameFilters(properties);
  switch (type.replace(/^AnimationNode/, '')) {
    case 'OneShot':
      for (const fade of ['fadein_time', 'fadeout_time']) properties.set(fade, properties.get(fade) ?? DEFAULT_FADE);
      if (asNumber(properties.get('mix_mode'))) differs("an additive OneShot is mixed by Godot 4's arithmetic.");
      break;
    case 'Transition':
      if (asNumber(properties.get('xfade_time'))) breakLoops(properties);
      break;
    case 'Add2':
    case 'Add3':
      differs(`${type} is mixed by Godot 4's arithmetic, which gives its added input another weight.`);
      break;
    case 'BlendSpace1D':
    case 'BlendSpace2D':
      // Godot 3 keeps every point of an interpolated space running.
      if (!asNumber(properties.get('blend_mode'))) properties.set('sync', true);
      if (asNumber(properties.get('blend_mode')) === DISCRETE) {
        differs('a discrete blend space keeps its time when it changes point, where Godot 3 starts the clip again.');
      }
      break;
    case 'StateMachineTransition':
      upgradeTransition(properties, differs);
      break;
  }
}

/** In Godot 3 an input that advances by itself starts to fade near the end of a loop too. */
function breakLoops(transition: StoredProperties): void {
  for (const [name, value] of [...transition]) {
    if (name.endsWith('/auto_advance')) transition.set(name.replace('auto_advance', 'break_loop_at_end'), value);
  }
}

/** In Godot 3 a condition advances by itself, `auto_advance` does not wait for it, and a loop has an end. */
function upgradeTransition(transition: StoredProperties, differs: ReportDifference): void {
  const condition = asText(transition.get('advance_condition'));
  const isAuto = asFlag(transition.get('auto_advance'));
  if (isAuto && condition) {
    transition.delete('advance_condition');
    differs(`the condition "${condition}" is left out of a transition that advances without it.`);
  }
  if (asNumber(transition.get('switch_mode')) === SWITCH_AT_END) transition.set('break_loop_at_end', true);
  if (asFlag(transition.get('disabled'))) transition.set('advance_mode', int(Advance.disabled));
  else if (isAuto || condition) transition.set('advance_mode', int(Advance.auto));
}

/** `start_node` and `end_node` become transitions from Start and to End. */
export function upgradeStateMachines(
  file: ResourceFile,
  differsAt: (machine: StoredResource) => ReportDifference,
): void {
  const resources = [...file.subResources.values(), file.main];
  const children = resources.flatMap(({ properties }) => childrenOf(properties));
  const nested = new Set(children.map(([, child]) => file.subResources.get(asReference(child)?.id ?? '')));

  const automatic = (switchMode: number): Variant => {
    const id = `Transition_${file.subResources.size}`;
    const properties = new Map<string, Variant>([
      ['advance_mode', int(Advance.auto)],
      ['switch_mode', int(switchMode)],
      ['break_loop_at_end', switchMode === SWITCH_AT_END],
    ]);
    file.subResources.set(id, { type: 'AnimationNodeStateMachineTransition', properties });
    return { type: 'SubResource', id };
  };

  for (const machine of resources.filter(({ type }) => type === 'AnimationNodeStateMachine')) {
    const { properties } = machine;
    const state = (value: Variant | undefined): string => renameState(asText(value) ?? '');
    const [start, end] = [state(properties.get('start_node')), state(properties.get('end_node'))];
    const stored = chunks(asArray(properties.get('transitions')) ?? [], 3);
    const transitions = stored.flatMap(([from, to, transition]) => [state(from), state(to), transition]);
    renameStates(properties, differsAt(machine));
    if (start) transitions.push('Start', start, automatic(0));
    // An end node only tells a parent when the machine is done. At the root, reaching End would stop it.
    if (nested.has(machine) && end) transitions.push(end, 'End', automatic(SWITCH_AT_END));
    if (nested.has(machine) && !start) properties.set('state_machine_type', int(NESTED_MACHINE));
    if (nested.has(machine)) {
      differsAt(machine)("a state machine within a graph tells its parent that it is done by Godot 4's rules.");
    }
    properties.set('transitions', transitions);
  }
}

function renameStates(machine: StoredProperties, differs: ReportDifference): void {
  for (const [property, value] of [...machine]) {
    const [group, name, field] = property.split('/');
    if (group !== 'states' || name === renameState(name)) continue;
    machine.delete(property);
    machine.set(`states/${renameState(name)}/${field}`, value);
    differs(`the state "${name}" is now "${renameState(name)}", since Godot 4 reserves its name.`);
  }
}
