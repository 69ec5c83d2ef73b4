// A viewer's end of the protocol: it sends commands until they are saved, and asks its questions
// again after a reconnection.

/** @import { Command, Request, Update } from "./protocol.d.ts" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Channel } from "./socket.js" */

const STANDING = ["Explain", "Suggest", "Search", "Relate"];

export class Link {
  /**
   * @param {Channel} channel @param {Outbox} outbox
   * @param {(update: Update | null) => void} onNews Null says that the connection came or went.
   */
  constructor(channel, outbox, onNews) {
    this.channel = channel;
    this.outbox = outbox;
    this.onNews = onNews;
    this.isOpen = false;
    /** @type {Map<string, Request>} */
    this.questions = new Map();
  }

  open() {
    this.channel.open(this);
  }

  /** @param {boolean} isOpen */
  connected(isOpen) {
    this.isOpen = isOpen;
    if (isOpen) {
      this.outbox.startAgain();
      this.flush();
      for (const question of this.questions.values()) this.channel.send(question);
    }
    this.onNews(null);
  }

  /** @param {Update} update */
  hear(update) {
    if (update.kind === "Status") {
      this.outbox.hear(update);
      this.flush();
    } else if (update.kind === "Gone") {
      this.outbox.clear();
      this.channel.close();
    }
    this.onNews(update);
  }

  /** @param {Command} command */
  command(command, gesture = "", isHeld = false) {
    this.outbox.add(command, gesture, isHeld);
    this.flush();
  }

  /**
   * The last command of a kind that is still on its way. A control shows it, not the older state.
   * @template {Command["kind"]} Kind
   * @param {Kind} kind
   */
  pending(kind) {
    const last = this.outbox.pending.findLast(({ command }) => command.kind === kind);
    return /** @type {Extract<Command, {kind: Kind}> | undefined} */ (last?.command);
  }

  /** @param {Request} request */
  ask(request) {
    if (STANDING.includes(request.kind)) this.questions.set(request.kind, request);
    this.channel.send(request);
  }

  flush(isLastChance = false) {
    const commands = this.isOpen ? this.outbox.take(isLastChance) : [];
    if (commands.length) this.channel.send({ kind: "Commands", commands });
  }

  close() {
    this.flush(true);
    this.channel.close();
  }
}
