// The running text, with marks at its gaps. Only the blocks near the view exist in the page,
// so a book costs no more to show than an article.

/** @import { Highlight, Source } from "../channel/protocol.d.ts" */
/** @import { Mark, Word } from "./typesetter.js" */
import { closest, make } from "../common/dom.js";
import { clamp, firstIndex } from "../common/numbers.js";
import { Typesetter } from "./typesetter.js";

/** @typedef {{start: number, end: number, element: HTMLElement, isFilled: boolean}} Block */

const BLOCK_CHARACTERS = 1500;
const LEAST_BLOCK_PIXELS = 330;
const LONGEST_BLOCK = 2500; // An edit lays its block out again, which must fit in a frame or two.

export class Reader {
  /**
   * @param {((gap: number, event: Event) => void) | null} onGap Hears of clicks between sentences,
   *   and of Enter. Without it, gaps are plain spaces.
   * @param {((gap: number) => void) | null} onArrow Hears of the gaps that the arrow keys pass.
   */
  constructor(onGap, onArrow = null) {
    this.onGap = onGap;
    this.onArrow = onArrow;
    /** @type {Block[]} */
    this.blocks = [];
    /** @type {Highlight[]} */
    this.highlights = [];
    /** @type {number | null} */
    this.selected = null;
    /** The one sentence, if any, that has each of these classes. @type {Map<string, number | null>} */
    this.lit = new Map();
    /** @type {((start: number, end: number, marked: Word[]) => Word[]) | null} */
    this.wordsIn = null;
    /** @type {Typesetter} */
    this.typesetter = new Typesetter(this);
    this.first = 0;
    this.end = 0;
    const keys = onGap ? " Left and right arrows choose a gap, and Enter opens it." : "";
    this.element = make("div", {
      className: "sv-reader",
      tabIndex: 0,
      role: "region",
      "aria-label": `The text.${keys}`,
    });
    this.element.addEventListener("click", (event) => this.clicked(event));
    this.element.addEventListener("keydown", (event) => this.pressed(event));
    this.observer = new IntersectionObserver(
      (entries) => entries.forEach((entry) => this.crossed(entry)),
      { root: this.element, rootMargin: "600px 0px" },
    );
  }

  /**
   * Lay a text out around `marks`, keeping the place being read.
   * @param {Source} source @param {Mark[]} marks
   * @param {[number, number] | null} within The sentences to show, if not all.
   */
  show(source, marks, within = null) {
    const place = source.id === this.typesetter.source?.id ? this.place() : null;
    this.typesetter.take(source, marks);
    [this.first, this.end] = within ?? [0, this.typesetter.count];
    this.element.dir = source.isRightToLeft ? "rtl" : "ltr";
    this.element.lang = source.language;
    this.observer.disconnect();
    this.blocks = this.findBlocks();
    this.element.replaceChildren(...this.blocks.map((block) => block.element));
    if (place) this.scrollTo(place.sentence, place.offset, place.tag);
    else this.scrollTo(this.first);
    for (const block of this.blocks) this.observer.observe(block.element);
  }

  /**
   * Take new marks or paragraphs for the same text, and draw only the blocks in which they differ.
   * @param {Source} source @param {Mark[]} marks
   */
  update(source, marks) {
    const { typesetter } = this;
    const filled = this.blocks.filter((block) => block.isFilled);
    const before = filled.map((block) => typesetter.looksOf(block));
    typesetter.take(source, marks);
    const place = this.place();
    let hasChanged = false;
    filled.forEach((block, index) => {
      const { layout, rules } = typesetter.looksOf(block);
      if (layout !== before[index].layout) this.fill(block, true);
      // Most of an edit's changes are to the numbers of later sections, whose text can stay.
      else if (rules !== before[index].rules) typesetter.replaceRules(block);
      else return;
      hasChanged = true;
    });
    if (place && hasChanged) this.scrollTo(place.sentence, place.offset, place.tag);
  }

  /** Draw the visible text again, after a change of highlights or of the modelled words. */
  refresh() {
    const top = this.element.scrollTop;
    for (const block of this.blocks) if (block.isFilled) this.fill(block);
    this.element.scrollTop = top;
  }

  /**
   * Put a sentence, with the marks before it, `offset` pixels below the top.
   * @param {number} sentence
   */
  scrollTo(sentence, offset = 8, tag = "") {
    sentence = clamp(sentence, this.first, this.end - 1);
    const index = firstIndex(this.blocks.length, (i) => this.blocks[i].end > sentence);
    const below = Math.ceil((this.element.clientHeight || innerHeight) / LEAST_BLOCK_PIXELS);
    for (const block of this.blocks.slice(Math.max(0, index - 1), index + 1 + below)) {
      if (!block.isFilled) this.fill(block);
    }
    const target = this.element.querySelector(`${tag}[data-sentence="${sentence}"]`);
    if (target) this.element.scrollTop += this.offsetOf(target) - offset;
    if (sentence === this.first && !tag) this.element.scrollTop = 0;
  }

  /**
   * Mark a gap as chosen, and bring it into view if it is not.
   * @param {number | null} gap
   */
  select(gap, reveals = true) {
    this.selected = gap;
    for (const element of this.element.querySelectorAll(`.sv-selected, [data-gap="${gap}"]`)) {
      element.classList.toggle("sv-selected", element.getAttribute("data-gap") === String(gap));
    }
    if (gap === null || !reveals) return;
    const first = this.element.querySelector(`[data-sentence="${gap}"]`);
    const offset = first ? this.offsetOf(first) : -Infinity;
    const lowest = this.element.clientHeight - 30;
    if (offset < -40 || offset > lowest + 150) this.scrollTo(gap, lowest * 0.4);
    else if (offset < 0 || offset > lowest) this.scrollTo(gap, clamp(offset, 8, lowest));
  }

  /** Scroll only if a sentence is not wholly in view. @param {number} sentence */
  reveal(sentence) {
    const found = this.element.querySelector(`span[data-sentence="${sentence}"]`);
    const { clientHeight } = this.element;
    const top = found ? this.offsetOf(found) : -1;
    const bottom = top + (found?.getBoundingClientRect().height ?? 0);
    if (top < 0 || bottom > clientHeight - 20) this.scrollTo(sentence, 0.25 * clientHeight, "span");
  }

  /** Give one sentence a class, and take it from the last. */
  light(/** @type {string} */ name, /** @type {number | null} */ sentence) {
    if (this.lit.get(name) === sentence) return;
    this.lit.set(name, sentence);
    this.element.querySelector(`.${name}`)?.classList.remove(name);
    this.element.querySelector(`span[data-sentence="${sentence}"]`)?.classList.add(name);
  }

  /** The first sentence in view and its offset, or null at the very top. */
  place() {
    const first = this.element.scrollTop > 0 && this.sentenceBelow(0);
    if (!first) return null;
    const sentence = Number(first.dataset.sentence);
    // A heading in view holds the place, so that a longer title does not push it out.
    const heading = this.element.querySelector(`[data-sentence="${sentence}"]`) ?? first;
    const held = this.offsetOf(heading) >= 0 ? heading : first;
    return { sentence, offset: this.offsetOf(held), tag: held === first ? "span" : "*" };
  }

  /** The sentences that begin in view, as a start and an exclusive end. */
  inView() {
    const edges = [0, this.element.clientHeight].map((offset) => this.sentenceBelow(offset));
    return edges.map((element) => Number(element?.dataset.sentence ?? this.end));
  }

  /** @param {number} offset @returns {HTMLElement | undefined} */
  sentenceBelow(offset) {
    /** @type {NodeListOf<HTMLElement>} */
    const all = this.element.querySelectorAll("span[data-sentence]");
    return all[firstIndex(all.length, (i) => this.offsetOf(all[i]) >= offset)];
  }

  /** @param {Element} element */
  offsetOf(element) {
    return element.getBoundingClientRect().top - this.element.getBoundingClientRect().top;
  }

  findBlocks() {
    const { spans, breaks } = this.typesetter;
    const blocks = [];
    const perLine = Math.max(30, (this.element.clientWidth || 700) / 7.5);
    for (let start = this.first, end = start + 1; end <= this.end; end++) {
      const size = spans[2 * end - 1] - spans[2 * start];
      const limit = breaks.has(end) ? BLOCK_CHARACTERS : LONGEST_BLOCK;
      if (size < limit && end < this.end) continue;
      const style = { height: `${Math.ceil(size / perLine) * 30}px` };
      /** @type {HTMLElement} */
      const element = make("div", { style, "data-block": blocks.length });
      blocks.push({ start, end, element, isFilled: false });
      start = end;
    }
    return blocks;
  }

  /** @param {IntersectionObserverEntry} entry */
  crossed({ target, isIntersecting, boundingClientRect }) {
    const block = this.blocks[Number(target.getAttribute("data-block"))];
    if (block?.element !== target) return;
    if (isIntersecting && !block.isFilled) this.fill(block);
    if (!isIntersecting && block.isFilled && boundingClientRect.height > 0) {
      block.element.style.height = `${boundingClientRect.height}px`;
      block.element.replaceChildren();
      block.isFilled = false;
    }
  }

  /** @param {Block} block */
  fill(block, keepsSentences = false) {
    const drawn = keepsSentences ? [...block.element.querySelectorAll("span[data-sentence]")] : [];
    block.element.replaceChildren(...this.typesetter.paragraphs(block, drawn));
    block.element.style.height = "";
    block.isFilled = true;
  }

  /** @param {MouseEvent} event */
  clicked(event) {
    const gap = closest(event, "[data-gap]")?.dataset.gap;
    if (gap === undefined) return;
    this.select(Number(gap));
    this.onGap?.(Number(gap), event);
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    if (!this.onGap || this.typesetter.count < 2 || event.shiftKey || event.altKey) return;
    const forward = this.element.dir === "rtl" ? -1 : 1;
    const move = { ArrowRight: forward, ArrowLeft: -forward }[event.key];
    if (move) {
      const from = this.selected ?? this.place()?.sentence ?? this.first;
      const gap = clamp(from + move, Math.max(this.first, 1), this.end - 1);
      this.select(gap);
      this.onArrow?.(gap);
      event.preventDefault();
    } else if (event.key === "Enter" && this.selected !== null) this.onGap(this.selected, event);
  }
}
