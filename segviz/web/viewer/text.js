// The analysis in the running text: the sections' headings, and each word's tint.

/** @import { Highlight, Source } from "../channel/protocol.d.ts" */
/** @import { Mark, Word } from "../reader/typesetter.js" */
/** @import { Viewer } from "./viewer.js" */
import { menu } from "../common/controls.js";
import { closest, make, withOpacity } from "../common/dom.js";
import { Inputs } from "../common/memo.js";
import { firstIndex, indexOfGreatest } from "../common/numbers.js";
import { shareBars } from "../panel/word.js";
import { Reader } from "../reader/reader.js";
import { h } from "../vendor/preact.js";
import { nameOf, remarksOn } from "./analysis.js";

const STRONGEST_TINT = 0.48;
const CLEAR_SHARE = 0.8;
const LONGEST_OWN_PARAGRAPH = 25;
const NO_HIGHLIGHTS = /** @type {Highlight[]} */ ([]);

/**
 * A text's own paragraph ends, with the model's where it has none: in speech, in a text of one
 * paragraph, and in any that is too long to be meant as one.
 * @param {Pick<Source, "paragraphs" | "times" | "speakers">} source @param {number[]} found
 */
export function readableParagraphs({ paragraphs: own, times, speakers }, found) {
  const isUnbroken = (/** @type {number} */ end) => {
    const next = firstIndex(own.length, (i) => own[i] >= end);
    return own[next] - (own[next - 1] ?? 0) > LONGEST_OWN_PARAGRAPH;
  };
  return [...own, ...(times || speakers || !own.length ? found : found.filter(isUnbroken))];
}

export class TextView {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** The one level to tint by, or all, or none. @type {number | "all" | "off"} */
    this.tinted = "all";
    /** What each layer was last drawn from. */
    this.drawn = {
      text: new Inputs(),
      marks: new Inputs(),
      words: new Inputs(),
      tints: new Inputs(),
    };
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

  get showsMatches() {
    return this.viewer.finder.isOn && ["find", "text"].includes(this.viewer.panel.tab);
  }

  /** Tints would drown the matches, and someone who reads wants neither. */
  get isPlain() {
    return this.viewer.reading.mode === "read" || this.showsMatches;
  }

  /** The text, in the paragraphs that suit the view. @returns {Source} */
  source() {
    const { analysis: { source, parts }, controls } = this.viewer;
    const found = parts.Paragraphs?.ends;
    if (!found || !this.isReflowed) return source;
    const paragraphs = controls?.showsParagraphs ? found : readableParagraphs(source, found);
    return { ...source, paragraphs, isReflowed: true };
  }

  /** Bring the text up to date, drawing no more than has changed. */
  draw() {
    const { reader, viewer } = this;
    const { analysis, panel, finder, editor, reading, controls } = viewer;
    const { lexicon } = analysis;
    const explained = panel.explanation?.highlights ?? NO_HIGHLIGHTS;
    reader.highlights = this.showsMatches ? finder.highlights : explained;
    reader.light("sv-corrected", editor.correction.draft?.sentence ?? null);
    const paragraphs = this.isReflowed && analysis.parts.Paragraphs?.ends;
    const layout = [reading.mode, Boolean(paragraphs), Boolean(controls?.showsParagraphs)];
    const isNewText = this.drawn.text.differ(analysis, ...layout);
    const hasNewMarks = this.drawn.marks.differ(analysis.rows(), paragraphs);
    const hasNewWords = this.drawn.words.differ(this.isPlain || lexicon, reader.highlights);
    const hasNewTints = this.drawn.tints.differ(lexicon?.gamma, this.tinted, panel.chosenWord);
    if (isNewText) return reader.show(this.source(), this.headings());
    if (hasNewMarks) reader.update(this.source(), this.headings());
    if (hasNewWords) reader.refresh();
    else if (hasNewTints) {
      for (const word of reader.element.querySelectorAll("span")) {
        if (word.dataset.token) this.paint(word, Number(word.dataset.token));
      }
    }
  }

  /** Whether the text is shown in the paragraph model's paragraphs, once they have come. */
  get isReflowed() {
    const { controls, reading } = this.viewer;
    return Boolean(controls?.showsParagraphs) || reading.mode === "read";
  }

  /** A rule for each section: dashed where the words change no more than by chance. */
  headings() {
    const { analysis, abilities, reading } = this.viewer;
    const { levels, levelCount } = analysis;
    return analysis.outline().map(/** @returns {Mark} */ (segment) => {
      const { start, level, number, placedBy, title } = segment;
      const isWeak = reading.mode === "model" && segment.isSupported === false &&
        placedBy === "method";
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
    if (!lexicon || this.isPlain) return marked;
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
    const isTinted = !panel.explanation && shares[level] !== undefined &&
      (this.tinted !== "all" || this.isClear(token, level, shares[level]));
    const opacity = STRONGEST_TINT * shares[level];
    word.style.background = isTinted ? withOpacity(levels[level].color, opacity) : "";
  }

  /**
   * Whether a word clearly belongs to a level: that explains most of it, and its section repeats it.
   * @param {number} token @param {number} level @param {number} share
   */
  isClear(token, level, share) {
    const { analysis } = this.viewer;
    const { lexicon, levelCount } = analysis;
    if (!lexicon || level === levelCount || share < CLEAR_SHARE) return false;
    const { start, end } = analysis.segmentAt(level, lexicon.sentenceOf(token));
    const all = lexicon.tokensOf(lexicon.words[token]);
    const second = all[firstIndex(all.length, (i) => all[i] >= lexicon.sentenceStarts[start]) + 1];
    return second < lexicon.sentenceStarts[end];
  }

  tintMenu() {
    const { viewer } = this;
    /** @type {{value: number | "all" | "off", label: string}[]} */
    const choices = [
      { value: "all", label: "words that clearly belong to a level" },
      ...viewer.analysis.levels.map(({ name }, value) => ({
        value,
        label: `every word's ${name} share`,
      })),
      { value: "off", label: "nothing" },
    ];
    return menu("Tint the text's words by their level (γ)", choices, this.tinted, (chosen) => {
      this.tinted = chosen;
      viewer.draw();
    });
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
    const { analysis, editor, panel, playback, reading } = this.viewer;
    const token = closest(event, "[data-token]")?.dataset.token;
    const sentence = closest(event, "span[data-sentence]")?.dataset.sentence;
    const turn = closest(event, "[data-turn]")?.dataset.turn;
    if (getSelection()?.type === "Range" && sentence) return; // Words are being selected, to copy.
    if (turn) editor.correction.open(Number(turn), "input");
    else if (sentence && playback.url) playback.playFrom(Number(sentence));
    else if (token && analysis.lexicon) panel.chooseWord(analysis.lexicon.words[Number(token)]);
    if (sentence && reading.mode === "read" && this.viewer.abilities) {
      this.viewer.openGap(Number(sentence));
    }
    const rule = closest(event, ".sv-rule")?.dataset;
    if (!rule || !analysis.isFinal) return;
    editor.chooseGap(Number(rule.sentence), Number(rule.level));
    if (event.detail > 1) editor.rename();
  }
}
