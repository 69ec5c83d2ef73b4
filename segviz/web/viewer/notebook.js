// The viewer inside its frame in a notebook; see shell/frame.js.

/** @import { Host } from "../shell/frame.js" */
import { Outbox } from "../channel/outbox.js";
import { make } from "../common/dom.js";
import { Viewer } from "./viewer.js";

/** @type {Host} */
const host = Reflect.get(frameElement ?? {}, "segviz");
const [channel, store] = [host.channel(), tabStore()];
/** @type {Promise<unknown> | undefined} */
let loading;

const viewer = new Viewer(channel, new Outbox(store, host.text), {
  text: host.text,
  store,
  plotly: () => loading ??= plotly(),
  explains: true,
  runs: ["cold", "here", "random", "several"],
});

addEventListener("theme", (event) => {
  document.documentElement.style.colorScheme = /** @type {CustomEvent} */ (event).detail;
  viewer.draw();
});

// No key leaves a frame, but this one must save the notebook, and not the browser's page.
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  event.preventDefault();
  frameElement?.dispatchEvent(new KeyboardEvent("keydown", event));
});

viewer.open(document.body);

async function plotly() {
  document.head.append(make("script", {}, await channel.plotly()));
  return Reflect.get(globalThis, "Plotly");
}

/** It outlasts a reload, as the kernel does, and leaves nothing behind. A browser may forbid it. */
function tabStore() {
  try {
    return globalThis.sessionStorage;
  } catch {
    return null;
  }
}
