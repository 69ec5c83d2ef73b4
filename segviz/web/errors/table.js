// A page of errors: a table to step through, the text at the chosen one, and its tags.

/** @import { Highlight, Source } from "../channel/protocol.d.ts" */
/** @import { Mark } from "../reader/typesetter.js" */
/** @import { ErrorKey, Note } from "./notes.js" */
import { make } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { Reader } from "../reader/reader.js";
import { UnsavedNotes } from "./notes.js";
import { Tagger } from "./tagger.js";

/**
 * `error_row` in figures/compare_errors.py.
 * @typedef {object} Row
 * @property {Record<string, string>} cells
 * @property {string} color
 * @property {string} account
 * @property {Source} source
 * @property {number} gap
 * @property {Mark[]} marks
 */
/** @typedef {{source: Source, gap: number, marks: Mark[], highlights: Highlight[]}} Whole */
/**
 * @typedef {object} Page
 * @property {string} visit Changes when the server is restarted.
 * @property {string} resumed The earlier visit whose filters this one has taken over.
 * @property {string} listed Changes with the list of errors.
 * @property {{order: string | null, is_descending: boolean}} selection The filters.
 * @property {number} first
 * @property {number} total
 * @property {number} place
 * @property {boolean} isOneText
 * @property {Row[]} rows
 * @property {Whole | null} whole The text of the error at `place`.
 * @property {ErrorKey[]} keys
 * @property {Note[]} notes
 * @property {string[]} tags
 * @property {Record<string, number>} saved
 */

const COLUMNS = [
  ["document", "Text"],
  ["method", "System"],
  ["kind", "Error"],
  ["depth", "Level", "1 is the coarsest"],
  ["gap", "At", "The number of the sentence that follows"],
  ["distance", "Off by", "Sentences to the other side's nearest boundary"],
  ["before", "Sentence before"],
  ["after", "Sentence after"],
  [
    "evidence",
    "Words",
    "The word model's log score for a cut, before the cost of one more segment",
  ],
  ["shift", "Shift", "How far the two sides' words differ, in σ. Chance reaches 3.3"],
  ["score", "Score", "The system's own score for this gap"],
  ["tags", "Tags"],
];
const UNSORTABLE = ["before", "after", "tags"];
const PAUSE_MS = 250;

export class ErrorTable {
  /** @param {Page} page */
  constructor(page) {
    /** @type {(message: object) => void} */
    this.send = () => {};
    this.page = page;
    this.place = page.place;
    this.selection = page.selection;
    this.unsaved = new UnsavedNotes();
    /** @type {HTMLElement[]} */
    this.rows = [];
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
    /** Another gap that the person asks about, or 0. */
    this.gap = 0;
    /** Names the text and marks in the reader, if it has the whole text. */
    this.whole = "";
    this.reader = new Reader((gap) => this.ask(gap));
    this.reader.element.classList.add("sv-framed");
    this.tagger = new Tagger((...change) => this.edited(...change), () => this.focus());
    this.table = make("table", { role: "grid", "aria-label": "Errors" });
    this.list = make("div", { className: "sv-list", tabIndex: 0 }, this.table);
    this.account = make("p", { className: "sv-account", "aria-live": "polite" });
    const step = (/** @type {string} */ label, /** @type {number} */ by) =>
      make("button", { onclick: () => this.go(this.place + by) }, label);
    this.count = make("span");
    const steps = make("div", { className: "sv-steps" }, step("Previous", -1), step("Next", 1));
    steps.append(this.count);
    const side = make("div", { className: "sv-side" }, steps, this.account, this.tagger.element);
    this.chosen = make("div", { className: "sv-chosen" }, this.reader.element, side);
    this.element = make("div", { className: "sv-errors" }, this.list, this.chosen);
    this.onKey = (/** @type {KeyboardEvent} */ event) => this.pressed(event);
  }

  /** @param {Page} page */
  update(page) {
    const last = this.page;
    const isFirst = !this.element.dataset.shown;
    const isRestarted = page.visit !== last.visit;
    // A restarted server starts at the top of an unfiltered list. Stay here, and tell it where.
    if (isRestarted && page.resumed !== last.visit) return this.report();
    const isNewList = page.listed !== last.listed;
    const isNewPage = isFirst || isNewList || page.first !== last.first;
    const chosen = this.chosenKey;
    this.page = page;
    this.unsaved.hear(page.saved);
    if (isNewList) this.selection = page.selection;
    if (isNewList && !(isRestarted && page.total === last.total)) this.place = page.place;
    if (isNewPage) this.drawRows();
    this.tagger.offer([...page.tags, ...page.keys.flatMap((_, index) => this.noteAt(index).tags)]);
    this.rows.forEach((_, index) => this.drawTags(index));
    if (isNewPage) this.showChosen(!isFirst && chosen === this.chosenKey);
    else if (this.index >= 0) this.tagger.catchUp(this.noteAt(this.index));
    this.showWhole();
    if (isRestarted || (isFirst && !this.unsaved.isEmpty)) this.report();
    this.element.dataset.shown = page.listed;
    this.element.dataset.saved = String(this.unsaved.isEmpty);
    // On the document, so that the keys work straight after a filter is changed.
    document.addEventListener("keydown", this.onKey);
  }

  /** The chosen error's place in this page, or -1 while its page is on its way. */
  get index() {
    const index = this.place - this.page.first;
    return index >= 0 && index < this.page.rows.length ? index : -1;
  }

  get chosenKey() {
    return JSON.stringify(this.page.keys[this.index]);
  }

  /** @param {number} index */
  noteAt(index) {
    return this.unsaved.noteOn(this.page.keys[index]) ?? this.page.notes[index];
  }

  drawRows() {
    const { rows, first, isOneText } = this.page;
    const hasScores = rows.some((row) => row.cells.score) || this.selection.order === "score";
    const hidden = [!hasScores && "score", isOneText && "document"];
    const columns = COLUMNS.filter(([name]) => !hidden.includes(name));
    this.rows = rows.map((row, index) => {
      const cells = columns.map(([name]) => {
        const text = row.cells[name] ?? "";
        return make("td", { className: `sv-${name}-cell`, title: text }, make("bdi", {}, text));
      });
      const properties = { style: { "--color": row.color }, onclick: () => this.go(first + index) };
      return make("tr", properties, ...cells);
    });
    const head = make("tr", {}, ...columns.map((column) => this.heading(column)));
    // The button that sorted the rows is drawn again with them, and must not lose the focus.
    const focused = this.table.querySelector("th:focus-within")?.className;
    this.table.replaceChildren(make("thead", {}, head), make("tbody", {}, ...this.rows));
    if (focused) {
      /** @type {HTMLElement | null} */ (head.querySelector(`.${focused} button`))?.focus();
    }
    this.table.dataset.empty = rows.length ? "" : "No error passes these filters.";
    this.chosen.hidden = !rows.length;
  }

  /**
   * A click sorts upwards, the next downwards, and a third not at all.
   * @param {string[]} column
   */
  heading([name, title, hint = ""]) {
    const cell = make("th", { className: `sv-${name}-cell`, title: hint });
    if (UNSORTABLE.includes(name)) return Object.assign(cell, { textContent: title });
    const { order, is_descending: isDescending } = this.selection;
    const arrow = order !== name ? "" : isDescending ? " ▾" : " ▴";
    if (arrow) cell.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    const sort = () => {
      const isDone = arrow && isDescending;
      const sorting = { order: isDone ? null : name, is_descending: !isDone && Boolean(arrow) };
      this.selection = { ...this.selection, ...sorting };
      this.report();
    };
    cell.append(make("button", { onclick: sort }, title + arrow));
    return cell;
  }

  /** @param {number} index */
  drawTags(index) {
    const { tags, text } = this.noteAt(index);
    const cell = /** @type {HTMLElement} */ (this.rows[index].lastChild);
    cell.textContent = `${text ? "✎ " : ""}${tags.join(", ")}`;
    cell.title = [tags.join(", "), text].filter(Boolean).join("\n");
  }

  /** @param {number} place */
  go(place) {
    this.place = clamp(place, 0, Math.max(0, this.page.total - 1));
    this.showChosen();
    this.report(this.index < 0 ? 0 : PAUSE_MS);
  }

  /** If it is the same error as before, its note may be being typed. */
  showChosen(isSame = false) {
    const { index } = this;
    this.chosen.inert = index < 0;
    this.rows.forEach((row, each) => row.ariaSelected = String(each === index));
    if (index < 0) return;
    const [row, element, { list }] = [this.page.rows[index], this.rows[index], this];
    const [top, margin] = [element.offsetTop, 2 * element.offsetHeight];
    list.scrollTop = clamp(list.scrollTop, top + margin - list.clientHeight, top - margin);
    const [place, total] = [this.place + 1, this.page.total].map((n) => n.toLocaleString("en"));
    this.count.textContent = `${place} of ${total}`;
    this.account.textContent = row.account;
    if (isSame) this.tagger.catchUp(this.noteAt(index));
    else this.tagger.show(this.noteAt(index));
    [this.whole, this.gap] = ["", 0];
    if (!this.showWhole()) this.showText({ ...row, highlights: [] });
  }

  /** Put the whole text in the place of the row's excerpt, if it has come. Return whether it has. */
  showWhole() {
    const { whole, place, listed } = this.page;
    if (!whole || place !== this.place) return false;
    if (this.whole === `${listed} ${place}`) {
      this.reader.highlights = whole.highlights;
      this.reader.refresh();
    } else this.showText(whole);
    this.whole = `${listed} ${place}`;
    return true;
  }

  /** @param {Whole} text */
  showText({ source, marks, gap, highlights }) {
    this.reader.highlights = highlights;
    this.reader.selected = null;
    this.reader.show(source, marks);
    this.reader.scrollTo(gap, this.reader.element.clientHeight * 0.42);
  }

  /** Ask for the evidence at a gap. An excerpt's gaps are not the text's. @param {number} gap */
  ask(gap) {
    if (!this.whole) return;
    this.gap = gap;
    this.reader.select(gap, false);
    this.report();
  }

  /** @param {Note} before @param {Note} after @param {boolean} isTyping */
  edited(before, after, isTyping) {
    if (this.index < 0) return;
    this.unsaved.add({ key: this.page.keys[this.index], before, after });
    this.element.dataset.saved = "false";
    this.drawTags(this.index);
    this.report(isTyping ? PAUSE_MS : 0);
  }

  /** Tell the server where we are and what was written, once `delay` has passed without more. */
  report(delay = 0) {
    clearTimeout(this.timer);
    if (delay) {
      this.timer = setTimeout(() => this.report(), delay);
      return;
    }
    const { place, gap, selection, page: { visit, listed } } = this;
    const edits = this.unsaved.forMessage();
    // Streamlit passes a message on only if it differs from the last.
    this.send({ id: Math.random(), visit, listed, place, gap, selection, edits });
  }

  focus() {
    this.list.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    if (!this.element.isConnected) return document.removeEventListener("keydown", this.onKey);
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    // A filter's list keeps the focus after a choice. Until it is open again, the keys are ours.
    const isFilter = target.matches?.(".st-key-error-filters [role=combobox][aria-expanded=false]");
    const isTyping = target.matches?.("textarea, input:not([type=checkbox]), [role=listbox]");
    if ((isTyping && !isFilter) || event.ctrlKey || event.metaKey || event.altKey) return;
    const ownsArrows = target === document.body || target.tagName === "SECTION" ||
      (this.element.contains(target) && target !== this.reader.element);
    /** @type {Record<string, number>} */
    const arrows = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };
    const step = { j: 1, k: -1 }[event.key] ?? (ownsArrows ? arrows[event.key] : 0);
    if (step) this.go(this.place + step);
    if (step && isFilter) this.focus();
    if (step || (this.index >= 0 && this.tagger.pressed(event.key))) event.preventDefault();
  }
}
