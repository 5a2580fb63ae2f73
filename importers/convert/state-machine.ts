import type { StateMachineJson, TransitionJson } from '../../src/format/graph-schema.ts';
import { asText } from '../variant.ts';
import type { Context } from './context.ts';
import { Fields } from './fields.ts';
import type { ConvertChild } from './graph-child.ts';
import { defined } from './json.ts';
import { convertCurve } from './leaves.ts';

const ADVANCE_ENABLED = 1;

type StateJson = StateMachineJson['states'][number];

/** Every machine has these two states, at these positions until they are moved. */
const BUILT_IN = new Map<string, [number, number]>([
  ['Start', [200, 100]],
  ['End', [900, 100]],
]);

function convertStates(machine: Fields, child: ConvertChild): StateJson[] {
  const states: StateJson[] = [...BUILT_IN].map(([name, [x, y]]) => ({
    name,
    position: machine.vector2(`states/${name}/position`, [x, y]) ?? [x, y],
  }));
  for (const name of machine.named('states', 'node')) {
    const node = BUILT_IN.has(name) ? undefined : child(machine.get(`states/${name}/node`));
    if (node) states.push(defined({ name, position: machine.vector2(`states/${name}/position`), node }));
  }
  return states;
}

function advanceCondition(transition: Fields): string | undefined {
  const condition = transition.text('advance_condition');
  if (!/[/:]/.test(condition ?? '')) return condition;
  transition.warn(`Godot refuses the condition "${condition}", so it is left out.`);
  return undefined;
}

function convertTransition(from: string, to: string, transition: Fields, context: Context): TransitionJson {
  context.spendOn(transition.properties);
  return defined({
    from,
    to,
    switchMode: transition.choice('switch_mode', 3),
    advanceMode: transition.choice('advance_mode', 3, ADVANCE_ENABLED),
    advanceCondition: advanceCondition(transition),
    advanceExpression: transition.text('advance_expression'),
    xfadeTime: transition.single('xfade_time'),
    xfadeCurve: convertCurve(transition, 'xfade_curve', context),
    breakLoopAtEnd: transition.flag('break_loop_at_end'),
    reset: transition.flag('reset', true),
    priority: transition.double('priority', 1),
  });
}

function refusal(from: string, to: string, states: Set<string>): string | undefined {
  const unknown = [from, to].find((name) => !states.has(name));
  if (unknown !== undefined) return `there is no state "${unknown}"`;
  if (from === to) return 'it leads to its own state';
  return from === 'End' || to === 'Start' ? 'nothing can leave End or enter Start' : undefined;
}

export function convertStateMachine(machine: Fields, child: ConvertChild, context: Context): StateMachineJson {
  const states = convertStates(machine, child);
  const names = new Set(states.map(({ name }) => name));
  const transitions = new Map<string, TransitionJson>();
  for (const record of machine.records('transitions', 3)) {
    const [from, to] = [asText(record[0]) ?? '', asText(record[1]) ?? ''];
    const resource = context.follow(record[2], 'AnimationNodeStateMachineTransition');
    const fault = refusal(from, to, names) ?? (transitions.has(`${from}/${to}`) ? 'it is stored twice' : undefined);
    if (resource && !fault) {
      transitions.set(`${from}/${to}`, convertTransition(from, to, new Fields(resource, context.warn), context));
    } else {
      machine.warn(`the transition from "${from}" to "${to}" is left out, as in Godot: ${fault ?? 'it is empty'}.`);
    }
  }
  return {
    type: 'StateMachine',
    stateMachineType: machine.choice('state_machine_type', 3),
    allowTransitionToSelf: machine.flag('allow_transition_to_self'),
    resetEnds: machine.flag('reset_ends'),
    states,
    transitions: [...transitions.values()],
  };
}
