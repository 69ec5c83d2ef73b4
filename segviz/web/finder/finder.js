// The search: its box, what it finds in the open text, and the way from one match to the next.

/** @import { Found, Highlight } from "../channel/protocol.d.ts" */
/** @import { Segment } from "../viewer/analysis.js" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { action } from "../common/controls.js";
import { closest } from "../common/dom.js";
import { Memo } from "../common/memo.js";
import { firstIndex } from "../common/numbers.js";
import { counted } from "../common/wording.js";
import { h } from "../vendor/preact.js";
import { nameOf } from "../viewer/analysis.js";
import { Haystack } from "./matching.js";

/** @typedef {{section: Segment, kind: string, text: string, span: [number, number]}} Written */

const MILLISECONDS_BEFORE_ASKING = 150;

/** People write a tag with its sign, and a phrase in quotation marks. @param {string} typed */
export function bare(typed) {
  return typed.replace(/^\s*#(?=.)/, "").replace(/^\s*["“„«](.+?)["”“»]?\s*$/, "$1");
}

export class Finder {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** What the box holds. */
    this.typed = "";
    /** The sentence from which each key's search begins, and to which a failed one returns. */
    this.origin = 0;
    this.isEverywhere = false;
    /** Which of the `stops` is the present one. */
    this.index = 0;
    /** What the person's other texts hold. @type {Found | null} */
    this.found = null;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
    this.memos = {
      haystack: /** @type {Memo<Haystack>} */ (new Memo()),
      matches: /** @type {Memo<[number, number][]>} */ (new Memo()),
      written: /** @type {Memo<Written[]>} */ (new Memo()),
      stops: /** @type {Memo<number[]>} */ (new Memo()),
      highlights: /** @type {Memo<Highlight[]>} */ (new Memo()),
    };
  }

  get query() {
    return bare(this.typed);
  }

  get isOn() {
    return this.query.trim() !== "";
  }

  /** The matches in the running text, as offsets. */
  get matches() {
    const { query, memos, viewer: { analysis: { source } } } = this;
    const haystack = () => memos.haystack.get([source], () => new Haystack(source.text));
    return memos.matches.get([query, source], () => (this.isOn ? haystack().find(query) : []));
  }

  /** The titles, notes and tags that match. */
  get written() {
    const { query, viewer: { analysis } } = this;
    const within = (/** @type {Segment} */ section) =>
      Object.entries({ title: nameOf(section), note: section.note, tag: section.tags.join(", ") })
        .flatMap(([kind, text]) =>
          new Haystack(text).find(query).slice(0, 1).map((span) => ({ section, kind, text, span }))
        );
    const compute = () => (this.isOn ? analysis.outline().flatMap(within) : []);
    return this.memos.written.get([query, analysis.rows()], compute);
  }

  /** The sentences that next and previous go through. Titles count if the text has no match. */
  get stops() {
    const { matches, written, viewer: { analysis } } = this;
    return this.memos.stops.get(
      [matches, written],
      () =>
        matches.length
          ? matches.map(([start]) => analysis.sentenceAt(start))
          : written.map(({ section }) => section.start),
    );
  }

  get highlights() {
    const { matches, index } = this;
    return this.memos.highlights.get([matches, index], () =>
      matches.map(([start, end], at) => {
        const color = at === index ? "var(--found-now)" : "var(--found)";
        return { start, end, color, line: at === index ? "solid" : "dotted", title: "" };
      }));
  }

  /** Search, and go to the first match from a sentence on. @param {string} typed */
  search(typed, from = this.isOn ? this.origin : this.viewer.reading.first) {
    const { viewer } = this;
    const hadMatches = this.stops.length > 0;
    [this.typed, this.origin] = [typed, from];
    viewer.panel.open(this.isOn ? "find" : "text");
    const { stops } = this;
    this.show(firstIndex(stops.length, (i) => stops[i] >= from));
    if (this.isOn && hadMatches && !stops.length) viewer.text.reader.scrollTo(from);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.ask(), MILLISECONDS_BEFORE_ASKING);
  }

  /** @param {boolean} isEverywhere */
  widen(isEverywhere) {
    this.isEverywhere = isEverywhere;
    this.ask();
    this.viewer.draw();
  }

  ask() {
    if (!this.viewer.home.openText) return;
    this.viewer.link.ask({ kind: "Search", query: this.isEverywhere ? this.query : "" });
  }

  /** Go to a match, from which further typing then searches. @param {number} index */
  go(index) {
    this.show(index);
    this.origin = this.stops[this.index] ?? this.origin;
  }

  /** Past either end, it goes round. @param {number} index */
  show(index) {
    const { viewer, stops } = this;
    this.index = stops.length && (index + stops.length) % stops.length;
    viewer.drawNow(); // The list may take room from the text.
    if (stops.length) viewer.text.reader.reveal(stops[this.index]);
  }

  /** @param {number} by */
  step(by) {
    if (!this.isOn) return;
    const { nextText, viewer } = this;
    viewer.panel.open("find");
    if (nextText && this.index + by >= this.stops.length) viewer.home.openText?.(nextText, 0);
    else this.go(this.index + by);
  }

  /** Where the matches go on after this text's last. */
  get nextText() {
    const { found, isEverywhere, query, viewer: { home } } = this;
    const all = isEverywhere && found?.query === query ? found.texts.map(({ text }) => text) : [];
    const next = all[(all.indexOf(home.text) + 1) % all.length];
    return next === home.text ? undefined : next;
  }

  /** A second Ctrl+F is left to the browser. @param {KeyboardEvent} event */
  pressed(event) {
    const box = this.viewer.element.querySelector(".sv-finder input");
    if (!(box instanceof HTMLInputElement) || closest(event, "[role=dialog]")) return;
    const hasControl = event.ctrlKey || event.metaKey;
    const isTyping = closest(event, "input:not([type=range], [type=checkbox]), textarea");
    const isFind = hasControl && !event.altKey && !event.shiftKey &&
      event.key.toLowerCase() === "f";
    if (event.key === "F3" && this.isOn) this.step(event.shiftKey ? -1 : 1);
    else if ((isFind && event.target !== box) || (event.key === "/" && !hasControl && !isTyping)) {
      box.focus();
      box.select();
    } else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  pressedInBox(event) {
    if (event.isComposing) return;
    if (event.key === "Enter") this.step(event.shiftKey ? -1 : 1);
    if (event.key === "Escape") this.end();
  }

  end() {
    this.search("");
    this.viewer.text.reader.element.focus({ preventScroll: true });
  }

  get count() {
    const { matches, stops, index } = this;
    if (!stops.length) return this.nextText ? "None here" : "No match";
    if (!matches.length) return `In ${counted(new Set(stops).size, "section")}`;
    const [at, all] = [Math.min(index + 1, stops.length), stops.length];
    return `${at.toLocaleString("en")} of ${all.toLocaleString("en")}`;
  }

  box() {
    const stepper = (/** @type {string} */ sign, /** @type {string} */ name, by = 1) =>
      action(sign, `${name} (${by > 0 ? "" : "Shift+"}Enter)`, () => this.step(by), {
        "aria-label": name,
        "aria-disabled": !this.stops.length && !(by > 0 && this.nextText),
      });
    return h(
      "div",
      { key: "finder", class: "sv-finder", role: "search" },
      h("input", {
        type: "search",
        dir: "auto",
        placeholder: "Find words or a phrase",
        title: "Ctrl+F or /",
        "aria-label": "Find words or a phrase",
        value: this.typed,
        oninput: ({ currentTarget }) => this.search(currentTarget.value),
        onkeydown: (event) => this.pressedInBox(event),
      }),
      h("span", { role: "status" }, this.isOn && this.count),
      this.isOn &&
        [
          stepper("↑", "Previous match", -1),
          stepper("↓", "Next match"),
          action("×", "Escape", () => this.end(), { "aria-label": "End the search" }),
        ],
    );
  }
}
