// Work that is done again only when its inputs have changed.

export class Inputs {
  /** @type {unknown[] | null} */
  last = null;

  /** Say whether these differ from the last ones, and remember them. @param {unknown[]} inputs */
  differ(...inputs) {
    const { last } = this;
    this.last = inputs;
    return !last || inputs.some((input, index) => input !== last[index]);
  }
}

/** Preact skips a tree that it has seen, so a long list is kept. @template Value */
export class Memo {
  inputs = new Inputs();
  /** @type {{value: Value} | null} */
  last = null;

  /** @param {unknown[]} inputs @param {() => Value} compute */
  get(inputs, compute) {
    if (this.inputs.differ(...inputs) || !this.last) this.last = { value: compute() };
    return this.last.value;
  }
}
