// The viewer in the offline report; see export/report.py.

/** @import { Recording } from "../channel/recorded.js" */
import { Outbox } from "../channel/outbox.js";
import { decompressed, RecordedChannel } from "../channel/recorded.js";
import { make } from "../common/dom.js";
import { writeAddress } from "../shell/url.js";
import { Viewer } from "./viewer.js";

const held = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";

/** @type {Promise<unknown> | undefined} */
let plotly;

async function unpackPlotly() {
  document.head.append(make("script", {}, await decompressed(held("plotly"))));
  return Reflect.get(globalThis, "Plotly");
}

/** @type {Recording} */
const recording = JSON.parse(held("analysis"));
const channel = new RecordedChannel(recording);
const viewer = new Viewer(channel, new Outbox(null, ""), {
  text: "",
  store: null,
  plotly: () => plotly ??= unpackPlotly(),
  explains: recording.explains,
  // At the other stops, the player has the fit's own steps.
  get runs() {
    return channel.fit?.run ? [/** @type {const} */ ("cold")] : [];
  },
  onMode: (mode) => writeAddress({ mode }, { isNewEntry: false, keepsOthers: true }),
});
const main = document.querySelector("main") ?? document.body;
viewer.open(main);
// It takes the window's height, less what is above it and the footer.
new ResizeObserver(() => main.style.setProperty("--top", `${main.offsetTop + 40}px`))
  .observe(document.body);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => viewer.draw());
