import { AnimtreeError } from '../base/errors.ts';

/** An advance expression is not valid, or asks for something that the game does not have. */
export class ExpressionError extends AnimtreeError {
  override name = 'ExpressionError';
}

/** Keeps what `make` gave for recent texts. They may come from the game, so their number is bounded. */
export function remembering<T>(make: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (known.size > 999) known.clear();
    return known.get(text) ?? (known.set(text, make(text)).get(text) as T);
  };
}

// An expression may fail on every frame, and most of an error's cost is its stack trace.
const errorSaying = /* @__PURE__ */ remembering((message) => new ExpressionError(message));

export function reject(message: string): never {
  throw errorSaying(message);
}
