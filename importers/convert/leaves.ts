/** The graph nodes that hold no others. */
import type { GraphJson, TransitionJson } from '../../src/format/graph-schema.ts';
import { asNumber, asReference, asText } from '../variant.ts';
import type { Context } from './context.ts';
import { Fields, finiteSingles } from './fields.ts';
import { shortestFloat32 } from './float32.ts';
import { defined, unlessEmpty } from './json.ts';

type CurveJson = TransitionJson['xfadeCurve'];
type GraphOfType<Type> = Extract<GraphJson, { type: Type }>;
type Filtered = Pick<GraphOfType<'Blend2'>, 'sync' | 'filterEnabled' | 'filters'>;

/** Godot sets no limit. This one keeps a damaged count from filling the memory. */
export const MOST_INPUTS = 1024;
const NOT_SCRIPT_VARIABLES = /^(script|sync|filter_enabled|filters|resource_\w+|metadata\/.*)$/;

export function convertCurve(owner: Fields, name: string, context: Context): CurveJson {
  const resource = context.follow(owner.get(name), 'Curve');
  if (!resource) return undefined;
  context.spendOn(resource.properties);
  const curve = new Fields(resource, context.warn);
  const points = curve.records('_data', 5).map(([position, left, right]) => {
    const tangents = [left, right].map((tangent) => shortestFloat32(asNumber(tangent) ?? NaN));
    return [...(finiteSingles(position, 2) ?? [NaN]), ...tangents];
  });
  if (points.flat().every(Number.isFinite)) return points as CurveJson;
  curve.warn('this Curve is malformed, and is left out.');
  return undefined;
}

function filtered(node: Fields): Filtered {
  return {
    sync: node.flag('sync'),
    filterEnabled: node.flag('filter_enabled'),
    filters: unlessEmpty(node.list('filters').flatMap((path) => asText(path) ?? [])),
  };
}

function animation(node: Fields): GraphOfType<'Animation'> {
  return {
    type: 'Animation',
    animation: node.text('animation') ?? '',
    playMode: node.choice('play_mode', 2),
    advanceOnStart: node.flag('advance_on_start'),
    useCustomTimeline: node.flag('use_custom_timeline'),
    timelineLength: node.double('timeline_length', 1),
    stretchTimeScale: node.flag('stretch_time_scale', true),
    startOffset: node.double('start_offset'),
    loopMode: node.choice('loop_mode', 3),
  };
}

function oneShot(node: Fields, context: Context): GraphOfType<'OneShot'> {
  return {
    type: 'OneShot',
    mixMode: node.choice('mix_mode', 2),
    fadeinTime: node.double('fadein_time'),
    fadeinCurve: convertCurve(node, 'fadein_curve', context),
    fadeoutTime: node.double('fadeout_time'),
    fadeoutCurve: convertCurve(node, 'fadeout_curve', context),
    breakLoopAtEnd: node.flag('break_loop_at_end'),
    abortOnReset: node.flag('abort_on_reset'),
    autorestart: node.flag('autorestart'),
    autorestartDelay: node.double('autorestart_delay', 1),
    autorestartRandomDelay: node.double('autorestart_random_delay'),
    ...filtered(node),
  };
}

function transition(node: Fields, context: Context): GraphOfType<'Transition'> {
  const length = Math.max(node.choice('input_count', MOST_INPUTS) ?? 0, node.series('input_', 'name').length);
  context.spend(length * 16);
  return {
    type: 'Transition',
    sync: node.flag('sync'),
    xfadeTime: node.double('xfade_time'),
    xfadeCurve: convertCurve(node, 'xfade_curve', context),
    allowTransitionToSelf: node.flag('allow_transition_to_self'),
    inputs: Array.from({ length }, (_, index) => {
      const input = node.under(`input_${index}/`);
      return defined({
        name: asText(input.get('name')) ?? `state_${index}`,
        autoAdvance: input.flag('auto_advance'),
        breakLoopAtEnd: input.flag('break_loop_at_end'),
        reset: input.flag('reset', true),
      });
    }),
  };
}

/** Only a node that extends one of the bare base classes is played by its script. */
function custom(node: Fields, context: Context): GraphOfType<'Custom'> | undefined {
  const script = asReference(node.get('script'));
  if (!script) return undefined;
  const variables = [...node.properties].filter(([name]) => !NOT_SCRIPT_VARIABLES.test(name));
  return {
    type: 'Custom',
    script: context.loader.target(script).key,
    properties: context.properties(new Map(variables)),
    ...filtered(node),
  };
}

/** `undefined` for a class that we do not know. */
export function convertLeaf(className: string, node: Fields, context: Context): GraphJson | undefined {
  const type = className.replace(/^AnimationNode/, '');
  switch (type) {
    case 'Animation':
      return animation(node);
    case 'Blend2':
    case 'Blend3':
    case 'Add2':
    case 'Add3':
    case 'Sub2':
      return { type, ...filtered(node) };
    case 'TimeScale':
      return { type };
    case 'TimeSeek':
      return { type, explicitElapse: node.flag('explicit_elapse', true) };
    case 'OneShot':
      return oneShot(node, context);
    case 'Transition':
      return transition(node, context);
    default:
      return custom(node, context);
  }
}
