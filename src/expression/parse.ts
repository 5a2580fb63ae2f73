import { reject } from './failure.ts';

/**
 * A node of the syntax tree. `!body.sees(2)` is
 * `['operator', '!', ['method', 'sees', ['name', 'body'], ['number', '2']]]`.
 * Indexing is the operator `[]`, but `a["b"]` is the member `a.b`. A `list` is an array (`[`) or a dictionary (`{`).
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
  /0[xX][\da-fA-F]+|0[bB][01]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[\p{IDS}_]\p{IDC}*|(["'])(?:\\.|[^\\])*?\1|[=!<>]=|([*<>&|])\2|[-+*/%&|^~!<>()[\]{},:.]|$/suy;
const namePattern = /^(?!in$)[\p{IDS}_]/u;
const symbolOfWord = new Map([
  ['or', '||'],
  ['and', '&&'],
  ['not', '!'],
]);

/** Loosest first. Prefix operators are marked with the `x` of their operand. */
const levels = '||,&&,!x,in,== != < <= > >=,|,^,&,<< >>,+ -,* / %,-x,~x,**'.split(',');
const levelOf = (operator: string): number => levels.findIndex((level) => level.split(' ').includes(operator));

function unquote(token: string): string {
  return token
    .slice(1, -1)
    .replace(/\\(u[\da-fA-F]{4}|U(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/gs, (_, code: string) =>
      code[1] ? String.fromCodePoint(+`0x${code.slice(1)}`) : ('\b\t\n\f\r'['btnfr'.indexOf(code)] ?? code),
    );
}

/** Like Godot, stops without complaint at the first token that cannot continue a whole expression. */
export function parse(source: string): Syntax {
  let token = '';
  let start = 0;
  let end = 0;
  let count = 0;

  const stop = (cause: string): never => reject(`${cause} at column ${start + 1}.`);

  function next(): string {
    const taken = token;
    start = tokenPattern.lastIndex = end + source.slice(end).search(/[^\0- ]|$/);
    if (count++ > maxTokens || source.length > maxLength) stop('Too long');
    token = tokenPattern.exec(source)?.[0] ?? stop(`Unexpected ${source[start]}`);
    end = start + token.length;
    token = symbolOfWord.get(token) ?? token;
    return taken;
  }

  const accept = (text: string): boolean => token === text && !!next();
  const expect = (text: string): boolean => accept(text) || stop(`Expected "${text}"`);
  const name = (what: string): string => (namePattern.test(token) ? next() : stop(`Expected a ${what}`));

  function enclosed(close: string): Syntax {
    const inner = expression(0);
    expect(close);
    return inner;
  }

  function items(close: string): Syntax[] {
    const found: Syntax[] = [];
    while (token !== close) {
      if (close === '}') found.push(enclosed(':'));
      found.push(expression(0));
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
    if (/^["']/.test(token)) return ['string', unquote(next())];
    const text = name('value');
    return accept('(') ? ['function', text, ...items(')')] : ['name', text];
  }

  function chain(base: Syntax): Syntax {
    if (accept('[')) {
      const index = enclosed(']');
      return chain(index[0] === 'string' ? ['member', index[1], base] : ['operator', '[]', base, index]);
    }
    if (!accept('.')) return base;
    const text = name('name');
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
  return expression(0);
}
