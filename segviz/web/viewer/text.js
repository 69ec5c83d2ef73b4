// The analysis in the running text: the sections' headings, and each word's tint.

/** @import { Highlight } from "../channel/protocol.d.ts" */
/** @import { Mark, Word } from "../reader/typesetter.js" */
/** @import { Viewer } from "./viewer.js" */
import { closest, make, withOpacity } from "../common/dom.js";
import { indexOfGreatest } from "../common/numbers.js";
import { shareBars } from "../panel/word.js";
import { Reader } from "../reader/reader.js";
import { h } from "../vendor/preact.js";
import { nameOf, remarksOn } from "./analysis.js";

const STRONGEST_TINT = 0.48;
const NO_HIGHLIGHTS = /** @type {Highlight[]} */ ([]);

export class TextView {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** The one level to tint by, or all, or none. @type {number | "all" | "off"} */
    this.tinted = "all";
    /** What each layer was last drawn from. @type {Record<string, unknown[]>} */
    this.drawn = {};
    /** @type {Reader} */
    this.reader = new Reader(
      (gap, event) => viewer.openGap(gap, event instanceof KeyboardEvent),
      (gap) => viewer.editor.chooseGap(gap),
    );
    this.reader.wordsIn = (start, end, marked) => this.wordsIn(start, end, marked);
    const { element } = this.reader;
    element.addEventListener("scroll", () => viewer.readerMoved(), { passive: true });
    element.addEventListener("pointerover", (event) => this.hover(closest(event, "[data-token]")));
    element.addEventListener("pointerleave", () => this.hover(null));
    element.addEventListener("click", (event) => this.clicked(event));
  }

  /** Bring the text up to date, drawing no more than has changed. */
  draw() {
    const { reader, viewer } = this;
    const { analysis, panel } = viewer;
    const { lexicon } = analysis;
    reader.highlights = panel.explanation?.highlights ?? NO_HIGHLIGHTS;
    const paragraphs = viewer.controls?.showsParagraphs && analysis.parts.Paragraphs?.ends;
    const source = paragraphs
      ? { ...analysis.source, paragraphs, isReflowed: true }
      : analysis.source;
    const isNewText = this.differs("text", analysis, Boolean(paragraphs));
    const hasNewMarks = this.differs("marks", analysis.rows(), paragraphs);
    const hasNewWords = this.differs("words", lexicon, reader.highlights);
    const hasNewTints = this.differs("tints", lexicon?.gamma, this.tinted, panel.chosenWord);
    if (isNewText) return reader.show(source, this.headings());
    if (hasNewMarks) reader.update(source, this.headings());
    if (hasNewWords) reader.refresh();
    else if (hasNewTints) {
      for (const word of reader.element.querySelectorAll("span")) {
        if (word.dataset.token) this.paint(word, Number(word.dataset.token));
      }
    }
  }

  /** @param {string} layer @param {unknown[]} inputs */
  differs(layer, ...inputs) {
    const before = this.drawn[layer];
    this.drawn[layer] = inputs;
    return !before || inputs.some((input, index) => input !== before[index]);
  }

  /** A rule for each section: dashed where the words change no more than by chance. */
  headings() {
    const { analysis, abilities } = this.viewer;
    const { levels, levelCount } = analysis;
    // Reversed, so that at a shared gap the coarser rule comes first.
    return analysis.rows().flat().reverse().map(/** @returns {Mark} */ (segment) => {
      const { start, level, number, placedBy, title } = segment;
      const isWeak = segment.isSupported === false && placedBy === "method";
      return {
        gap: start,
        kind: "rule",
        label: nameOf(segment),
        color: levels[level].color,
        line: isWeak ? "dashed" : "solid",
        title: isWeak ? "The words here could change so by chance" : "",
        section: {
          number,
          level,
          by: start ? placedBy : "",
          remarks: remarksOn(segment),
          isAutomatic: !title,
          isCoarse: abilities?.canWrite !== false && (level > 0 || levelCount === 1),
        },
      };
    });
  }

  /**
   * The modelled words between two offsets. While an explanation marks some, none is tinted.
   * @param {number} start @param {number} end @param {Word[]} marked
   */
  wordsIn(start, end, marked) {
    const { lexicon } = this.viewer.analysis;
    const words = [];
    if (!lexicon) return marked;
    for (
      let token = lexicon.tokenFrom(start), last = lexicon.tokenFrom(end);
      token < last;
      token++
    ) {
      const [from, to] = lexicon.spans.subarray(2 * token, 2 * token + 2);
      const element = marked.find((word) => word.start === from)?.element ?? make("span");
      element.className = "sv-word";
      element.dataset.token = String(token);
      if (element.localName === "span") this.paint(element, token);
      words.push({ start: from, end: to, element });
    }
    return words;
  }

  /** @param {HTMLElement} word @param {number} token */
  paint(word, token) {
    const { analysis: { lexicon, levels }, panel } = this.viewer;
    word.classList.toggle("sv-chosen", lexicon?.words[token] === panel.chosenWord);
    const shares = lexicon?.shares(token) ?? [];
    const level = this.tinted === "all" ? indexOfGreatest(shares) : Number(this.tinted);
    if (panel.explanation || shares[level] === undefined) {
      word.style.background = "";
      return;
    }
    // Among all levels, an even share says nothing, so only the lead over it is shown.
    const even = this.tinted === "all" ? 1 / shares.length : 0;
    const strength = Math.max(0, (shares[level] - even) / (1 - even));
    word.style.background = withOpacity(levels[level].color, STRONGEST_TINT * strength);
  }

  /** Show the shares of the word under the pointer. @param {HTMLElement | null} word */
  hover(word) {
    const { viewer } = this;
    const shares = (word && viewer.analysis.lexicon?.shares(Number(word.dataset.token))) ?? [];
    if (!word || !shares.length) return viewer.tooltip.hide();
    const { left, bottom } = word.getBoundingClientRect();
    const content = [h("b", null, word.textContent), shareBars(viewer.analysis, shares)];
    viewer.tooltip.show(content, left, bottom + 6, 200);
  }

  /** @param {MouseEvent} event */
  clicked(event) {
    const { analysis, editor, panel } = this.viewer;
    const token = closest(event, "[data-token]")?.dataset.token;
    if (token && analysis.lexicon) panel.chooseWord(analysis.lexicon.words[Number(token)]);
    const rule = closest(event, ".sv-rule")?.dataset;
    if (!rule || !analysis.isFinal) return;
    editor.chooseGap(Number(rule.sentence), Number(rule.level));
    if (event.detail > 1) editor.rename();
  }
}
