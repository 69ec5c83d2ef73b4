// The viewer as a Streamlit component. Streamlit only says which text to show; see ui/shell/viewer.py.

/** @import { Status } from "../channel/protocol.d.ts" */
/** @import { Component } from "../shell/component.js" */
/** @import { Sliders } from "../stage/sliders.js" */
import { browserStore, Outbox } from "../channel/outbox.js";
import { serverUrl, SocketChannel } from "../channel/socket.js";
import { make } from "../common/dom.js";
import { kept } from "../shell/component.js";
import { writeAddress } from "../shell/url.js";
import { Viewer } from "./viewer.js";

/** @typedef {{text: string, subject: string, scored: number, visit: string}} Data */

/** The unit of length outlasts a change of page or text. @type {Sliders | undefined} */
let lastSliders;

/** What the viewer of another text goes on with. @type {((viewer: Viewer) => void) | null} */
let handOver = null;

/** @param {Component<Data>} component */
export default function (component) {
  const { parentElement, data: [data] } = component;
  const path = `live?text=${
    encodeURIComponent(data.text)
  }&subject=${data.subject}&scored=${data.scored}`;
  const state = kept(
    component,
    () => ({ path: "", viewer: /** @type {Viewer | null} */ (null), component }),
  );
  state.component = component;
  if (state.path !== path) {
    state.viewer?.close();
    state.path = path;
    const choose = (/** @type {string} */ text) => state.component.setTriggerValue("open", text);
    state.viewer = opened(parentElement, `${path}&visit=${data.visit}`, data, choose);
  }
  state.viewer?.draw(); // The theme may have changed.
  // Streamlit also cleans up after a call that a newer one has overtaken, with the viewer in use.
  return () => {
    if (parentElement.isConnected) return;
    state.viewer?.close();
    state.path = "";
  };
}

/**
 * @param {HTMLElement | ShadowRoot} parent @param {string} path @param {Data} data
 * @param {(text: string) => void} choose Has the page show another text.
 */
function opened(parent, path, { text, subject }, choose) {
  const outbox = new Outbox(browserStore(), `${text}.${subject}`);
  const openText = (/** @type {string} */ other, /** @type {number} */ sentence) => {
    const { query, isEverywhere, found } = viewer.finder;
    const isSearch = viewer.panel.tab === "find";
    handOver = (next) => {
      if (next.home.text !== other) return;
      if (isSearch) Object.assign(next.finder, { query, isEverywhere, found });
      next.reading.awaited = { sentence, isSought: isSearch };
    };
    choose(other);
  };
  /** @type {Viewer} */
  const viewer = new Viewer(new SocketChannel(path), outbox, {
    text,
    store: browserStore(),
    plotly,
    explains: subject === "outline",
    runs: ["cold", "here", "random", "several"],
    onAddress: addressWriter(outbox),
    onMode: (mode) => writeAddress({ mode }, { isNewEntry: false, keepsOthers: true }),
    openText: subject === "outline" ? openText : undefined,
  });
  handOver?.(viewer);
  handOver = null;
  viewer.element.dataset.text = text; // For tests and benchmarks to wait on.
  const { sliders } = viewer.stage;
  sliders.chosenUnit = lastSliders?.chosenUnit ?? null;
  lastSliders = sliders;
  viewer.open(parent);
  // The viewer takes the rest of the window, however much the page puts above it.
  const page = viewer.element.closest("section");
  const observer = new ResizeObserver(() => {
    const top = viewer.element.getBoundingClientRect().top + (page?.scrollTop ?? 0);
    viewer.element.style.setProperty("--top", `${top}px`);
  });
  observer.observe(viewer.element.closest("[data-testid=stMainBlockContainer]") ?? document.body);
  viewer.closing.signal.addEventListener("abort", () => observer.disconnect());
  return viewer;
}

/**
 * A setting that is changed in this viewer is one entry of the history, and another tab's is none.
 * The page writes the first address, and those that follow its own controls, Back and Forward.
 * @param {Outbox} outbox
 */
function addressWriter(outbox) {
  /** @type {Status["address"] | null} */
  let last = null;
  let commands = 0;
  return (/** @type {Status["address"]} */ address) => {
    const changed = Object.keys(address).filter((name) => last && last[name] !== address[name]);
    const isNewEntry = changed.some((name) => name !== "text");
    const isOwn = outbox.count > commands;
    if (isOwn && changed.length) writeAddress(address, { isNewEntry, keepsOthers: true });
    [last, commands] = [address, outbox.count];
  };
}

/** @type {Promise<unknown> | undefined} */
let loading;

/** Plotly is 5 MB, and only the Ascent tab needs it. */
function plotly() {
  return loading ??= new Promise((resolve, reject) => {
    const onload = () => resolve(Reflect.get(globalThis, "Plotly"));
    const onerror = () => reject(new Error("Plotly did not load.", { cause: loading = undefined }));
    document.head.append(make("script", { src: serverUrl("plotly.js"), onload, onerror }));
  });
}
