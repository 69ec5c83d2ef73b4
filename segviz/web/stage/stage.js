// The pyramid with its sliders and its axis, and in the Model view the gamma map and the player.

/** @import { Row } from "../pyramid/pyramid.js" */
/** @import { Child } from "../vendor/preact.d.ts" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { embedded, hint } from "../common/controls.js";
import { make } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { counted, shortened } from "../common/wording.js";
import { isCrowded, offset, pyramid } from "../pyramid/pyramid.js";
import { h } from "../vendor/preact.js";
import { nameOf } from "../viewer/analysis.js";
import { axis } from "./axis.js";
import { Handles } from "./handles.js";
import { GammaMap } from "./map.js";
import { options } from "./options.js";
import { Overlays } from "./overlays.js";
import { Sliders } from "./sliders.js";
import { Zoom } from "./zoom.js";

const MOST_SPEAKERS = 7;

export class Stage {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {Zoom} */
    this.zoom = new Zoom(viewer);
    /** @type {Sliders} */
    this.sliders = new Sliders(viewer);
    /** @type {Overlays} */
    this.overlays = new Overlays(viewer);
    /** @type {Handles} */
    this.handles = new Handles(viewer);
    /** @type {GammaMap} */
    this.map = new GammaMap(viewer);
    /** The part of the text that is in view. */
    this.place = make("i", { className: "sv-place" });
  }

  /** @param {Child} remarks They go under the pyramid, so that no slider moves when one comes. */
  view(remarks) {
    const { viewer, zoom } = this;
    const { analysis, runs, controls, playback, reading } = viewer;
    const isModel = reading.mode === "model";
    const counts = analysis.rows().map((row, at) => counted(row.length, analysis.levels[at].name));
    const rows = [...analysis.rows().map((_, level) => this.levelRow(level)).reverse()];
    if (isModel && (controls || analysis.parts.Paragraphs)) rows.push(this.paragraphRow());
    const over = [
      embedded(this.place, "sv-in-view"),
      embedded(playback.head, "sv-playing"),
      this.matchMarks(),
    ];
    const isBehind = viewer.status?.isCurrent === false;
    return h(
      "div",
      {
        class: `sv-stage${isBehind ? " sv-behind" : ""}`,
        style: { "--levels": analysis.levelCount },
        ...zoom.listeners(),
      },
      pyramid(rows, zoom.view, {
        name: `Pyramid: ${counts.join(", ")}`,
        glides: runs.glides,
        over,
      }),
      this.handles.view(),
      isModel ? this.model(remarks) : [axis(viewer, options(viewer)), remarks],
      zoom.selection(),
    );
  }

  /** @param {Child} remarks */
  model(remarks) {
    const { viewer } = this;
    const { analysis, controls, runs } = viewer;
    return [
      h(
        "div",
        { key: "legend", class: "sv-row sv-legend" },
        h("div", { class: "sv-head" }, options(viewer)),
        h("span", null, this.overlays.legend()),
      ),
      remarks,
      this.lower(),
      axis(viewer, null),
      h(
        "div",
        { key: "footer", class: "sv-row sv-footer" },
        h("div", { class: "sv-head" }, controls && this.sliders.alpha(controls)),
        h("div", { hidden: !analysis.track }, embedded(runs.player.element)),
      ),
    ];
  }

  /** A tick for each match. Those that would fall on the same pixels share one. */
  matchMarks() {
    const { zoom: { view }, viewer: { finder: { stops, index } } } = this;
    const scale = view.width / (view.to - view.from);
    const isShown = (/** @type {number} */ stop) => stop >= view.from && stop < view.to;
    const spaced = new Map(stops.filter(isShown).map((at) => [Math.round(at * scale / 3), at]));
    const tick = (/** @type {number} */ at, /** @type {string} */ className) =>
      h("i", { class: className, style: { left: offset(view, at + 0.5) } });
    return [
      [...spaced.values()].map((at) => tick(at, "sv-found")),
      isShown(stops[index]) && tick(stops[index], "sv-found sv-now"),
    ];
  }

  get showsMap() {
    const words = this.viewer.analysis.parts.Words;
    return this.overlays.inForce !== "speakers" && Boolean(!words || words.gamma);
  }

  lower() {
    if (this.overlays.inForce === "speakers") {
      return h("div", { class: "sv-lower" }, pyramid(this.speakerRows(), this.zoom.view));
    }
    return h(
      "div",
      { class: "sv-lower" },
      this.showsMap
        ? embedded(this.map.element)
        : hint("This method gives the words no levels, so there is no map."),
    );
  }

  /** @param {number} level @returns {Row} */
  levelRow(level) {
    const { analysis, controls, editor, alike } = this.viewer;
    const lit = alike.sections;
    const { name, label, color } = analysis.levels[level];
    const [segments, { section }] = [analysis.rows()[level], editor];
    const isRoomy = !isCrowded(this.zoom.view, segments);
    return {
      name,
      color,
      head: controls ? this.sliders.length(controls, level) : h("b", null, label),
      bars: !isRoomy ? segments : segments.map((segment) => ({
        ...segment,
        label: nameOf(segment),
        tip: analysis.describe(segment),
        isChosen: segment === section,
        isLit: lit.includes(segment),
      })),
      over: isRoomy && [this.overlays.marks(level), this.handles.grips(level)],
      onBar: ({ start }) => this.inspect(level, start),
    };
  }

  /** Go to a segment, and have the Word tab show its distribution. */
  inspect(/** @type {number} */ level, /** @type {number} */ start) {
    const { analysis, editor, panel, reading } = this.viewer;
    panel.inspect(level, start);
    if (reading.mode === "read") reading.visit(analysis.segmentAt(level, start));
    else if (analysis.isFinal) editor.chooseSection(analysis.segmentAt(level, start));
    else this.viewer.readAt(start);
  }

  /** @returns {Row} */
  paragraphRow() {
    const { analysis } = this.viewer;
    const found = analysis.parts.Paragraphs;
    // The boundaries on show also end paragraphs, so that none ever crosses one.
    const ends = found
      ? [...new Set([...found.ends, ...analysis.cuts(0)])].sort((a, b) => a - b)
      : [];
    const help = ["Found without the text's own line breaks.", ...found?.notes ?? []].join(" ");
    return {
      name: "paragraph",
      size: "thin",
      color: analysis.text.colors.paragraph,
      head: h(
        "span",
        { title: help },
        h("b", null, "Paragraphs"),
        found?.isCorrected ? " (yours)" : " (model's)",
      ),
      bars: ends.map((end, index) => ({ start: ends[index - 1] ?? 0, end })),
      onBar: ({ start }) => this.viewer.readAt(start),
    };
  }

  /** @returns {Row[]} */
  speakerRows() {
    const { analysis } = this.viewer;
    const names = analysis.speakersOf().slice(0, MOST_SPEAKERS);
    /** @type {Map<string, {start: number, end: number}[]>} */
    const turns = new Map(names.map((name) => [name, []]));
    analysis.source.speakers?.forEach((speaker, start) => {
      if (!speaker) return;
      const lane = names.includes(speaker) ? speaker : "Others";
      const own = turns.get(lane) ?? [];
      const last = own.at(-1);
      if (last?.end === start) last.end += 1;
      else turns.set(lane, [...own, { start, end: start + 1 }]);
    });
    return [...turns].map(([name, bars]) => ({
      name: `turn of ${name}`,
      size: "thin",
      color: analysis.text.colors.document,
      head: h("bdi", null, shortened(name, 20)),
      bars,
      onBar: ({ start }) => this.viewer.readAt(start),
    }));
  }

  /** Draw what Preact does not. */
  paint() {
    this.map.paint();
  }

  showPlace() {
    const { zoom: { view }, viewer: { reading: { first, end } } } = this;
    const [left, right] = [first, end].map((at) => clamp(at, view.from, view.to));
    this.place.style.left = offset(view, left);
    this.place.style.width = offset(view, view.from + right - left);
  }
}
