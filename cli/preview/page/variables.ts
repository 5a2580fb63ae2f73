import type { SceneNode } from '../../../src/index.ts';
import { constantValue, type VariableOutline } from '../../outline/variables.ts';

export type VariableValue = boolean | number | string | readonly number[];

function initialValue({ name, type, choices }: VariableOutline, all: VariableOutline[]): VariableValue {
  // A character that starts out falling shows little.
  const bool = /(on_floor|on_ground|grounded)(\(\))?$/.test(name);
  const blanks = {
    bool,
    float: 0,
    enum: 0,
    String: choices.at(0) ?? '',
    Vector2: [0, 0],
    Vector3: [0, 0, 0],
    Array: [],
  };
  return type === 'constant' ? constantValue(name, all) : blanks[type];
}

/** Stands in for the game's object, so that advance expressions read what the page's controls hold. */
export class Variables {
  /** Replaced, never changed, so that the timeline can keep it. */
  values: ReadonlyMap<string, VariableValue>;
  /** Those that the page supplies. The engine's own properties come from the node, but for velocities: no physics runs. */
  readonly supplied: VariableOutline[];

  constructor(outlines: VariableOutline[], node: SceneNode | null) {
    const isOwn = ({ steps: [{ name }] }: VariableOutline): boolean =>
      (!!node?.data.engineClass?.defaults.has(name) && !name.endsWith('velocity')) ||
      node?.driver?.readProperty(name) !== undefined;
    this.supplied = outlines.filter((variable) => !isOwn(variable));
    this.values = new Map(
      this.supplied.map((variable) => {
        const [blank, stored] = [initialValue(variable, outlines), node?.data.get(variable.name)];
        return [
          variable.name,
          typeof stored === typeof blank && typeof blank !== 'object' ? (stored as VariableValue) : blank,
        ];
      }),
    );
    if (this.supplied.length > 0) node?.bind(this.#holder(this.supplied, 0));
  }

  set(name: string, value: VariableValue): void {
    if (this.values.has(name)) this.values = new Map(this.values).set(name, value);
  }

  #holder(family: VariableOutline[], depth: number): object {
    const holder = {};
    for (const { name, steps } of family) {
      const step = steps[depth];
      if (Object.hasOwn(holder, step.name)) continue;
      const members = family.filter((other) => other.steps[depth].name === step.name && other.steps.length > depth + 1);
      const inner = members.length > 0 ? this.#holder(members, depth + 1) : undefined;
      const read = (): unknown => inner ?? this.values.get(name);
      // A track may animate the variable too.
      const set = (value: VariableValue): void => this.set(name, value);
      Object.defineProperty(holder, step.name, step.isCall ? { value: read, writable: true } : { get: read, set });
    }
    return holder;
  }
}
