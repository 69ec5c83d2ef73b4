import assert from "node:assert/strict";
import { Link } from "../../segviz/web/channel/link.js";
import { Outbox } from "../../segviz/web/channel/outbox.js";
import { WidgetChannel } from "../../segviz/web/channel/widget.js";

/** A link over a stand-in for anywidget's model, once the kernel has answered. */
function opened() {
  const [handlers, sent, heard] = [new Map(), [], []];
  const model = {
    on: (event, handler) => handlers.set(event, handler),
    off: (event) => handlers.delete(event),
    send: (message) => sent.push(message.kind),
  };
  const channel = new WidgetChannel(model, () => {});
  const link = new Link(channel, new Outbox(null, ""), (update) => update && heard.push(update));
  const say = (kind, body = "", view = channel.view) =>
    handlers.get("msg:custom")({ view, kind, body });
  link.open();
  assert.deepEqual([sent.splice(0), link.isOpen], [["open"], false]);
  say("opened");
  return { channel, link, handlers, sent, heard, say };
}

Deno.test("a view hears only its own updates, until it is closed", () => {
  const { link, handlers, sent, heard, say } = opened();
  say("update", '{"kind": "Tags", "tags": ["theirs"]}', "another view");
  say("update", '{"kind": "Tags", "tags": ["ours"]}');
  assert.deepEqual(heard, [{ kind: "Tags", tags: ["ours"] }]);
  link.close();
  assert.deepEqual([sent, handlers.size], [["close"], 0]);
});

Deno.test("a view that is dropped comes back, and sends what was not saved", () => {
  const { link, sent, say } = opened();
  link.command({ kind: "Cut", gap: 2, level: 0 });
  say("dropped");
  say("opened");
  assert.deepEqual(sent, ["request", "reopen", "request"]);
});

Deno.test("edits and Plotly wait out a break in the line to the kernel", async () => {
  const { channel, link, handlers, sent, say } = opened();
  const plotly = channel.plotly();
  handlers.get("comm_live_update")();
  link.command({ kind: "Cut", gap: 2, level: 0 });
  assert.deepEqual(sent.splice(0), ["plotly", "reopen"]);
  say("opened");
  assert.deepEqual(sent, ["request", "plotly"]);
  say("plotly", "its source");
  assert.equal(await plotly, "its source");
});
