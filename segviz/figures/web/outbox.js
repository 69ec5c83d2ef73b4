// Edits on their way to the server. Each is sent again with every later one until it is confirmed,
// because Streamlit keeps only the last of several quick messages.

const MILLISECONDS_BEFORE_SENDING = 80;

class Outbox {
  /** `send({visit, client, text, edits})` must reach ui/editing.py. */
  constructor(send) {
    this.send = send;
    this.client = String(Math.random());
    this.count = 0;
    /** `past` and `future` hold the rows that an undo or a redo is known to bring back. */
    Object.assign(this, { pending: [], past: [], future: [], undos: 0, redos: 0 });
  }

  /** Queue an edit of `rows`, and return how they will look. */
  add(edit, rows) {
    if (edit.kind === "undo" || edit.kind === "redo") {
      const [from, to] = edit.kind === "undo" ? [this.past, this.future] : [this.future, this.past];
      edit.restores = from.pop();
      to.push(edit.restores && rows);
    } else {
      this.past.push(rows);
      this.future = [];
    }
    this.pending.push(Object.assign(edit, { number: ++this.count }));
    this.tally(edit);
    // Sending makes Streamlit draw the page again, which must not hold up the edit's own frame.
    setTimeout(() => this.flush(), MILLISECONDS_BEFORE_SENDING);
    return previewed(rows, edit);
  }

  /** Take the server's reply, and return its rows with the edits that it has not seen yet. */
  receive(reply, rows) {
    const before = this.reply;
    this.reply = reply;
    if (reply.text !== before?.text) this.pending = [];
    if (reply.ids.fit !== before?.ids.fit || reply.text !== before.text || reply.problem) {
      Object.assign(this, { past: [], future: [] });
    }
    const confirmed = reply.client === this.client ? reply.confirmed : 0;
    this.pending = this.pending.filter(({ number }) => number > confirmed);
    Object.assign(this, { undos: reply.undos, redos: reply.redos });
    for (const edit of this.pending) this.tally(edit);
    // A restarted server has heard nothing of them.
    if (reply.visit !== before?.visit && this.pending.length) this.flush();
    return this.pending.reduce(previewed, rows);
  }

  tally({ kind }) {
    this.undos += kind === "undo" ? -1 : 1;
    this.redos = { undo: this.redos + 1, redo: this.redos - 1 }[kind] ?? 0;
  }

  flush() {
    const edits = this.pending.map((edit) => ({ ...edit, restores: null }));
    this.send({ visit: this.reply.visit, client: this.client, text: this.reply.text, edits });
  }
}
