// The elements of a stretch of the text: its paragraphs, sentences, gaps, stamps and marks.

/** @import { Source } from "../channel/protocol.d.ts" */
/** @import { Block, Reader } from "./reader.js" */
import { make } from "../common/dom.js";
import { firstIndex, unpack } from "../common/numbers.js";
import { clock } from "../common/wording.js";

/**
 * `Mark` in figures/reading.py. The optional fields make a rule a section's heading.
 * @typedef {object} Mark
 * @property {number} gap
 * @property {string} label
 * @property {string} color
 * @property {"rule" | "break" | "badge"} kind
 * @property {string} line
 * @property {string} title
 * @property {{number: string, level: number, by: string, remarks: string, isAutomatic: boolean,
 *   isCoarse: boolean}} [section]
 */
/** @typedef {{start: number, end: number, element: HTMLElement}} Word */

const SECONDS_BETWEEN_STAMPS = 60;

export class Typesetter {
  /** @param {Reader} reader */
  constructor(reader) {
    this.reader = reader;
    /** @type {Source | null} */
    this.source = null;
    this.spans = new Int32Array();
    this.count = 0;
    /** @type {Map<number, Mark[]>} */
    this.marks = new Map();
    /** @type {Set<number>} */
    this.breaks = new Set();
  }

  /** @param {Source} source @param {Mark[]} marks */
  take(source, marks) {
    if (source.spans !== this.source?.spans) this.spans = unpack(source.spans);
    this.source = source;
    this.count = this.spans.length / 2;
    this.marks = Map.groupBy(marks, (mark) => mark.gap);
    const { paragraphs, speakers, times, isReflowed } = source;
    const breaks = (this.breaks = new Set(paragraphs));
    for (const mark of marks) if (mark.kind !== "badge") breaks.add(mark.gap);
    for (let i = 1, opening = 0; (speakers || times) && i < this.count; i++) {
      const isOverdue = times && times[i] - times[opening] > SECONDS_BETWEEN_STAMPS;
      if ((speakers && speakers[i] !== speakers[i - 1]) || (isOverdue && !isReflowed)) {
        breaks.add(i);
      }
      if (breaks.has(i)) opening = i;
    }
  }

  /**
   * Two strings that change with a block's layout, and with what its rules say.
   * @param {Block} block
   */
  looksOf(block) {
    const marks = this.marksIn(block);
    const breaks = this.sentencesOf(block).filter((gap) => this.breaks.has(gap));
    const placed = marks.map((mark) => (mark.kind === "rule" ? mark.gap : mark));
    return { layout: JSON.stringify([breaks, placed]), rules: JSON.stringify(marks) };
  }

  /** @param {Block} block */
  sentencesOf({ start, end }) {
    return Array.from({ length: end - start }, (_, i) => start + i);
  }

  /** @param {Block} block */
  marksIn(block) {
    return this.sentencesOf(block).flatMap((gap) => this.marks.get(gap) ?? []);
  }

  /**
   * The elements stay, so that a click which has begun on one still ends on it.
   * @param {Block} block
   */
  replaceRules(block) {
    const drawn = block.element.querySelectorAll(".sv-rule");
    this.marksIn(block).filter((mark) => mark.kind === "rule").forEach((mark, index) => {
      const fresh = this.rule(mark);
      if (fresh.isEqualNode(drawn[index])) return;
      for (const { name, value } of fresh.attributes) drawn[index].setAttribute(name, value);
      drawn[index].replaceChildren(...fresh.childNodes);
    });
  }

  /** @param {Block} block @param {Element[]} drawn The block's sentences, if they can stay. */
  paragraphs(block, drawn) {
    const children = [];
    let paragraph = make("p");
    for (const i of this.sentencesOf(block)) {
      const marks = this.marks.get(i) ?? [];
      const rules = marks.filter((mark) => mark.kind === "rule");
      const opens = i === block.start || this.breaks.has(i);
      if (opens) {
        paragraph = make("p");
        children.push(...rules.map((mark) => this.rule(mark)), paragraph);
      }
      if (i > 0 && !rules.length) paragraph.append(this.gap(i, opens));
      for (const mark of marks) {
        if (mark.kind !== "rule" && mark.label) paragraph.append(this.mark("span", "badge", mark));
      }
      if (opens) paragraph.append(this.stamp(i));
      paragraph.append(this.page(i));
      paragraph.append(drawn[i - block.start] ?? this.sentence(i));
    }
    return children;
  }

  /** @param {"div" | "span"} tag @param {string} kind @param {Mark} mark */
  mark(tag, kind, { gap, label, color, line, title, section }) {
    const style = { "--color": color, "--line": line };
    const words = make("bdi", section?.isAutomatic ? { className: "sv-automatic" } : {}, label);
    const element = make(tag, { className: `sv-${kind}`, title, style }, words);
    return gap > 0 ? this.clickable(element, gap) : element;
  }

  /** @param {Mark} mark */
  rule(mark) {
    const element = this.mark("div", "rule", mark);
    element.dataset.sentence = String(mark.gap);
    if (!mark.section) return element;
    const { number, level, by, isCoarse, remarks } = mark.section;
    Object.assign(element.dataset, { level, by, rank: isCoarse ? "coarse" : "" });
    element.prepend(make("b", {}, number));
    if (remarks) element.append(make("small", { dir: "auto" }, remarks));
    return element;
  }

  /** @param {number} gap @param {boolean} opens */
  gap(gap, opens) {
    const space = !opens && this.spans[2 * gap] > this.spans[2 * gap - 1] ? " " : "";
    if (!this.reader.onGap) return space;
    const className = opens ? "sv-gap sv-opening" : "sv-gap";
    const title = `The gap before sentence ${gap + 1}`;
    return this.clickable(make("span", { className, title }, space), gap);
  }

  /** @param {HTMLElement} element @param {number} gap */
  clickable(element, gap) {
    if (this.reader.onGap) element.dataset.gap = String(gap);
    element.classList.toggle("sv-selected", gap === this.reader.selected);
    return element;
  }

  /** @param {number} sentence */
  stamp(sentence) {
    const [times, speaker] = [this.source?.times, this.source?.speakers?.[sentence]];
    if (!times && !speaker) return "";
    const name = speaker ? make("bdi", { "data-turn": sentence }, speaker) : "";
    return make("span", { className: "sv-stamp" }, times ? `${clock(times[sentence])} ` : "", name);
  }

  /** A page's number, before the first sentence that starts on it. @param {number} sentence */
  page(sentence) {
    const pages = this.source?.pages;
    if (!pages || pages[sentence][0] === pages[sentence - 1]?.[0]) return "";
    return make("span", { className: "sv-stamp sv-page" }, `p. ${pages[sentence][0]}`);
  }

  /** @param {number} index */
  sentence(index) {
    const text = this.source?.text ?? "";
    const [start, end] = this.spans.subarray(2 * index, 2 * index + 2);
    const element = make("span", { "data-sentence": index });
    for (const [name, lit] of this.reader.lit) if (lit === index) element.classList.add(name);
    const marked = this.highlightsIn(start, end);
    let at = start;
    for (const word of this.reader.wordsIn?.(start, end, marked) ?? marked) {
      if (word.start < at) continue;
      word.element.textContent = text.slice(word.start, word.end);
      element.append(text.slice(at, word.start), word.element);
      at = word.end;
    }
    element.append(text.slice(at, end));
    return element;
  }

  /** @param {number} start @param {number} end @returns {Word[]} */
  highlightsIn(start, end) {
    const all = this.reader.highlights;
    const first = firstIndex(all.length, (i) => all[i].end > start);
    return all.slice(first, firstIndex(all.length, (i) => all[i].start >= end)).map((item) => ({
      start: Math.max(item.start, start),
      end: Math.min(item.end, end),
      element: make("mark", {
        title: item.title,
        style: { "--color": item.color, "--line": item.line },
      }),
    }));
  }
}
