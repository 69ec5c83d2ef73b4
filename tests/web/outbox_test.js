import assert from "node:assert/strict";
import { Link } from "../../segviz/web/channel/link.js";
import { Outbox } from "../../segviz/web/channel/outbox.js";

function storage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
    key: (index) => [...items.keys()][index],
    get length() {
      return items.size;
    },
  };
}

const cut = (gap) => ({ kind: "Cut", gap, level: 0 });
const gaps = (batch) => batch.map(({ command }) => command.gap);
const upTo = (outbox, applied, saved) => ({
  kind: "Status",
  applied: { [outbox.sender]: applied },
  saved: { [outbox.sender]: saved },
});

Deno.test("one batch is in flight, and the rest wait in order", () => {
  const outbox = new Outbox(storage(), "text");
  outbox.add(cut(1));
  assert.deepEqual(gaps(outbox.take()), [1]);
  outbox.add(cut(2));
  outbox.add(cut(3));
  assert.deepEqual(outbox.take(), []);
  outbox.hear(upTo(outbox, 1, 0));
  assert.deepEqual(gaps(outbox.take()), [2, 3]);
});

Deno.test("of one gesture, only the newest command waits", () => {
  const outbox = new Outbox(storage(), "text");
  for (const gap of [1, 2, 3]) outbox.add(cut(gap), "drag");
  outbox.add(cut(4), "other");
  outbox.add(cut(5), "drag");
  assert.deepEqual(gaps(outbox.take()), [3, 4, 5]);
});

Deno.test("a command stays until it is saved, not until it is applied", () => {
  const store = storage();
  const outbox = new Outbox(store, "text");
  outbox.add(cut(1));
  outbox.take();
  outbox.hear(upTo(outbox, 1, 0));
  assert.deepEqual([outbox.isApplied, outbox.pending.length, store.length], [true, 1, 1]);
  outbox.hear(upTo(outbox, 1, 1));
  assert.deepEqual([outbox.pending.length, store.length], [0, 0]);
});

Deno.test("a reloaded page sends what was left, under its first numbers, for that text only", () => {
  const store = storage();
  const before = new Outbox(store, "text");
  before.add(cut(1), "drag", true);
  assert.deepEqual(new Outbox(store, "other").take(), []);
  const [sent] = new Outbox(store, "text").take();
  assert.deepEqual([sent.sender, sent.number, sent.isHeld], [before.sender, 1, false]);
});

Deno.test("a second tab clears only those of the first's commands that are saved", () => {
  const store = storage();
  const first = new Outbox(store, "text");
  first.add(cut(1));
  const second = new Outbox(store, "text");
  first.add(cut(2));
  second.hear(upTo(first, 1, 1));
  assert.deepEqual(gaps(new Outbox(store, "text").take()), [2]);
});

Deno.test("after a reconnection, unsaved commands and standing questions go again", () => {
  const sent = [];
  const outbox = new Outbox(null, "text");
  const link = new Link({ send: (request) => sent.push(request) }, outbox, () => {});
  link.connected(true);
  link.command(cut(1));
  link.hear(upTo(outbox, 1, 1));
  link.command(cut(2));
  link.hear(upTo(outbox, 2, 1));
  link.ask({ kind: "Explain", gap: 2, level: 0 });
  link.ask({ kind: "Cancel" });
  link.connected(false);
  link.command(cut(3));
  sent.length = 0;
  link.connected(true);
  assert.deepEqual(sent.map(({ kind }) => kind), ["Commands", "Explain"]);
  assert.deepEqual(gaps(sent[0].commands), [2, 3]);
});
