// Sections like the one being read, in this text and in the person's others.

/** @import * as P from "../channel/protocol.d.ts" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { button, hint } from "../common/controls.js";
import { h } from "../vendor/preact.js";
import { nameOf } from "../viewer/analysis.js";

const MILLISECONDS_OF_REST = 250;

export class Alike {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {P.Alike | null} */
    this.here = null;
    /** @type {P.AlikeElsewhere | null} */
    this.elsewhere = null;
    this.asked = "";
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
  }

  get isShown() {
    const { reading, home, hasModel } = this.viewer;
    return reading.mode === "read" && hasModel && Boolean(home.openText);
  }

  /** Ask about the section being read, once the scrolling rests. */
  follow() {
    const { link, reading } = this.viewer;
    const { level, start } = reading.section;
    /** @type {P.Relate} */
    const question = { kind: "Relate", level, start: this.isShown ? start : null };
    const asked = this.isShown ? `${level} ${start}` : "";
    if (asked === this.asked) return;
    this.asked = asked;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => link.ask(question), MILLISECONDS_OF_REST);
  }

  /** The section that the answers are about, unless an edit has changed it since. */
  get subject() {
    const { here, viewer: { analysis } } = this;
    return here && this.isShown ? analysis.segmentSpanning(here) : null;
  }

  /** Those to light in the pyramid. */
  get sections() {
    const { analysis, panel } = this.viewer;
    const found = this.subject && panel.tab === "text" ? this.here?.sections ?? [] : [];
    return found.map((each) => analysis.segmentSpanning(each));
  }

  view() {
    const { here, elsewhere, subject, viewer: { analysis, reading, home } } = this;
    const head = h("div", { class: "sv-pane-head" }, h("h2", null, "Sections like this one"));
    if (!here || !subject) return h("div", { key: "alike", class: "sv-alike" }, head);
    const others = elsewhere && analysis.segmentSpanning(elsewhere) === subject ? elsewhere : null;
    const own = here.sections.flatMap((each) => {
      const found = analysis.segmentSpanning(each);
      if (!found) return [];
      const section = analysis.listedAs(found);
      return entry(section.number, nameOf(section), each.words, () => reading.visit(section));
    });
    return h(
      "div",
      { key: "alike", class: "sv-alike", "data-start": subject.start },
      head,
      h("p", { class: "sv-within" }, subject.number, " ", h("bdi", null, nameOf(subject))),
      h("h3", null, "In this text"),
      own.length ? own : hint("No other section shares its telling words."),
      h("h3", null, "In your other texts"),
      others?.sections.map(({ text, name, number, title, words, start }) =>
        entry(number, title, words, () => home.openText?.(text, start), name)
      ),
      others?.sections.length === 0 &&
        hint(
          others.hasOthers
            ? "None has much in common with it."
            : "Add some, and they are compared too.",
        ),
    );
  }
}

/**
 * @param {string} number @param {string} title @param {string[]} words Those that the two share.
 * @param {() => unknown} onclick
 */
function entry(number, title, words, onclick, text = "") {
  const parts = [
    text && h("small", null, h("bdi", null, text)),
    h("span", null, h("b", null, number), " ", h("bdi", null, title)),
    h("small", null, "Shares ", h("bdi", null, words.join(", "))),
  ];
  return button(parts, onclick, { class: "sv-passage" });
}
