// The channel of a file that needs no server. Its answers were recorded when it was written.

/** @import { Explanation, Request, Run, Update } from "./protocol.d.ts" */
/** @import { Channel, Listener } from "./socket.js" */

/** @typedef {{updates: Update[], explanations: Explanation[], run: Run | null}} Recording */

const UNEXPLAINED =
  "<p>This report explains boundaries only, and in a long text the coarsest first.</p>";

/** @implements {Channel} */
export class RecordedChannel {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    /** @type {Listener | null} */
    this.listener = null;
  }

  /** @param {Listener} listener */
  open(listener) {
    this.listener = listener;
    listener.connected(true);
    for (const update of this.recording.updates) listener.hear(update);
  }

  /** @param {Request} request */
  send(request) {
    const { explanations, run } = this.recording;
    if (request.kind === "Rerun" && run) this.listener?.hear(run);
    if (request.kind !== "Explain" || request.gap === null) return;
    const { gap, level } = request;
    const known = explanations.find((each) => each.gap === gap && each.level === level);
    this.listener?.hear(
      known ?? { kind: "Explanation", gap, level, html: UNEXPLAINED, highlights: [] },
    );
  }

  close() {}
}
