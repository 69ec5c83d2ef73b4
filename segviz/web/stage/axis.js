// The axis under the stage. It counts sentences, and is labelled by time if it can be.

/** @import { View } from "../pyramid/pyramid.js" */
/** @import { Child } from "../vendor/preact.d.ts" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { action } from "../common/controls.js";
import { firstIndex } from "../common/numbers.js";
import { clock } from "../common/wording.js";
import { offset } from "../pyramid/pyramid.js";
import { h } from "../vendor/preact.js";

const PIXELS_PER_TICK = 90;
const TIME_STEPS = [5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18000, 86400];
const SENTENCE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((
  power,
) => [power, 2 * power, 5 * power]);

/** Round values from `low` to `high`, no more than about `most`. */
function roundValues(/** @type {number[]} */ steps, /** @type {number[]} */ [low, high, most]) {
  const step = steps.find((each) => each * most >= high - low) ?? (high - low) / most;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/**
 * A round time is placed at the sentence then being spoken.
 * @param {View} view @param {number[] | null} times @returns {[number, string][]}
 */
export function ticks({ from, to, width }, times) {
  const most = Math.max(2, width / PIXELS_PER_TICK);
  if (!times) {
    return roundValues(SENTENCE_STEPS, [from, to, most]).map((at) => [at, at.toLocaleString("en")]);
  }
  const [start, end] = [times[Math.floor(from)], times[Math.ceil(to) - 1]];
  /** @type {Map<number, [number, string]>} */
  const found = new Map();
  for (const time of roundValues(TIME_STEPS, [start, Math.max(start, end), most])) {
    const next = firstIndex(times.length, (i) => times[i] >= time);
    const late = next > 0 ? (times[next] - time) / (times[next] - times[next - 1] || 1) : 0;
    if (!found.has(next) && next - late >= from) found.set(next, [next - late, clock(time)]);
  }
  return found.size ? [...found.values()] : [[from, clock(start)]];
}

/** @param {Viewer} viewer @param {Child} head */
export function axis(viewer, head) {
  const { zoom } = viewer.stage;
  const { view } = zoom;
  return h(
    "div",
    { class: "sv-row sv-axis" },
    h("div", { class: "sv-head" }, head),
    h(
      "div",
      { class: "sv-track", ref: (ruler) => zoom.measure(ruler) },
      ticks(view, viewer.analysis.source.times).map(([at, label]) =>
        h("span", { key: label, style: { left: offset(view, at) } }, label)
      ),
      zoom.range && action("Show all", "Or double-click the picture", () => zoom.show(0, Infinity)),
    ),
  );
}
