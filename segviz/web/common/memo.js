// Preact skips a tree that it has seen, so a long list is made again only when it has changed.

/** @template Value */
export class Memo {
  /** @type {{inputs: unknown[], value: Value} | null} */
  last = null;

  /** @param {unknown[]} inputs @param {() => Value} compute */
  get(inputs, compute) {
    const { last } = this;
    if (last && inputs.every((input, index) => input === last.inputs[index])) return last.value;
    this.last = { inputs, value: compute() };
    return this.last.value;
  }
}
