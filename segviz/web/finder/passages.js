// What a search has found, as a list: passages by section, or with the switch on, by text.

/** @import { TextMatches } from "../channel/protocol.d.ts" */
/** @import { Child } from "../vendor/preact.d.ts" */
/** @import { Finder } from "./finder.js" */
import { action, button, checkbox, hint } from "../common/controls.js";
import { Memo } from "../common/memo.js";
import { clock, shortened } from "../common/wording.js";
import { h } from "../vendor/preact.js";
import { nameOf } from "../viewer/analysis.js";

const PASSAGES_PER_PAGE = 50;
const MOST_WRITTEN = 30;
const CHARACTERS_BEFORE = 60;
const CHARACTERS_AFTER = 90;

/**
 * A match with the words around it.
 * @param {string} text @param {[number, number]} span
 */
export function excerpt(text, [start, end], from = 0, to = text.length) {
  let before = shortened(text.slice(from, start), CHARACTERS_BEFORE, true);
  let after = shortened(text.slice(end, Math.max(end, to)), CHARACTERS_AFTER);
  before = before.replace(/^…\S{0,20}\s/, "…");
  after = after.replace(/\s\S{0,20}…$/, "…");
  return { before, match: text.slice(start, end), after };
}

/**
 * @param {string} place @param {{before: string, match: string, after: string}} words
 * @param {() => unknown} onclick
 */
function passage(place, { before, match, after }, onclick, isCurrent = false) {
  const words = h("bdi", null, before, h("mark", null, match), after);
  return button([place && h("small", null, place), " ", words], onclick, {
    class: "sv-passage",
    "aria-current": isCurrent ? "true" : null,
  });
}

/** @param {number} count */
function matchesCounted(count) {
  return `${count.toLocaleString("en")} ${count === 1 ? "match" : "matches"}`;
}

export class Passages {
  /** @param {Finder} finder */
  constructor(finder) {
    this.finder = finder;
    /** @type {Memo<Child>} */
    this.memo = new Memo();
  }

  view() {
    const { finder } = this;
    const { stops, index, found, isEverywhere, viewer: { home } } = finder;
    const list = () =>
      h(
        "div",
        { key: "passages", class: "sv-passages" },
        h(
          "div",
          { class: "sv-pane-head" },
          h("h2", null, this.total()),
          home.openText && checkbox("All my texts", isEverywhere, (isOn) => finder.widen(isOn)),
        ),
        isEverywhere ? this.byText() : this.inThisText(),
      );
    return this.memo.get([stops, index, found, isEverywhere], list);
  }

  /** The other texts that match. Those of the last query stay until the next are here. */
  get others() {
    const { found, isEverywhere, viewer: { home } } = this.finder;
    return isEverywhere ? found?.texts.filter(({ text }) => text !== home.text) ?? [] : [];
  }

  get ownCount() {
    const { matches, written, found, isEverywhere, viewer: { home } } = this.finder;
    const among = isEverywhere && found?.texts.find(({ text }) => text === home.text);
    return among ? among.count : matches.length || written.length;
  }

  total() {
    const { others, ownCount, finder: { isEverywhere, found, query } } = this;
    if (isEverywhere && found?.query !== query) return "Searching…";
    const count = others.reduce((sum, each) => sum + each.count, ownCount);
    const texts = others.length + Math.sign(ownCount);
    if (!count) return isEverywhere ? "No match in any text" : "No match in this text";
    return matchesCounted(count) + (texts > 1 ? ` in ${texts} texts` : "");
  }

  /** The open text keeps its place among the others, so the list stays put from one to the next. */
  byText() {
    const { found, viewer: { home } } = this.finder;
    const groups = this.others.map((each) => this.inOtherText(each));
    const own = h(
      "section",
      { key: "own" },
      h("h3", null, "This text", h("small", null, this.ownCount)),
      this.inThisText(),
    );
    const at = found?.texts.findIndex(({ text }) => text === home.text) ?? 0;
    return this.ownCount ? groups.toSpliced(Math.max(0, at), 0, own) : groups;
  }

  /** @param {TextMatches} matches */
  inOtherText({ text, name, count, passages }) {
    const open = (sentence = 0) => this.finder.viewer.home.openText?.(text, sentence);
    return h(
      "section",
      { key: text },
      h("h3", null, h("bdi", null, name), h("small", null, count)),
      passages.map((each) =>
        passage(each.kind === "text" ? each.place : each.kind, each, () => open(each.sentence))
      ),
      count > passages.length && action(`Open all ${count}`, `Open ${name}`, () => open()),
    );
  }

  inThisText() {
    const { written, matches, index, viewer: { reading } } = this.finder;
    return [
      written.slice(0, MOST_WRITTEN).map(({ section, kind, text, span }, at) => {
        const isCurrent = !matches.length && at === index;
        const place = `${section.number} ${kind}`;
        return passage(place, excerpt(text, span), () => reading.visit(section), isCurrent);
      }),
      written.length > MOST_WRITTEN &&
      hint(`And ${written.length - MOST_WRITTEN} more titles, notes or tags.`),
      this.page(),
    ];
  }

  /** The page of passages that holds the present one, under their sections' titles. */
  page() {
    const { finder } = this;
    const { matches, stops, index, viewer } = finder;
    const { analysis } = viewer;
    const { spans, source } = analysis;
    const first = index - (index % PASSAGES_PER_PAGE);
    const end = Math.min(first + PASSAGES_PER_PAGE, matches.length);
    const go = (/** @type {number} */ at) => {
      finder.go(at);
      viewer.showText();
    };
    const entries = matches.slice(first, end).map((span, offset) => {
      const at = first + offset;
      const sentence = stops[at];
      const section = analysis.listedAs(analysis.segmentAt(0, sentence));
      const words = excerpt(source.text, span, spans[2 * sentence], spans[2 * sentence + 1]);
      return [
        (!offset || stops[at - 1] < section.start) &&
        h("p", { class: "sv-within" }, section.number, " ", h("bdi", null, nameOf(section))),
        passage(
          source.times ? clock(source.times[sentence]) : "",
          words,
          () => go(at),
          at === index,
        ),
      ];
    });
    return [
      first > 0 && action("Earlier matches", "", () => finder.go(first - 1)),
      entries,
      end < matches.length && action("Later matches", "", () => finder.go(end)),
    ];
  }
}
