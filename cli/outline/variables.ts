/** Guesses what kind of value each name in a tree's advance expressions stands for, from how it is used. */
import { vectorConstant, vectorMethods } from '../../src/expression/built-ins.ts';
import { ExpressionError } from '../../src/expression/failure.ts';
import { type NameStep, spell, stepsTo } from '../../src/expression/names-used.ts';
import { parse, type Syntax } from '../../src/expression/parse.ts';

export type VariableType = 'bool' | 'float' | 'String' | 'Vector2' | 'Vector3' | 'enum' | 'constant' | 'Array';

export interface VariableOutline {
  /** As in `velocity`, `is_on_floor()` and `stats.health`. */
  name: string;
  steps: Pick<NameStep, 'name' | 'isCall'>[];
  takesArguments: boolean;
  type: VariableType;
  /** The strings, or the names of the constants, that it is compared with. */
  choices: string[];
}

/** Where two uses disagree, the later type in this list wins. */
const CERTAINTY: VariableType[] = ['bool', 'float', 'enum', 'String', 'Array', 'Vector2', 'Vector3', 'constant'];

function constantName(syntax: Syntax): string | undefined {
  const steps = stepsTo(syntax);
  return steps && /^[A-Z][A-Z\d_]+$/.test(steps.at(-1)?.name ?? '') ? spell(steps) : undefined;
}

/** What something that is compared or combined with `other` is likely to be. */
function likeness(other: Syntax): [VariableType, choices: string[]] {
  const [kind, text, ...operands] = other;
  const vector =
    kind === 'member' && vectorConstant(operands[0][1], text) ? operands[0][1] : kind === 'function' && text;
  const constant = constantName(other);
  if (vector === 'Vector2' || vector === 'Vector3') return [vector, []];
  if (constant) return ['enum', [constant]];
  if (kind === 'string') return ['String', [text]];
  if (kind === 'list' && operands.length > 0)
    return [likeness(operands[0])[0], operands.flatMap((item) => likeness(item)[1])];
  return [kind === 'name' && /^(true|false|null)$/.test(text) ? 'bool' : 'float', []];
}

/** The type that a component or a built-in method implies for the value that it is taken from. */
function ownerType([kind, name, ...operands]: Syntax): VariableType | undefined {
  if (!stepsTo(operands[0] ?? ['number', ''])?.length) return undefined;
  if (kind === 'member') return name === 'z' ? 'Vector3' : /^[xy]$/.test(name) ? 'Vector2' : undefined;
  if (!stepsTo([kind, name, ...operands])?.at(-1)?.isBuiltIn) return undefined;
  return Object.hasOwn(vectorMethods, name) ? 'Vector2' : /_with$|^contains$/.test(name) ? 'String' : 'Array';
}

function hasArguments([kind, , ...operands]: Syntax): boolean {
  if (kind === 'function') return operands.length > 0;
  return (kind === 'method' && operands.length > 1) || (operands.length > 0 && hasArguments(operands[0]));
}

export function outlineVariables(expressions: readonly string[]): VariableOutline[] {
  const found = new Map<string, VariableOutline>();

  function note(syntax: Syntax, steps: NameStep[], type: VariableType, choices: string[]): void {
    const name = spell(steps);
    const known = found.get(name);
    const types = [constantName(syntax) ? 'constant' : type, known?.type];
    found.set(name, {
      name,
      steps: steps.map((step) => ({ name: step.name, isCall: step.isCall })),
      takesArguments: hasArguments(syntax),
      type: CERTAINTY.findLast((candidate) => types.includes(candidate)) ?? type,
      choices: [...new Set([...(known?.choices ?? []), ...choices])],
    });
  }

  function visitArguments([kind, , ...operands]: Syntax): void {
    if (kind !== 'function' && operands.length > 0) visitArguments(operands.shift() as Syntax);
    for (const argument of operands) visit(argument, 'float');
  }

  function visit(syntax: Syntax, type: VariableType, choices: string[] = []): void {
    const [kind, text, ...operands] = syntax;
    const steps = stepsTo(syntax);
    const owner = ownerType(syntax);
    if (owner) {
      visit(
        operands[0],
        owner,
        operands.slice(1).flatMap((argument) => likeness(argument)[1]),
      );
      for (const argument of operands.slice(1)) visit(argument, owner === 'Vector2' ? owner : 'float');
    } else if (steps?.length) {
      note(syntax, steps, type, choices);
      visitArguments(syntax);
    } else if (kind === 'operator' && /^(!|&&|\|\|)$/.test(text)) {
      for (const operand of operands) visit(operand, 'bool');
    } else if (kind === 'operator' && operands.length === 2) {
      visit(operands[0], ...(text === '[]' ? (['Array', []] as [VariableType, string[]]) : likeness(operands[1])));
      visit(operands[1], ...(text === 'in' ? (['Array', []] as [VariableType, string[]]) : likeness(operands[0])));
    } else if (kind !== 'member' || !vectorConstant(operands[0][1], text)) {
      for (const operand of operands) visit(operand, 'float');
    }
  }

  for (const expression of expressions) {
    try {
      visit(parse(expression), 'bool');
    } catch (error) {
      // The tree has already warned of an expression that it cannot read.
      if (!(error instanceof ExpressionError)) throw error;
    }
  }
  // `target` in `target and target.alive` is only the way to `alive`.
  const variables = [...found.values()];
  return variables.filter(({ name }) => !variables.some((other) => other.name.startsWith(`${name}.`)));
}

/** The number that stands for a constant such as `State.IDLE`, whose true value is in a script. */
export function constantValue(name: string, variables: readonly VariableOutline[]): number {
  return variables.filter(({ type }) => type === 'constant').findIndex((variable) => variable.name === name);
}
