/** The controls that a mixer's own parameters and expression variables call for. */
import {
  AnimationNodeBlendSpace2D,
  AnimationNodeOneShot,
  AnimationPlayer,
  AnimationTree,
  type Value,
} from '../../../src/index.ts';
import { type GraphOutline, graphNodes, type ParameterOutline } from '../../outline/graph.ts';
import { constantValue, type VariableOutline } from '../../outline/variables.ts';
import { blendPad } from './blend-pad.ts';
import { button, html, type PagePart } from './dom.ts';
import { type FieldBinding, numberField, options, row, slider, toggle, vectorFields } from './fields.ts';
import type { Session } from './session.ts';
import type { VariableValue } from './variables.ts';

/** What chooses the pose comes before what adjusts it. */
const PRECEDENCE: GraphOutline['type'][] = ['OneShot', 'BlendSpace1D', 'BlendSpace2D', 'Transition', 'StateMachine'];

function card(title: string, kind: string, widgets: PagePart[], isLive = (): boolean => false): PagePart[] {
  if (widgets.length === 0) return [];
  const heading = html(
    'h3',
    {},
    html('span', { class: 'path', title }, html('bdi', {}, title)),
    html('small', {}, kind),
  );
  const element = html(
    'section',
    { class: 'card', 'aria-label': title },
    heading,
    ...widgets.map((widget) => widget.element),
  );
  const update = (): void => {
    const wakes = isLive() && !element.classList.contains('live');
    element.classList.toggle('live', isLive());
    // Travelling to a state brings its blend space into view, unless the user is at work in the panel.
    const isIdle =
      innerWidth >= 900 && element.closest('aside:not(:hover, :focus-within)') && navigator.userActivation?.isActive;
    if (wakes && isIdle && kind.startsWith('BlendSpace'))
      element.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
    for (const widget of widgets) widget.update();
  };
  return [{ element, update }];
}

function bound<Type extends Value>(
  session: Session,
  path: string,
  label = path.slice(path.lastIndexOf('/') + 1),
): FieldBinding<Type> {
  const { mixer } = session;
  return { label, read: () => mixer?.get(path) as Type, write: (value) => session.act(() => mixer?.set(path, value)) };
}

function spaceControls(
  session: Session,
  tree: AnimationTree,
  node: GraphOutline,
  { path, range = [0, 1] }: ParameterOutline,
): PagePart[] {
  const is2D = node.type === 'BlendSpace2D';
  const { label, read, write } = bound<number | number[]>(session, path);
  const position = {
    label,
    read: () => [read()].flat(),
    write: (to: readonly number[]) => write(is2D ? [...to] : to[0]),
  };
  const weightReaders = new Map(node.children.map((point) => [point, session.weightReader(point)]));
  const pad = blendPad({
    ...position,
    label: path,
    points: node.children,
    triangles: is2D ? tree.getGraphNode(node.path, AnimationNodeBlendSpace2D).triangles : [],
    range: range.map((end) => [end].flat() as number[]),
    weightOf: (point) => weightReaders.get(point)?.() ?? 0,
  });
  return [pad, row('div', label, ...vectorFields(position))];
}

function parameterControls(
  session: Session,
  tree: AnimationTree,
  node: GraphOutline,
  parameter: ParameterOutline,
): PagePart[] {
  const { path, type, choices, range } = parameter;
  const number = bound<number>(session, path);
  if (path.endsWith('/blend_position') && !node.machine) return spaceControls(session, tree, node, parameter);
  if (type === 'bool') return [row('label', number.label, toggle(bound(session, path)))];
  if (choices) {
    const binding = { ...bound<string>(session, path), read: () => tree.get<string>(`${node.path}/current_state`) };
    return [
      options(
        binding,
        choices.map((choice) => [choice, choice]),
      ),
    ];
  }
  if (node.type === 'OneShot') {
    const {
      ONE_SHOT_REQUEST_FIRE: fire,
      ONE_SHOT_REQUEST_FADE_OUT: fadeOut,
      ONE_SHOT_REQUEST_ABORT: abort,
    } = AnimationNodeOneShot;
    const binding = { ...number, read: () => (tree.get(`${node.path}/active`) ? fire : 0) };
    return [
      options(binding, [
        ['Fire', fire],
        ['Fade out', fadeOut],
        ['Abort', abort],
      ]),
    ];
  }
  if (range) return [row('div', number.label, slider(number, Number(range[0]), Number(range[1])), numberField(number))];
  let seconds = 0;
  const field = numberField({ label: number.label, read: () => seconds, write: (value) => (seconds = value) });
  return [row('div', number.label, field, { element: button('Seek', () => number.write(seconds)), update() {} })];
}

function variableControls(session: Session, { name, type, choices }: VariableOutline): PagePart[] {
  const { variables, outline } = session;
  const binding = <Type extends VariableValue>(): FieldBinding<Type> => ({
    label: name,
    read: () => variables.values.get(name) as Type,
    write: (value) => session.act(() => variables.set(name, value)),
  });
  if (type === 'constant' || type === 'Array') return [];
  if (type === 'bool') return [row('label', name, toggle(binding()))];
  if (type === 'float') return [row('div', name, numberField(binding()))];
  if (type === 'Vector2' || type === 'Vector3') return [row('div', name, ...vectorFields(binding()))];
  const values = choices.map((choice): [string, VariableValue] =>
    type === 'enum'
      ? [choice.replace(/.*\./, ''), constantValue(choice, outline?.variables ?? [])]
      : [choice || '""', choice],
  );
  return [row('div', name), options(binding(), [...values, ['other', type === 'enum' ? -1 : '…']])];
}

function treeCards(session: Session, tree: AnimationTree): PagePart[] {
  const { graph, parameters = [] } = session.outline ?? {};
  const variables = session.variables.supplied.flatMap((variable) => variableControls(session, variable));
  const nodes = graphNodes(graph)
    .toSorted((a, b) => PRECEDENCE.indexOf(b.type) - PRECEDENCE.indexOf(a.type))
    .flatMap((node) => {
      const own = parameters.filter(
        ({ path, isReadOnly }) => !isReadOnly && path.replace(/(\/conditions)?\/[^/]+$/, '') === node.path,
      );
      const weight = session.weightReader(node);
      const controls = own.flatMap((parameter) => parameterControls(session, tree, node, parameter));
      const title = node.path.replace(/^parameters\/?/, '') || (node.machine ? 'Conditions' : 'Root');
      return card(title, node.type, controls, () => weight() > 0 && !node.machine);
    });
  return [...card('Variables', 'advance expressions', variables), ...nodes];
}

function playerCards(session: Session, player: AnimationPlayer): PagePart[] {
  const [speed, blend] = [
    bound<number>(session, 'speed_scale'),
    bound<number>(session, 'playback_default_blend_time', 'blend time'),
  ];
  const position: FieldBinding<number> = {
    label: 'position',
    read: () => player.currentAnimationPosition / player.currentAnimationLength || 0,
    write: (share) =>
      session.act(() => player.isAnimationActive() && player.seek(share * player.currentAnimationLength, true)),
  };
  return card(player.node.path, 'AnimationPlayer', [
    row('div', speed.label, slider(speed, -2, 3), numberField(speed)),
    row('div', blend.label, slider(blend, 0, 1), numberField(blend)),
    row('div', position.label, slider(position, 0, 1)),
  ]);
}

export function parametersPanel(element: HTMLElement, session: Session): PagePart {
  const { mixer } = session;
  const cards =
    mixer instanceof AnimationTree
      ? treeCards(session, mixer)
      : mixer instanceof AnimationPlayer
        ? playerCards(session, mixer)
        : [];
  const empty = html('p', { class: 'empty' }, 'This scene has no parameters to set.');
  element.replaceChildren(...(cards.length > 0 ? cards.map((one) => one.element) : [empty]));
  return {
    element,
    update() {
      for (const one of cards) one.update();
    },
  };
}
