// The pyramid: a row of bars for each level, along the text. Every page draws it with this.

/** @import { Child } from "../vendor/preact.d.ts" */
import { counted } from "../common/wording.js";
import { h } from "../vendor/preact.js";

/**
 * @typedef {object} Bar
 * @property {number} start
 * @property {number} end
 * @property {string} [number]
 * @property {Child} [label]
 * @property {string} [tip]
 * @property {boolean} [isChosen]
 * @property {boolean} [isLit] It is ringed, as being like the one that is read.
 */
/**
 * @typedef {object} Row
 * @property {string} name What one bar is, such as "topic".
 * @property {Child} head Stands to the left of the bars.
 * @property {string} color
 * @property {Bar[]} bars
 * @property {Child} [over] Lies over the bars, such as the marks of their boundaries.
 * @property {"thin" | "tall"} [size]
 * @property {(bar: Bar) => void} [onBar]
 */
/** @typedef {{from: number, to: number, width: number}} View The sentences in `width` pixels. */

const FEWEST_PIXELS_PER_BAR = 3;
const PIXELS_FOR_A_LABEL = 58;
const PIXELS_PER_DIGIT = 7;

/**
 * Where a place in the text is, as a CSS length.
 * @param {View} view @param {number} place
 */
export function offset({ from, to }, place) {
  return `${(100 * (place - from)) / (to - from)}%`;
}

/**
 * @template {{start: number, end: number}} Span
 * @param {View} view @param {Span[]} spans
 */
export function visible({ from, to }, spans) {
  return spans.filter(({ start, end }) => end > from && start < to);
}

/** @param {View} view @param {Bar[]} bars */
export function isCrowded(view, bars) {
  return visible(view, bars).length * FEWEST_PIXELS_PER_BAR > view.width;
}

/**
 * Rows go coarsest first. A bar splits and merges in place, unless `glides`: then the n-th bar
 * slides to where the n-th now is. `over` lies across all the rows.
 * @param {Row[]} rows @param {View} view
 * @param {{name?: string, glides?: boolean, over?: Child}} options
 */
export function pyramid(rows, view, { name, glides = false, over } = {}) {
  const described = name ? { role: "figure", "aria-label": name } : {};
  return h(
    "div",
    { class: `sv-pyramid${glides ? " sv-gliding" : ""}`, ...described },
    rows.map((row) =>
      h(
        "div",
        {
          key: row.name,
          class: `sv-row sv-${row.size ?? "tall"}`,
          style: { "--color": row.color },
        },
        h("div", { class: "sv-head" }, row.head),
        h("div", { class: "sv-track", "data-row": row.name }, bars(row, view), row.over),
      )
    ),
    over && h("div", { key: "over", class: "sv-across" }, over),
  );
}

/** @param {Row} row @param {View} view */
function bars({ name, bars: all, onBar }, view) {
  const shown = visible(view, all);
  if (isCrowded(view, shown)) {
    const label = `${counted(shown.length, name)}: drag across to zoom in`;
    return h("div", { class: "sv-bar sv-crowd", title: label }, h("span", null, label));
  }
  const scale = view.width / (view.to - view.from);
  return shown.map((bar, index) => {
    const [start, end] = [Math.max(bar.start, view.from), Math.min(bar.end, view.to)];
    const [pixels, number] = [(end - start) * scale, bar.number ?? ""];
    return h(
      "div",
      {
        key: index,
        class: `sv-bar${bar.isChosen ? " sv-chosen" : ""}${pixels < 10 ? " sv-narrow" : ""}`,
        style: { left: offset(view, start), width: offset(view, view.from + end - start) },
        title: bar.tip,
        "data-lit": bar.isLit || undefined,
        "data-end": bar.end,
        onclick: onBar && (() => onBar(bar)),
      },
      pixels > 4 + PIXELS_PER_DIGIT * number.length && h(
        "span",
        null,
        number && h("b", null, number),
        pixels > PIXELS_FOR_A_LABEL && [" ", h("bdi", null, bar.label)],
      ),
    );
  });
}
