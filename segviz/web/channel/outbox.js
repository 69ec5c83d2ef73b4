// Commands on their way to the controller. Each is kept, over a reload too, until it is saved.
// One batch is in flight at a time, and of a gesture's commands only the newest waits.

/** @import { Numbered } from "./protocol.d.ts" */

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} Store */

/**
 * @template {{sender: string, number: number, gesture: string, isHeld: boolean}} [Item=Numbered]
 */
export class Outbox {
  /**
   * Takes over what earlier pages left under this `name`. Their numbers make that safe, even if
   * such a page is still open.
   * @param {Store | null} store @param {string} name
   */
  constructor(store, name) {
    this.store = store;
    this.prefix = `segviz.outbox.${name}.`;
    this.sender = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.count = 0;
    /** @type {Record<string, number>} */
    this.applied = {};
    /** @type {Record<string, number>} */
    this.sent = {};
    /** @type {Item[]} */
    this.pending = this.storedKeys().flatMap((key) => this.read(key))
      .map((each) => ({ ...each, isHeld: false }));
  }

  /** Whether the last sections to arrive reflect every command. */
  get isApplied() {
    return this.pending.every(({ sender, number }) => number <= (this.applied[sender] ?? 0));
  }

  /** @param {Item extends {command: infer Kind} ? Kind : never} command */
  add(command, gesture = "", isHeld = false) {
    const { sender, pending } = this;
    gesture &&= `${sender} ${gesture}`;
    if (gesture && pending.at(-1)?.gesture === gesture) pending.pop();
    const item = { sender, number: ++this.count, command, gesture, isHeld };
    pending.push(/** @type {Item} */ (/** @type {unknown} */ (item)));
    this.write(sender, pending.filter((each) => each.sender === sender));
  }

  /** Return what to send now: nothing while a batch is in flight, unless this is the last chance. */
  take(isLastChance = false) {
    const { sent, applied } = this;
    const isInFlight = Object.keys(sent).some((sender) => sent[sender] > (applied[sender] ?? 0));
    if (isInFlight && !isLastChance) return [];
    const batch = this.pending.filter(({ sender, number }) => number > (sent[sender] ?? 0));
    for (const { sender, number } of batch) sent[sender] = number;
    return batch;
  }

  /** @param {{applied: Record<string, number>, saved: Record<string, number>}} status */
  hear({ applied, saved }) {
    this.applied = applied;
    const isUnsaved = (/** @type {Item} */ { sender, number }) => number > (saved[sender] ?? 0);
    const done = new Set(this.pending.filter((each) => !isUnsaved(each)).map((e) => e.sender));
    this.pending = this.pending.filter(isUnsaved);
    for (const sender of done) {
      this.write(sender, this.read(this.prefix + sender).filter(isUnsaved));
    }
  }

  /** The server may have been restarted, and know only what was saved. */
  startAgain() {
    this.sent = {};
    this.applied = {};
  }

  /** Forget everything, because the text is gone. */
  clear() {
    this.pending = [];
    for (const key of this.storedKeys()) this.store?.removeItem(key);
  }

  storedKeys() {
    const { store } = this;
    const keys = Array.from({ length: store?.length ?? 0 }, (_, index) => store?.key(index) ?? "");
    return keys.filter((key) => key.startsWith(this.prefix));
  }

  /** @param {string} key @returns {Item[]} */
  read(key) {
    return JSON.parse(this.store?.getItem(key) ?? "[]");
  }

  /** @param {string} sender @param {Item[]} items */
  write(sender, items) {
    try {
      if (items.length) this.store?.setItem(this.prefix + sender, JSON.stringify(items));
      else this.store?.removeItem(this.prefix + sender);
    } catch {
      // The browser's storage is full. Leaving the page then still asks first.
    }
  }
}

/** The browser's lasting storage, which its settings may forbid. */
export function browserStore() {
  try {
    return globalThis.localStorage;
  } catch {
    return null;
  }
}
