// The text, with the editor under it. The open tab's pane is above it in the Model view. In the Read
// view that is to its right, and the outline to its left.

/** @import { Explanation } from "../channel/protocol.d.ts" */
/** @import { Child } from "../vendor/preact.d.ts" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { action, button, chips, embedded, hint } from "../common/controls.js";
import { scrollListTo } from "../common/dom.js";
import { gapBar } from "../editor/bar.js";
import { card } from "../editor/card.js";
import { Passages } from "../finder/passages.js";
import { h } from "../vendor/preact.js";
import { distributionPane } from "./distributions.js";
import { OutlineList } from "./outline.js";
import { wordPane } from "./word.js";

/** @typedef {"text" | "find" | "why" | "word" | "ascent"} Tab */

export class Panel {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {Tab | null} */
    this.chosenTab = null;
    /** The gap that "Why this boundary?" is about. @type {{gap: number, level: number} | null} */
    this.question = null;
    /** @type {Explanation | null} */
    this.answer = null;
    /** What the Word tab's box holds. */
    this.query = "";
    /** @type {{query: string, lexicon: unknown, word: number | null} | null} */
    this.found = null;
    /** The segment whose words the Word tab shows. @type {{level: number, start: number} | null} */
    this.inspected = null;
    /** @type {OutlineList} */
    this.outline = new OutlineList(viewer);
    /** @type {Passages} */
    this.passages = new Passages(viewer.finder);
    /** The list of passages that was last scrolled to its present one. @type {unknown} */
    this.scrolled = null;
  }

  /** @returns {{value: Tab, label: string}[]} */
  get tabs() {
    const { analysis, home, reading, finder } = this.viewer;
    const isModel = reading.mode === "model";
    const all = /** @type {const} */ ([
      ["text", "Text", !finder.isOn],
      ["find", "Matches", finder.isOn],
      ["why", "Why this boundary?", home.explains],
      ["word", "Word", isModel],
      ["ascent", "Ascent", isModel && Boolean(analysis.parts.Ascent?.track.steps.length)],
    ]);
    return all.filter(([, , applies]) => applies).map(([value, label]) => ({ value, label }));
  }

  /** @returns {Tab} */
  get tab() {
    const { tabs, chosenTab } = this;
    return (tabs.find(({ value }) => value === chosenTab) ?? tabs[0]).value;
  }

  /** The answer to the question, while its tab is open. The last stays until the next is here. */
  get explanation() {
    return this.tab === "why" && this.question ? this.answer : null;
  }

  /** The word of the vocabulary that the Word tab is about. */
  get chosenWord() {
    const { query, viewer: { analysis: { lexicon } } } = this;
    if (this.tab !== "word") return null;
    if (this.found?.query !== query || this.found.lexicon !== lexicon) {
      this.found = { query, lexicon, word: lexicon?.find(query) ?? null };
    }
    return this.found.word;
  }

  /** @param {Tab} tab */
  open(tab) {
    const { viewer } = this;
    const { analysis, editor, text } = viewer;
    if (tab === "why" && analysis.sentenceCount > 1) {
      const { from, to } = viewer.stage.zoom.view;
      const [at, cuts] = [text.reader.place()?.sentence ?? 0, analysis.cuts(0, null)];
      const reading = from <= at && at < to ? at : from;
      return this.explain(
        editor.choice?.gap || (cuts.find((gap) => gap >= reading) ?? cuts.at(-1) ?? 1),
      );
    }
    if (this.question) viewer.link.ask({ kind: "Explain", gap: null, level: 0 });
    this.chosenTab = tab;
    this.question = this.answer = null;
    editor.isNaming = false;
    viewer.draw();
  }

  /** @param {number} gap @param {number | null} level By default, the coarsest that cuts there. */
  explain(gap, level = null) {
    const { viewer } = this;
    this.chosenTab = "why";
    viewer.editor.isNaming = false;
    viewer.runs.showFinal();
    this.ask(gap, level ?? Math.max(0, viewer.analysis.height(gap) - 1));
    viewer.drawNow(); // The pane takes room from the text, which must show both sides of the gap.
    viewer.editor.chooseGap(gap);
    const { reader } = viewer.text;
    if (gap <= reader.inView()[0]) reader.scrollTo(gap, 0.35 * reader.element.clientHeight);
  }

  /** @param {number} gap @param {number} level */
  ask(gap, level) {
    this.question = { gap, level };
    this.viewer.link.ask({ kind: "Explain", gap, level });
  }

  /** @param {number} word */
  chooseWord(word) {
    const { lexicon } = this.viewer.analysis;
    if (!lexicon || !this.viewer.hasModel) return;
    this.query = lexicon.spelling(word);
    this.found = { query: this.query, lexicon, word };
    this.open("word");
  }

  /** @param {number} level @param {number} start */
  inspect(level, start) {
    this.inspected = { level, start };
    this.query = "";
  }

  showPlace() {
    const { element, reading } = this.viewer;
    if (reading.mode === "read") this.outline.showPlace();
    if (this.scrolled === this.passages.memo.last) return;
    this.scrolled = this.passages.memo.last;
    const current = element.querySelector(".sv-passage[aria-current]");
    if (current) scrollListTo(current);
  }

  view() {
    const { viewer, tab } = this;
    const isModel = viewer.reading.mode === "model";
    const pane = this.pane(tab);
    const name = this.tabs.find(({ value }) => value === tab)?.label;
    return h(
      "div",
      { class: "sv-panel", "data-tab": pane ? tab : "" },
      isModel &&
        h("div", { key: "tabs", class: "sv-tabs" }, chips(this.tabs, tab, (to) => this.open(to))),
      !isModel && viewer.abilities?.canWrite !== false && this.outline.view(),
      pane && h(
        "div",
        {
          key: tab === "find" ? `find ${viewer.finder.query}` : tab, // A new list starts at its top.
          class: "sv-pane sv-side",
          "data-tab": tab,
          role: "region",
          "aria-label": tab === "text" ? "Sections like this one" : name,
          tabIndex: 0,
        },
        pane,
      ),
      embedded(viewer.text.reader.element, "sv-text"),
      h("div", { key: "dock", class: "sv-dock" }, this.editorView(), viewer.playback.view()),
    );
  }

  editorView() {
    const { editor, abilities, analysis, reading } = this.viewer;
    const { choice, correction } = editor;
    const dock = (/** @type {Child[]} */ ...parts) =>
      h("div", { key: "editor", class: "sv-editor" }, parts);
    if (correction.draft) return dock(correction.view(correction.draft));
    if (!abilities || !choice || !analysis.isFinal) return null;
    const hasRoom = reading.mode === "read" || this.tab === "text";
    const hasCard = editor.isNaming || (hasRoom && choice.gap === choice.start);
    return dock(
      gapBar(editor, choice, abilities),
      abilities.canWrite && hasCard && card(editor, choice, abilities),
    );
  }

  /** @param {Tab} tab */
  pane(tab) {
    const { alike, runs } = this.viewer;
    if (tab === "find") return [this.passages.view(), alike.isShown && alike.view()];
    if (tab === "ascent") return runs.view();
    if (tab === "why") return this.whyPane();
    return tab === "word" ? this.wordPane() : alike.isShown && alike.view();
  }

  wordPane() {
    const { viewer, inspected, chosenWord } = this;
    const { lexicon, levelCount } = viewer.analysis;
    const box = h("input", {
      type: "text",
      placeholder: "Find a word",
      "aria-label": "Find a word",
      value: this.query,
      oninput: ({ currentTarget }) => {
        this.query = currentTarget.value;
        viewer.draw();
      },
    });
    if (!lexicon) return box;
    if (chosenWord !== null) return [box, wordPane(lexicon, chosenWord, (at) => viewer.readAt(at))];
    if (!this.query && lexicon.gamma && inspected && inspected.level < levelCount) {
      return [box, distributionPane(lexicon, inspected, (word) => this.chooseWord(word))];
    }
    const help = "Click a word in the text or type one; stop words are not modelled. Or click a " +
      "segment of the pyramid for its word distribution.";
    return [box, hint(help)];
  }

  whyPane() {
    const { question, explanation, viewer: { analysis, reading } } = this;
    if (!question) return hint("Click any gap between two sentences, or a mark on the pyramid.");
    const { gap } = question;
    const level = Math.min(question.level, analysis.levelCount - 1);
    const cuts = analysis.cuts(level);
    const neighbour = (
      /** @type {string} */ sign,
      /** @type {string} */ title,
      /** @type {number=} */ to,
    ) =>
      button(sign, () => to && this.explain(to, level), {
        class: "sv-chip sv-arrow",
        "aria-disabled": !to,
        "aria-label": title,
        title,
      });
    const levels = analysis.levels.slice(0, -1).map(({ name, color }, value) => ({
      value,
      label: name,
      color,
    }));
    return [
      h(
        "div",
        { class: "sv-choices" },
        chips(levels, level, (other) => this.explain(gap, other)),
        neighbour("‹", "Previous boundary", cuts.findLast((cut) => cut < gap)),
        neighbour("›", "Next boundary", cuts.find((cut) => cut > gap)),
        reading.mode === "read" &&
          action("×", "Close", () => this.open("text"), { "aria-label": "Close the explanation" }),
      ),
      hint("Marked words argue for the cut (solid line) or against it (dashed line)."),
      // Made, and escaped, by figures/evidence.py.
      h("div", {
        dangerouslySetInnerHTML: { __html: explanation?.html ?? "" },
        "data-gap": explanation?.gap,
      }),
    ];
  }
}
