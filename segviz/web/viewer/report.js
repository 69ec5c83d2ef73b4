// The viewer in the offline report; see export/report.py.

/** @import { Recording } from "../channel/recorded.js" */
import { Outbox } from "../channel/outbox.js";
import { RecordedChannel } from "../channel/recorded.js";
import { Viewer } from "./viewer.js";

/** @type {Recording} */
const recording = JSON.parse(document.getElementById("analysis")?.textContent ?? "");
const viewer = new Viewer(new RecordedChannel(recording), new Outbox(null, ""), {
  text: "",
  store: null,
  plotly: () => Promise.resolve(Reflect.get(globalThis, "Plotly")),
  explains: recording.explanations.length > 0,
  runs: recording.run ? ["cold"] : [],
});
viewer.open(document.querySelector("main") ?? document.body);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => viewer.draw());
