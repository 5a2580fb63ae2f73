/** Makes up a case for a mixer: random input, such as a game might give it. */
import { graphNodes, type MachineOutline, type ParameterOutline } from '../outline/graph.ts';
import type { MixerOutline, Outline } from '../outline/outline.ts';
import { constantValue, type VariableOutline } from '../outline/variables.ts';
import type { Action, Case } from '../trace/case.ts';
import { RandomChoices } from './random-choices.ts';

type ActionMaker = (frame: number) => Action;

const DELTAS = [[1 / 60], [1 / 60], [1 / 30], [0.016, 0.017, 0.033, 0.008, 0.017, 0.05, 0.0161]];
const PLAYER_GETTERS = ['get_current_animation', 'is_playing', 'get_current_animation_position', 'get_queue'];
const PLAYBACK_GETTERS = [
  'get_current_node',
  'get_fading_from_node',
  'get_travel_path',
  'get_current_play_position',
  'is_playing',
];
const ROOT_MOTION_PARTS = ['position', 'rotation', 'scale', 'position_accumulator'];
/** Godot's side stands a Node in for the game's object, and of a Node's own methods only `get_parent` can be bent. */
const NODE_METHODS =
  /^(get|get_(owner|tree|name|index|viewport|child_count|children)|is_(inside_tree|node_ready|(physics_)?processing|multiplayer_authority|queued_for_deletion)|can_process)$/;

/** A case can supply variables, their members, and functions without arguments. */
export function canSupply({ steps: [first, ...rest], takesArguments, type }: VariableOutline): boolean {
  const isPlain = !first.isCall || (/^[a-z_]\w*$/i.test(first.name) && !NODE_METHODS.test(first.name));
  const isParentItself = first.name === 'get_parent' && rest.length === 0;
  return isPlain && !isParentItself && !takesArguments && type !== 'Array' && !rest.some(({ isCall }) => isCall);
}

/** The mixer, then the players that its playback tracks run. */
function withNestedPlayers(mixer: MixerOutline, { mixers }: Outline): string[] {
  const found = new Set([mixer]);
  for (const { clips } of found) {
    for (const { kind, node } of clips.flatMap(({ events }) => events)) {
      const player =
        kind === 'playback' && mixers.find(({ path, type }) => path === node && type === 'AnimationPlayer');
      if (player) found.add(player);
    }
  }
  return Array.from(found, ({ path }) => path);
}

class CaseGenerator {
  readonly watch: string[] = [];
  readonly variables: Record<string, unknown> = {};
  /** A move is listed once for each chance that it has. */
  readonly moves: ActionMaker[] = [];
  readonly #random: RandomChoices;
  readonly #path: string;

  constructor(mixer: MixerOutline, random: RandomChoices) {
    this.#random = random;
    this.#path = mixer.path;
    if (mixer.type === 'AnimationPlayer') this.#drivePlayer(mixer);
    for (const parameter of mixer.parameters) this.#driveParameter(parameter);
    for (const { machine } of graphNodes(mixer.graph)) if (machine) this.#driveMachine(machine);
    this.#driveVariables(mixer.variables);
    if (mixer.rootMotionTrack)
      this.watch.push(...ROOT_MOTION_PARTS.map((part) => `${mixer.path}@get_root_motion_${part}`));
  }

  #add(weight: number, move: ActionMaker): void {
    this.moves.push(...Array<ActionMaker>(weight).fill(move));
  }

  #call(weight: number, address: string, args: () => unknown[] = () => []): void {
    this.#add(weight, (frame) => ({ frame, call: this.#path + address, args: args() }));
  }

  #set(weight: number, property: string, value: () => unknown): void {
    this.#add(weight, (frame) => ({ frame, set: `${this.#path}:${property}`, value: value() }));
  }

  #drivePlayer({ clips }: MixerOutline): void {
    const random = this.#random;
    const clip = (): string => random.pick(clips.filter(({ name }) => name !== 'RESET')).name;
    this.watch.push(...PLAYER_GETTERS.map((getter) => `${this.#path}@${getter}`));
    this.#call(4, '@play', () => [clip()]);
    this.#call(3, '@play', () => [clip(), random.pick([0.1, 0.25, 0.5]), random.pick([1, 1, 2, 0.5])]);
    this.#call(1, '@play_backwards', () => [clip()]);
    this.#call(2, '@queue', () => [clip()]);
    this.#call(2, '@seek', () => [random.between(0, 0.6), random.chance(0.5)]);
    this.#call(1, '@pause');
    this.#call(1, '@stop', () => [random.chance(0.5)]);
    this.#set(1, 'speed_scale', () => random.pick([1, 1, 0.5, 2.5, -1]));
  }

  #driveParameter({ path, type, isReadOnly, choices, range }: ParameterOutline): void {
    const random = this.#random;
    const [low, high] = (range ?? [0, 1]).map((end) => [end].flat() as number[]);
    const along = (axis: number): number =>
      random.chance(0.3) ? random.pick([low[axis], 0, high[axis]]) : random.between(low[axis], high[axis]);
    if (isReadOnly) this.watch.push(`${this.#path}:${path}`);
    else if (choices) this.#set(choices.length > 0 ? 2 : 0, path, () => random.pick(choices));
    else if (type === 'bool') this.#set(1, path, () => random.chance(0.55));
    else if (type === 'int') this.#set(2, path, () => ({ int: random.pick([1, 1, 1, 2, 3]) }));
    else if (type === 'Vector2') this.#set(3, path, () => ({ Vector2: [along(0), along(1)] }));
    else this.#set(2, path, () => along(0));
  }

  #driveMachine({ playback, isGrouped, destinations }: MachineOutline): void {
    const random = this.#random;
    this.watch.push(...PLAYBACK_GETTERS.map((getter) => `${this.#path}:${playback}@${getter}`));
    if (isGrouped || destinations.length === 0) return;
    this.#call(6, `:${playback}@travel`, () => [random.pick(destinations), random.chance(0.85)]);
    this.#call(1, `:${playback}@start`, () => [random.pick(destinations), random.chance(0.85)]);
    this.#call(1, `:${playback}@next`);
  }

  #driveVariables(all: VariableOutline[]): void {
    const keyOf = ({ steps }: VariableOutline, depth: number): string =>
      steps[depth].name + (steps[depth].isCall ? '()' : '');
    const membersOf = (family: VariableOutline[], depth: number): [string, () => unknown][] =>
      Array.from(new Set(family.map((one) => keyOf(one, depth))), (key) => {
        const branch = family.filter((one) => keyOf(one, depth) === key);
        const deeper = branch.filter(({ steps }) => steps.length > depth + 1);
        if (deeper.length === 0) return [key, () => this.#valueOf(branch[0], all)];
        const members = membersOf(deeper, depth + 1);
        return [key, () => ({ Dictionary: Object.fromEntries(members.map(([name, value]) => [name, value()])) })];
      });
    for (const [variable, value] of membersOf(all.filter(canSupply), 0)) {
      this.variables[variable] = value();
      this.#add(2, (frame) => ({ frame, variable, value: value() }));
    }
  }

  #valueOf({ name, type, choices }: VariableOutline, all: VariableOutline[]): unknown {
    const random = this.#random;
    const number = (): number => random.pick([0, 0, 1, 2, random.between(-3, 3), random.between(-200, 200)]);
    if (type === 'constant' || type === 'enum')
      return { int: constantValue(type === 'enum' ? random.pick(choices) : name, all) };
    if (type === 'String') return random.pick([...choices, 'other']);
    if (type === 'Vector2') return { Vector2: [number(), number()] };
    if (type === 'Vector3') return { Vector3: [number(), number(), number()] };
    return type === 'bool' ? random.chance(0.5) : number();
  }
}

/** Its `watch` has the mixer's own state. Godot adds what the tracks write. */
export function generateCase(outline: Outline, mixer: MixerOutline, seed: number, frames: number): Case {
  const random = new RandomChoices(seed);
  const { moves, variables, watch } = new CaseGenerator(mixer, random);
  const longestPause = Math.max(4, Math.min(40, 160 / moves.length));
  const actions: Action[] = [];
  for (let frame = 0; moves.length > 0 && frame < frames; frame += random.below(longestPause + 1)) {
    // A player does nothing until it is told to play.
    const isFirstPlay = actions.length === 0 && mixer.type === 'AnimationPlayer';
    actions.push((isFirstPlay ? moves[0] : random.pick(moves))(frame));
  }
  const mixers = withNestedPlayers(mixer, outline);
  return {
    project: '.',
    scene: outline.source,
    mixers,
    frames,
    deltas: random.pick(DELTAS),
    variables,
    actions,
    watch,
  };
}
