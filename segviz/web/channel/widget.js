// The channel to a controller in a notebook's kernel; see notebook/views.py.

/** @import { Request } from "./protocol.d.ts" */
/** @import { Channel, Listener } from "./socket.js" */
import { encoded } from "./socket.js";

/** @typedef {{view: string, kind: string, body: string}} Message */
/**
 * @typedef {object} Model What anywidget gives to a view.
 * @property {(name: string) => string} get
 * @property {(message: Message) => void} send
 * @property {(event: string, handler: (message: Message) => void) => void} on
 * @property {(event: string, handler: (message: Message) => void) => void} off
 */

/** @implements {Channel} */
export class WidgetChannel {
  /** @param {Model} model @param {(isOpen: boolean) => void} onConnected */
  constructor(model, onConnected) {
    this.model = model;
    this.onConnected = onConnected;
    this.view = crypto.getRandomValues(new Uint32Array(2)).join("-");
    /** @type {Listener | null} */
    this.listener = null;
    /** Those who wait for Plotly. @type {((source: string) => void)[]} */
    this.waiting = [];
    this.handlers = Object.entries({
      "msg:custom": (/** @type {Message} */ message) => this.take(message),
      // The kernel was restarted, or the line to it broke. Only an answer says that it is back.
      comm_live_update: () => {
        this.connected(false);
        this.tell("reopen");
      },
    });
  }

  /** @param {Listener} listener */
  open(listener) {
    this.listener = listener;
    for (const [event, handler] of this.handlers) this.model.on(event, handler);
    this.tell("open");
  }

  /** @param {Request} request */
  send(request) {
    this.tell("request", encoded(request));
  }

  /** Return the source of Plotly, from the kernel's own copy. @returns {Promise<string>} */
  plotly() {
    this.tell("plotly");
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  close() {
    for (const [event, handler] of this.handlers) this.model.off(event, handler);
    this.tell("close");
  }

  /** @param {Message} message */
  take({ view, kind, body }) {
    if (view !== this.view) return;
    if (kind === "update") this.listener?.hear(JSON.parse(body));
    if (kind === "dropped") this.tell("reopen");
    if (kind === "plotly") this.waiting.splice(0).forEach((resolve) => resolve(body));
    if (kind === "opened") {
      this.connected(true);
      if (this.waiting.length) this.tell("plotly");
    }
  }

  /** @param {boolean} isOpen */
  connected(isOpen) {
    this.onConnected(isOpen);
    this.listener?.connected(isOpen);
  }

  /** @param {string} kind */
  tell(kind, body = "") {
    try {
      this.model.send({ view: this.view, kind, body });
    } catch {
      // The kernel is gone, and the still picture shows.
    }
  }
}
