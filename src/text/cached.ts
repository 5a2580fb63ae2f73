/** One stage of a layout, which is worked out again only when one of its inputs is another. */
export class Cached<Result> {
  #inputs: readonly unknown[] | undefined;
  #result: Result | undefined;

  get(inputs: readonly unknown[], compute: () => Result): Result {
    if (!this.#inputs?.every((input, i) => Object.is(input, inputs[i]))) {
      this.#result = compute();
      this.#inputs = inputs;
    }
    return this.#result as Result;
  }
}
