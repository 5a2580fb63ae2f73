import { reject } from './failure.ts';
import { lookUp } from './values.ts';

/**
 * A node of the syntax tree. `!body.sees(2)` is
 * `['operator', '!', ['method', 'sees', ['name', 'body'], ['number', '2']]]`.
 * Indexing is the operator `[]`, but `a["b"]` is the member `a.b`. A `list` is an array (`[`), or a dictionary (`{`) of pairs.
 */
export type Syntax = [
  kind: 'number' | 'string' | 'name' | 'member' | 'function' | 'method' | 'operator' | 'list',
  text: string,
  ...operands: Syntax[],
];

// No tree is deeper than it has tokens, so this bounds the recursion of all that walks one.
const maxTokens = 500;
const maxLength = 10_000;

const tokenPattern =
  /0x[\da-f]+|0b[01]+|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|\p{IDC}+|(["'])(\\.|[^\\])*?\3|[=!<>]=|([*<>&|])\5|\S|$/gisu;
const symbolOfWord: Record<string, string> = { or: '||', and: '&&', not: '!' };

/** Loosest first. Prefix operators are marked with the `x` of their operand. */
const levels = '||,&&,!x,in,== != < <= > >=,|,^,&,<< >>,+ -,* / %,-x,~x,**'.split(',');
const levelOf = (operator: string): number => levels.findIndex((level) => level.split(' ').includes(operator));

function unquote(token: string): string {
  return token
    .slice(1, -1)
    .replace(
      /\\(u[\da-fA-F]{4}|[btnfr])|\\(.)/gs,
      (sequence, _, plain?: string) => plain ?? JSON.parse(`"${sequence}"`),
    );
}

export function parse(source: string): Syntax {
  const tokens = source.slice(0, maxLength).matchAll(tokenPattern);
  let match: RegExpMatchArray;
  let token = '';
  let count = 0;

  const stop = (cause: string): never => reject(`${cause} at column ${(match.index as number) + 1}.`);

  function next(): string {
    const taken = token;
    match = tokens.next().value as RegExpMatchArray;
    token = lookUp(symbolOfWord, match[0]) ?? match[0];
    if (count++ > maxTokens || source.length > maxLength) stop('Too long');
    return taken;
  }

  const accept = (text: string): boolean => token === text && !!next();
  const expect = (text: string): boolean => accept(text) || stop(`Expected "${text}"`);
  const name = (): string => (/^(?!in$)[\p{IDS}_]/u.test(token) ? next() : stop('Expected a name or value'));

  function enclosed(close: string): Syntax {
    const inner = expression(0);
    expect(close);
    return inner;
  }

  function items(close: string): Syntax[] {
    const found: Syntax[] = [];
    while (token !== close) {
      found.push(close === '}' ? ['list', '[', enclosed(':'), expression(0)] : expression(0));
      if (!accept(',')) break;
    }
    expect(close);
    return found;
  }

  function atom(): Syntax {
    if (accept('(')) return enclosed(')');
    if (accept('[')) return ['list', '[', ...items(']')];
    if (accept('{')) return ['list', '{', ...items('}')];
    if (/^\.?\d/.test(token)) return ['number', next()];
    if (/^["']./s.test(token)) return ['string', unquote(next())];
    const text = name();
    return accept('(') ? ['function', text, ...items(')')] : ['name', text];
  }

  function chain(base: Syntax): Syntax {
    if (accept('[')) {
      const index = enclosed(']');
      return chain(index[0] === 'string' ? ['member', index[1], base] : ['operator', '[]', base, index]);
    }
    if (!accept('.')) return base;
    const text = name();
    return chain(accept('(') ? ['method', text, base, ...items(')')] : ['member', text, base]);
  }

  /** Godot refuses a prefix operator after one that binds tighter, as in `a == !b` and `2 ** -1`. */
  function expression(loosest: number): Syntax {
    let level = levelOf(`${token}x`);
    let left: Syntax = level < loosest ? chain(atom()) : ['operator', next(), expression(level)];
    for (level = levelOf(token); level >= loosest; level = levelOf(token)) {
      left = ['operator', next(), left, expression(level + 1)];
    }
    return left;
  }

  next();
  const whole = expression(0);
  // Godot ignores what follows a whole expression, such as a stray bracket, unless it starts with an unknown sign.
  return /^[^\w)\]},:]$/.test(token) ? stop(`Unexpected "${token}"`) : whole;
}
