// The viewer as a Streamlit component. Streamlit only says which text to show; see ui/shell/viewer.py.

/** @import { Status } from "../channel/protocol.d.ts" */
/** @import { Component } from "../shell/component.js" */
/** @import { Place } from "./reading.js" */
import { browserStore, Outbox } from "../channel/outbox.js";
import { serverUrl, SocketChannel } from "../channel/socket.js";
import { make } from "../common/dom.js";
import { kept } from "../shell/component.js";
import { writeAddress } from "../shell/url.js";
import { Viewer } from "./viewer.js";

/** @typedef {{text: string, subject: string, scored: number, visit: string}} Data */

/** The unit of length, and a search of all texts, outlast a change of text. @type {Viewer | undefined} */
let last;

/** Where the viewer of another text is to open. @type {{text: string, place: Place} | null} */
let destination = null;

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
    const { isOn, isEverywhere } = viewer.finder;
    destination = { text: other, place: { sentence, isSought: isOn && isEverywhere } };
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
  if (destination?.text === text) viewer.reading.awaited = destination.place;
  if (last?.finder.isEverywhere && subject === "outline") {
    const { typed, isEverywhere, found } = last.finder;
    Object.assign(viewer.finder, { typed, isEverywhere, found });
    viewer.finder.ask();
  }
  viewer.stage.sliders.chosenUnit = last?.stage.sliders.chosenUnit ?? null;
  [last, destination] = [viewer, null];
  viewer.element.dataset.text = text; // For tests and benchmarks to wait on.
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
