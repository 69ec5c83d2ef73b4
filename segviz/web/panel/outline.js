// The Outline tab: an entry for each section, of which the one being read is marked.

/** @import { Child } from "../vendor/preact.d.ts" */
/** @import { Segment } from "../viewer/analysis.js" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { button, hint } from "../common/controls.js";
import { closest } from "../common/dom.js";
import { clock } from "../common/wording.js";
import { h } from "../vendor/preact.js";
import { nameOf, remarksOn } from "../viewer/analysis.js";

const MOST_ENTRIES = 3000;

export class OutlineList {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** Preact skips a tree that it has seen. @type {{rows: unknown, tree: Child} | null} */
    this.drawn = null;
  }

  view() {
    const { analysis } = this.viewer;
    const rows = analysis.rows();
    if (this.drawn?.rows === rows) return this.drawn.tree;
    const all = analysis.outline();
    let segments = all;
    for (let finest = 1; segments.length > MOST_ENTRIES && finest < rows.length; finest++) {
      segments = segments.filter((segment) => segment.level >= finest);
    }
    segments = segments.slice(0, MOST_ENTRIES);
    const isDialogue = analysis.speakersOf().length > 1;
    const tree = h(
      "div",
      { class: "sv-outline", onkeydown: pressed },
      segments.length < all.length && hint("This outline is shortened. A download has all of it."),
      segments.map((segment) => this.entry(segment, isDialogue)),
    );
    this.drawn = { rows, tree };
    return tree;
  }

  /** @param {Segment} segment @param {boolean} isDialogue */
  entry(segment, isDialogue) {
    const { viewer } = this;
    const { analysis, editor } = viewer;
    const { start, level, title, number, keywords } = segment;
    const choose = (/** @type {MouseEvent} */ event) => {
      if (!analysis.isFinal) return viewer.readAt(start);
      editor.chooseSection(segment);
      // On a touch screen, a keyboard would hide the text.
      if (!("pointerType" in event && event.pointerType === "touch")) editor.rename();
    };
    const aside = remarksOn(segment) ||
      (isDialogue ? analysis.speakersOf(segment).slice(0, 3).join(" · ") : "");
    const indent = analysis.levelCount - 1 - level;
    const parts = [
      h("b", null, number),
      h(
        "span",
        null,
        h("bdi", { class: title ? "sv-titled" : "sv-automatic" }, nameOf(segment)),
        analysis.isFinal && [" ", h("bdi", { class: "sv-keywords" }, keywords.join(", "))],
        aside && h("small", null, h("bdi", null, aside)),
      ),
      analysis.source.times && h("small", null, clock(analysis.source.times[start])),
    ];
    return button(parts, choose, {
      key: `${level} ${start}`,
      tabIndex: -1, // One entry is a stop for Tab, and the arrows reach the others.
      class: indent ? "sv-entry" : "sv-entry sv-top",
      title: analysis.describe(segment),
      style: { "--color": analysis.levels[level].color, "--indent": indent },
      "data-start": start,
      "data-level": level,
    });
  }

  /**
   * Mark the entry of the chosen section while its text is in view, or else of the one being read.
   * @param {number} first @param {number} end
   */
  showPlace(first, end) {
    const { element, editor: { section } } = this.viewer;
    const entries = [...element.querySelectorAll("button")].filter((each) => each.dataset.start);
    const isChosen = section && section.end > first && section.start <= end;
    const current = entries.findLast(({ dataset: { start, level } }) =>
      isChosen
        ? Number(start) === section.start && Number(level) === section.level
        : Number(start) <= first
    );
    const pane = current?.closest(".sv-pane");
    if (!current || !pane || current.ariaCurrent) return;
    const before = entries.find((each) => each.ariaCurrent);
    if (before) Object.assign(before, { ariaCurrent: null, tabIndex: -1 });
    Object.assign(current, { ariaCurrent: "location", tabIndex: 0 });
    const offset = current.offsetTop - pane.scrollTop;
    if (offset < 0 || offset > pane.clientHeight - 20) {
      pane.scrollTop += offset - pane.clientHeight / 3;
    }
  }
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  const entry = closest(event, ".sv-entry");
  const next =
    { ArrowDown: entry?.nextElementSibling, ArrowUp: entry?.previousElementSibling }[event.key];
  if (event.shiftKey || !(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}
