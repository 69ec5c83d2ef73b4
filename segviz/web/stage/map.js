// The gamma map: a row per word and a mark per token, split by its gamma, on the pyramid's axis.

/** @import { Lexicon } from "../viewer/lexicon.js" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { make, penFor, themeOf, withOpacity } from "../common/dom.js";
import { Inputs } from "../common/memo.js";
import { clamp, indexOfGreatest } from "../common/numbers.js";
import { shortened } from "../common/wording.js";
import { equationTerms } from "../panel/distributions.js";
import { h } from "../vendor/preact.js";
import { mapWords } from "./map_rows.js";

/** @typedef {{label: string, isAdded: boolean, tokens: number[], xs: number[], top: number}} Row */

const ROW_PIXELS = 13;
const GROUP_GAP = 5;

export class GammaMap {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** As they were typed, since other stop words number the words anew. @type {string[]} */
    this.added = [];
    /** @type {Row[]} */
    this.rows = [];
    this.pitch = ROW_PIXELS;
    this.markWidth = 4;
    /** What the canvas was last painted from. */
    this.painted = new Inputs();
    this.canvas = make("canvas", { role: "img" });
    this.element = make("div", { className: "sv-map" }, this.canvas);
    this.canvas.addEventListener("pointermove", (event) => this.hover(event));
    this.canvas.addEventListener("pointerleave", () => viewer.tooltip.hide());
    this.canvas.addEventListener("click", (event) => this.click(event));
    this.size = { width: 0, height: 0 };
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      viewer.draw();
    }).observe(this.element);
    document.fonts.ready.then(() => viewer.draw());
  }

  wordBox() {
    return h("input", {
      type: "text",
      placeholder: "Add a word",
      "aria-label": "Add a word to the map",
      onkeydown: ({ key, currentTarget }) => key === "Enter" && this.add(currentTarget),
      oninput: ({ currentTarget }) => currentTarget.setCustomValidity(""),
    });
  }

  /** @param {HTMLInputElement} box */
  add(box) {
    if ((this.viewer.analysis.lexicon?.find(box.value) ?? null) === null) {
      box.setCustomValidity("The model has no such word. Stop words are left out.");
      box.reportValidity();
      return;
    }
    this.added = [...this.added, box.value];
    box.value = "";
    this.viewer.draw();
  }

  paint(scale = devicePixelRatio) {
    const { viewer, size: { width, height } } = this;
    const { analysis: { lexicon, parts, levels }, panel, stage: { zoom } } = viewer;
    if (!this.element.isConnected || !width || !lexicon?.gamma || !lexicon.finalGamma) return;
    const [theme, { view }] = [themeOf(viewer.element), zoom];
    const inputs = [lexicon.gamma, parts.Words, zoom.range, view.width, this.size, this.added];
    const looks = [...inputs, panel.chosenWord, theme.text, document.fonts.status, scale];
    if (!this.painted.differ(...looks)) return;

    const groups = this.groups(lexicon, height - GROUP_GAP * levels.length);
    const pen = penFor(this.canvas, width, height, scale);
    const gutter = width - view.width;
    const [first, end] = this.tokensInView(lexicon);
    this.markWidth = clamp(view.width / (end - first) - 1, end - first > 40_000 ? 2 : 3.5, 14);
    for (const { level, rows } of groups) {
      const { name, color } = levels[level];
      pen.fillStyle = withOpacity(color, 0.1);
      pen.fillRect(gutter, rows[0].top, view.width, rows.length * this.pitch);
      Object.assign(pen, { font: `600 12px ${theme.font}`, fillStyle: color, textAlign: "left" });
      if (gutter > 130) pen.fillText(name, 0, rows[0].top + this.pitch / 2);
      for (const row of rows) {
        const font = `${row.isAdded ? "bold " : ""}${
          Math.min(12.5, this.pitch + 1)
        }px ${theme.font}`;
        Object.assign(pen, { font, fillStyle: theme.text, textAlign: "right" });
        pen.fillText(shortened(row.label, 14), gutter - 8, row.top + this.pitch / 2, gutter - 10);
        this.paintMarks(pen, row, lexicon);
      }
    }
    const told = groups.map(({ level, rows }) =>
      `${levels[level].name} words: ${rows.map((row) => row.label).join(", ")}`
    );
    this.canvas.ariaLabel = `Gamma map. ${told.join("; ")}.`;
  }

  /** @param {Lexicon} lexicon */
  tokensInView({ sentenceStarts }) {
    const { from, to } = this.viewer.stage.zoom.view;
    return [sentenceStarts[Math.floor(from)], sentenceStarts[Math.ceil(to)]];
  }

  /** Choose and place the rows, a group for each level, coarsest first. */
  groups(/** @type {Lexicon} */ lexicon, /** @type {number} */ room) {
    const { analysis, panel, stage: { zoom: { view } } } = this.viewer;
    const wanted = [...this.added.map((word) => lexicon.find(word)), panel.chosenWord];
    const added = [...new Set(wanted)].filter((word) => word !== null);
    const words = analysis.parts.Words ?? { ends: [], typical: [[[]]] };
    const byLevel = mapWords(words, view, Math.floor(room / ROW_PIXELS), added);
    for (const word of added) {
      const shares = lexicon.meanShares(lexicon.tokensOf(word), lexicon.finalGamma);
      byLevel[indexOfGreatest(shares)].push(word);
    }
    const [first, end] = this.tokensInView(lexicon);
    const scale = view.width / (view.to - view.from);
    const groups = byLevel.map((own, level) => {
      const rows = own.map((word) => {
        const tokens = lexicon.tokensOf(word).filter((token) => token >= first && token < end);
        const xs = tokens.map((token) =>
          this.size.width - (view.to - lexicon.position(token)) * scale
        );
        return { tokens, xs, label: lexicon.spelling(word), isAdded: added.includes(word), top: 0 };
      });
      const middle = (/** @type {Row} */ { xs }) => xs[xs.length >> 1] ?? 0;
      return { level, rows: rows.sort((a, b) => middle(a) - middle(b)) };
    }).filter(({ rows }) => rows.length).reverse();
    this.rows = groups.flatMap(({ rows }) => rows);
    this.pitch = Math.min(22, room / Math.max(1, this.rows.length));
    groups.forEach(({ rows }, gaps) => {
      for (const row of rows) row.top = this.rows.indexOf(row) * this.pitch + gaps * GROUP_GAP;
    });
    return groups;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Row} row @param {Lexicon} lexicon */
  paintMarks(pen, { top, tokens, xs }, lexicon) {
    const { analysis: { levels }, stage: { zoom } } = this.viewer;
    const [{ gamma }, height] = [lexicon, this.pitch - 1.5];
    tokens.forEach((token, index) => {
      if (xs[index] < this.size.width - zoom.width) return;
      let y = top + 0.75 + height;
      lexicon.shares(token, gamma).forEach((share, level) => {
        pen.fillStyle = levels[level].color;
        pen.fillRect(
          xs[index] - this.markWidth / 2,
          y -= height * share,
          this.markWidth,
          height * share,
        );
      });
    });
  }

  /** The token whose mark is under the pointer. @param {MouseEvent} event */
  tokenAt({ offsetX: x, offsetY: y }) {
    const row = this.rows.find(({ top }) => y >= top && y < top + this.pitch);
    if (!row?.xs.length || !this.viewer.analysis.lexicon?.gamma) return null;
    const distances = row.xs.map((each) => Math.abs(each - x));
    const least = distances.reduce((a, b) => Math.min(a, b));
    return least <= this.markWidth / 2 + 4 ? row.tokens[distances.indexOf(least)] : null;
  }

  /** @param {MouseEvent} event */
  click(event) {
    const { viewer } = this;
    const [token, { lexicon }] = [this.tokenAt(event), viewer.analysis];
    if (token === null || !lexicon) return;
    viewer.readAt(lexicon.sentenceOf(token));
    viewer.text.reader.element.querySelector(`[data-token="${token}"]`)?.classList.add("sv-chosen");
  }

  /** @param {PointerEvent} event */
  hover(event) {
    const { tooltip, analysis: { lexicon } } = this.viewer;
    const token = event.buttons ? null : this.tokenAt(event);
    if (token === null || !lexicon) tooltip.hide();
    else tooltip.show(equationTerms(lexicon, token), event.clientX + 12, event.clientY + 14, 400);
  }
}
