// Edits to errors' tags and notes. Each is kept, over a reload too, until the server has saved it.

import { browserStore, Outbox } from "../channel/outbox.js";

/** @typedef {{tags: string[], text: string}} Note */
/** @typedef {[text: string, method: string, depth: number, gap: number]} ErrorKey */
/**
 * The server gets the note before and after, to merge the change with another tab's.
 * @typedef {{key: ErrorKey, before: Note, after: Note}} Edit
 */
/** @typedef {{sender: string, number: number, command: Edit, gesture: string, isHeld: boolean}} Item */

export class UnsavedNotes {
  constructor() {
    /** @type {Outbox<Item>} */
    this.outbox = new Outbox(browserStore(), "error-notes");
    this.messages = 0;
  }

  /**
   * Changes to one note between two messages make one edit, so that typing fills no storage.
   * @param {Edit} edit
   */
  add({ key, before, after }) {
    const gesture = JSON.stringify([this.messages, key]);
    const last = this.outbox.pending.at(-1);
    const goesOn = last?.gesture === `${this.outbox.sender} ${gesture}`;
    this.outbox.add({ key, before: goesOn ? last.command.before : before, after }, gesture);
  }

  /** Every message repeats all of them, since Streamlit keeps only the last of several. */
  forMessage() {
    this.messages++;
    return this.outbox.pending.map(({ sender, number, command }) => ({
      sender,
      number,
      ...command,
    }));
  }

  /** @param {Record<string, number>} saved By sender, the number of its last saved edit. */
  hear(saved) {
    this.outbox.hear({ applied: saved, saved });
  }

  get isEmpty() {
    return !this.outbox.pending.length;
  }

  /** @param {ErrorKey} key */
  noteOn(key) {
    const name = JSON.stringify(key);
    return this.outbox.pending.findLast(({ command }) => JSON.stringify(command.key) === name)
      ?.command.after;
  }
}
