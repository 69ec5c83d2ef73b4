// The outline: each section with its key sentence. The one being read is marked.

/** @import { Child } from "../vendor/preact.d.ts" */
/** @import { Segment } from "../viewer/analysis.js" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { button, hint } from "../common/controls.js";
import { closest, scrollListTo } from "../common/dom.js";
import { Memo } from "../common/memo.js";
import { clock } from "../common/wording.js";
import { h } from "../vendor/preact.js";
import { nameOf, remarksOn } from "../viewer/analysis.js";

const MOST_ENTRIES = 3000;

export class OutlineList {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** The tag by which the list is filtered. */
    this.tag = "";
    /** On a phone the matches take its place, and it then forgets how far it was scrolled. */
    this.wasShown = true;
    /** @type {Memo<Child>} */
    this.memo = new Memo();
  }

  view() {
    const { analysis, stage: { sliders } } = this.viewer;
    // A long list would hold up a drag.
    if (sliders.isHeld && this.memo.last) return this.memo.last.value;
    return this.memo.get([analysis.rows(), this.tag], () => this.list());
  }

  /** Those that the filter lets through. */
  sections() {
    const { analysis, reading } = this.viewer;
    const tag = reading.mode === "read" && this.tag;
    return analysis.outline().filter((each) => !tag || each.tags.includes(tag));
  }

  list() {
    const { analysis } = this.viewer;
    const tags = analysis.tags();
    if (!tags.includes(this.tag)) this.tag = "";
    const all = this.sections();
    let segments = all;
    for (let finest = 1; segments.length > MOST_ENTRIES && finest < analysis.levelCount; finest++) {
      segments = segments.filter((segment) => segment.level >= finest);
    }
    segments = segments.slice(0, MOST_ENTRIES);
    const [first] = analysis.speakersOf();
    const said = analysis.source.speakers?.filter((name) => name === first).length ?? 0;
    const lecturer = 2 * said > analysis.sentenceCount ? first : "";
    return h(
      "nav",
      { key: "outline", class: "sv-pane sv-outline", "aria-label": "Outline", onkeydown: pressed },
      tags.length > 0 && this.filter(tags),
      segments.length < all.length && hint("This outline is shortened. A download has all of it."),
      segments.map((segment, index) => this.entry(segment, segments[index + 1], lecturer)),
    );
  }

  /** @param {string[]} tags */
  filter(tags) {
    const toggle = (/** @type {string} */ tag) => {
      this.tag = tag === this.tag ? "" : tag;
      this.viewer.draw();
    };
    return h(
      "div",
      { key: "tags", class: "sv-choices", role: "group", "aria-label": "Show only this tag" },
      tags.map((tag) =>
        button(h("bdi", null, `#${tag}`), () => toggle(tag), {
          key: tag,
          class: "sv-chip",
          "aria-pressed": tag === this.tag,
        })
      ),
    );
  }

  /**
   * @param {Segment} segment @param {Segment | undefined} next
   * @param {string} lecturer Says most of the text, and so is not named again and again.
   */
  entry(segment, next, lecturer) {
    const { analysis, editor, reading } = this.viewer;
    const { start, level, title, number, keySentence } = segment;
    const choose = (/** @type {MouseEvent} */ event) => {
      const isToEdit = reading.visit(segment);
      // On a touch screen, a keyboard would hide the text.
      const isTouch = "pointerType" in event && event.pointerType === "touch";
      if (isToEdit && !isTouch) editor.rename();
    };
    // As in a spreadsheet, typing on an entry writes in it. The key then lands in the title.
    const type = (/** @type {KeyboardEvent} */ { key, ctrlKey, metaKey }) => {
      if (!/^[\p{L}\p{N}]$/u.test(key) || ctrlKey || metaKey || !this.viewer.abilities) return;
      editor.chooseSection(segment);
      editor.rename();
    };
    const indent = analysis.levelCount - 1 - level;
    const remarks = remarksOn(segment);
    const speaker = analysis.source.speakers?.[keySentence ?? start];
    const parts = [
      h("b", null, number),
      h(
        "span",
        null,
        h("bdi", { class: title ? "sv-titled" : "sv-automatic" }, nameOf(segment)),
        remarks && h("small", { class: "sv-remarked" }, h("bdi", null, remarks)),
        keySentence !== undefined && keySentence !== next?.keySentence &&
          h(
            "small",
            { class: "sv-key", dir: "auto" },
            speaker && speaker !== lecturer && `${speaker}: `,
            analysis.sentence(keySentence),
          ),
      ),
      analysis.source.times
        ? h("small", null, clock(analysis.source.times[start]))
        : analysis.source.pages && h("small", null, analysis.pagesOf(segment)),
    ];
    const help = this.viewer.abilities?.canWrite
      ? "\nClick and type to name it. Click again for its note and tags."
      : "";
    return button(parts, choose, {
      key: `${level} ${start}`,
      tabIndex: -1, // One entry is a stop for Tab, and the arrows reach the others.
      class: indent ? "sv-entry" : "sv-entry sv-top",
      title: analysis.describe(segment) + help,
      style: { "--color": analysis.levels[level].color, "--indent": indent },
      onkeydown: type,
      "data-start": start,
      "data-level": level,
    });
  }

  /** Mark the entry of the section being read, or the last one before it that is listed. */
  showPlace() {
    const { element, reading: { section } } = this.viewer;
    /** @type {HTMLElement[]} */
    const entries = Array.from(element.querySelectorAll(".sv-outline > .sv-entry"));
    const current =
      entries.findLast(({ dataset: { start, level } }) =>
        (Number(start) - section.start || section.level - Number(level)) <= 0
      ) ?? entries[0];
    const isShown = current?.checkVisibility();
    if (!current || (current.ariaCurrent && isShown === this.wasShown)) return;
    this.wasShown = isShown;
    const before = entries.find((each) => each.ariaCurrent);
    if (before) Object.assign(before, { ariaCurrent: null, tabIndex: -1 });
    Object.assign(current, { ariaCurrent: "location", tabIndex: 0 });
    scrollListTo(current);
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
