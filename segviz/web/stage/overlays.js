// What the pyramid says about its boundaries, one overlay at a time.

/** @import { Analysis } from "../viewer/analysis.js" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { button, menu } from "../common/controls.js";
import { percent } from "../common/wording.js";
import { offset } from "../pyramid/pyramid.js";

/** @typedef {{gap: number, sign: string, note: string, color?: string, size?: number}} Mark */
/**
 * @typedef {object} Overlay
 * @property {string} label
 * @property {string} legend
 * @property {boolean} [isOfTheEnd] It describes the final boundaries alone.
 * @property {(analysis: Analysis) => unknown} applies
 * @property {(analysis: Analysis, level: number, scale: number) => Mark[]} marks `scale` is
 *   pixels per sentence.
 */

const PIXELS_FOR_A_PERCENTAGE = 28;

/** The boundaries that no method placed show under every overlay. */
const AUTHORS = {
  person: { sign: "◆", legend: "◆ yours", note: "You placed it" },
  file: { sign: "■", legend: "■ the file's", note: "A heading of the file" },
};

/** @param {Analysis} analysis @param {number} level */
function placedByMethod(analysis, level) {
  return analysis.rows()[level].filter(({ start, placedBy }) => start && placedBy === "method");
}

/** @satisfies {Record<string, Overlay>} */
const OVERLAYS = {
  evidence: {
    label: "Evidence",
    legend: "▼ the words change clearly\u2003○ no more than by chance",
    isOfTheEnd: true,
    applies: () => true,
    marks: (analysis, level) =>
      placedByMethod(analysis, level).filter((each) => each.isSupported !== undefined)
        .map(({ start: gap, isSupported }) =>
          isSupported
            ? { gap, sign: "▼", note: "The words change clearly" }
            : { gap, sign: "○", note: "The words could change so by chance" }
        ),
  },
  moves: {
    label: "Moves",
    legend: "▼ placed by the last search\u2003× removed by it",
    isOfTheEnd: false,
    applies: (analysis) => analysis.track,
    marks(analysis, level) {
      const { step, track, text: { colors } } = analysis;
      const search = (track?.steps ?? []).findLastIndex(({ kind }, at) =>
        at <= (step ?? Infinity) && kind === "segment"
      );
      const now = new Set(analysis.cuts(level));
      const before = new Set(analysis.cuts(level, Math.max(0, search - 1)));
      const removed = { sign: "×", color: colors.document, note: "Removed by the last search" };
      const placed = { sign: "▼", color: colors.moved, note: "Placed by the last search" };
      return [
        ...[...before].filter((gap) => !now.has(gap)).map((gap) => ({ gap, ...removed })),
        ...[...now].filter((gap) => !before.has(gap)).map((gap) => ({ gap, ...placed })),
      ];
    },
  },
  probability: {
    label: "Probability",
    legend: "that a person would cut within a sentence; a larger dot is likelier",
    isOfTheEnd: true,
    applies: (analysis) => analysis.parts.Support?.chances,
    marks: (analysis, level, scale) =>
      placedByMethod(analysis, level).flatMap(({ start: gap, end, chance }) => {
        if (chance === undefined) return [];
        const room = scale * Math.min(gap - analysis.segmentAt(level, gap - 1).start, end - gap);
        const note = `${percent(chance)} likely`;
        return room > PIXELS_FOR_A_PERCENTAGE
          ? { gap, note, sign: percent(chance), color: "var(--muted)", size: 11 }
          : { gap, note, sign: "●", size: 4 + 10 * chance };
      }),
  },
  speakers: {
    label: "Speakers",
    legend: "who speaks when",
    isOfTheEnd: false,
    applies: (analysis) => analysis.source.speakers,
    marks: () => [],
  },
};
/** @typedef {keyof typeof OVERLAYS} Name */

export class Overlays {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {Name} */
    this.chosen = "evidence";
  }

  /** @returns {Name} */
  get inForce() {
    const { analysis } = this.viewer;
    const name = OVERLAYS[this.chosen].applies(analysis) ? this.chosen : "evidence";
    return OVERLAYS[name].isOfTheEnd && !analysis.isFinal ? "moves" : name;
  }

  /** @param {Name} name */
  choose(name) {
    this.chosen = name;
    if (OVERLAYS[name].isOfTheEnd) this.viewer.runs.showFinal();
    this.viewer.draw();
  }

  menu() {
    const names = /** @type {Name[]} */ (Object.keys(OVERLAYS));
    const choices = names.filter((name) => OVERLAYS[name].applies(this.viewer.analysis))
      .map((value) => ({ value, label: OVERLAYS[value].label }));
    return menu("Marks on the boundaries", choices, this.inForce, (name) => this.choose(name));
  }

  /** The key to the signs. */
  legend() {
    const { viewer: { analysis }, inForce } = this;
    const signs = Object.entries(AUTHORS)
      .filter(([author]) =>
        analysis.rows()[0].some((each) => each.start && each.placedBy === author)
      )
      .map(([, { legend }]) => legend);
    return [OVERLAYS[inForce].legend, ...signs].join("\u2003");
  }

  /** @param {number} level */
  marks(level) {
    const { viewer } = this;
    const { analysis, stage: { zoom: { view } } } = viewer;
    /** @type {Mark[]} */
    const placed = analysis.rows()[level].flatMap(({ start: gap, placedBy }) =>
      gap && placedBy !== "method" ? { gap, ...AUTHORS[placedBy], color: "currentcolor" } : []
    );
    const scale = view.width / (view.to - view.from);
    /** @type {Mark[]} */
    const others = viewer.reading.mode === "model"
      ? OVERLAYS[this.inForce].marks(analysis, level, scale)
      : [];
    const open = (/** @type {number} */ gap) =>
      viewer.home.explains ? viewer.panel.explain(gap, level) : viewer.editor.chooseGap(gap, level);
    return [...others, ...placed].filter(({ gap }) => gap >= view.from && gap <= view.to)
      .map(({ gap, sign, note, color, size }) =>
        button(sign, () => open(gap), {
          key: `${gap}${sign}`,
          class: "sv-mark",
          tabIndex: -1, // The text offers the same by keyboard.
          "aria-hidden": true,
          title: `${analysis.placeName(gap)}\n${note}`,
          style: { left: offset(view, gap), color, fontSize: size && `${size}px` },
        })
      );
  }
}
