// All that the controller has said about one text, seen at one step of the ascent.

/** @import * as P from "../channel/protocol.d.ts" */
import { firstIndex, unpack } from "../common/numbers.js";
import { clock } from "../common/wording.js";
import { Lexicon } from "./lexicon.js";

/**
 * A section with whatever has arrived about it.
 * @typedef {P.Section & {level: number, automatic?: string, keywords: string[], typical: number[],
 *   keySentence?: number, isSupported?: boolean, chance?: number}} Segment
 */

/** @type {Pick<P.Section, "title" | "note" | "tags" | "placedBy">} */
const UNWRITTEN = { title: "", note: "", tags: [], placedBy: "method" };

/**
 * Look values up by a segment's place, so that those which a change has not touched still show.
 * @template Value
 * @param {number[][] | undefined} ends @param {Value[][] | null | undefined} values
 * @param {number} skipped How many of a level's first segments have no value.
 * @returns {(level: number, start: number, end: number) => Value | undefined}
 */
export function bySpan(ends, values, skipped = 0) {
  const indices = (ends ?? []).map((row) => new Map(row.map((end, index) => [end, index])));
  return (level, start, end) => {
    const index = indices[level]?.get(end);
    if (index === undefined || (ends?.[level][index - 1] ?? 0) !== start) return undefined;
    return values?.[level][index - skipped];
  };
}

/** What to call a segment. Earlier steps of the ascent have no titles, and go by keywords. */
export function nameOf(/** @type {Segment} */ { title, automatic, keywords }) {
  return title || automatic || keywords.slice(0, 4).join(", ");
}

export function remarksOn(/** @type {Segment} */ { note, tags }) {
  return [...tags.map((tag) => `#${tag}`), note].join(" ").trim();
}

export class Analysis {
  /** @param {P.Text} text */
  constructor(text) {
    this.text = text;
    this.source = text.source;
    this.spans = unpack(text.source.spans);
    this.sentenceCount = this.spans.length / 2;
    /** @type {{Sections?: P.Sections, Titles?: P.Titles, Words?: P.Words, Support?: P.Support,
     *   Paragraphs?: P.Paragraphs, Ascent?: P.Ascent}} */
    this.parts = {};
    /** @type {Lexicon | null} */
    this.lexicon = null;
    /** Another run of the ascent, in place of the fit's own. @type {P.Run | null} */
    this.run = null;
    /** The step on show; null for the outline as it stands. @type {number | null} */
    this.step = null;
    /** The outline as it stands, finest level first. @type {Segment[][]} */
    this.finalRows = [];
    /** @type {WeakMap<P.StepOutline, Segment[][]>} */
    this.stepRows = new WeakMap();
  }

  /** @param {P.Tokens | NonNullable<Analysis["parts"][keyof Analysis["parts"]]>} part */
  take(part) {
    if (part.kind === "Tokens") {
      this.lexicon = new Lexicon(this, part);
      return;
    }
    const before = String(this.ends);
    Object.assign(this.parts, { [part.kind]: part });
    if (part.kind !== "Ascent" && part.kind !== "Paragraphs") this.finalRows = this.merged();
    if (part.kind === "Ascent" ? !this.run : before !== String(this.ends)) {
      this.run = this.step = null;
    }
  }

  merged() {
    const { Sections, Titles, Words, Support } = this.parts;
    const keySentence = bySpan(Titles?.ends, Titles?.keySentences);
    const automatic = bySpan(Titles?.ends, Titles?.titles);
    const keywords = bySpan(Words?.ends, Words?.keywords);
    const typical = bySpan(Words?.ends, Words?.typical);
    const isSupported = bySpan(Support?.ends, Support?.supported, 1);
    const chance = bySpan(Support?.ends, Support?.chances, 1);
    return (Sections?.rows ?? []).map((row, level) =>
      row.map((section) => {
        const place = /** @type {const} */ ([level, section.start, section.end]);
        return {
          ...section,
          level,
          automatic: automatic(...place),
          // Keywords must not stand in for a title that is on its way.
          keywords: (automatic(...place) && keywords(...place)) || [],
          typical: typical(...place) ?? [],
          keySentence: keySentence(...place),
          isSupported: isSupported(...place),
          chance: chance(...place),
        };
      })
    );
  }

  get ends() {
    return this.finalRows.map((row) => row.map(({ end }) => end).join(" "));
  }

  get levelCount() {
    return this.finalRows.length;
  }

  /** The levels, finest first, and last the whole document. */
  get levels() {
    const whole = { name: "document", label: "Document", color: this.text.colors.document };
    return [...this.parts.Sections?.levels ?? [], whole];
  }

  get isFinal() {
    return this.step === null;
  }

  /** The steps that can be shown. Those of a fit with other levels are outdated. */
  get track() {
    const track = this.run?.track ?? this.parts.Ascent?.track;
    return track?.outlines[0]?.ends.length === this.levelCount ? track : undefined;
  }

  /** @returns {P.Step | undefined} */
  get currentStep() {
    return this.step === null ? undefined : this.track?.steps[this.step];
  }

  /** The segments of each level at a step, finest first. @returns {Segment[][]} */
  rows(step = this.step) {
    const { track } = this;
    if (step === null || !track) return this.finalRows;
    const outline = track.outlines[track.steps[step].outline];
    const rows = this.stepRows.get(outline) ??
      outline.ends.map((ends, level) =>
        ends.map((end, index) => ({
          ...UNWRITTEN,
          level,
          start: ends[index - 1] ?? 0,
          end,
          number: outline.numbers[level][index],
          keywords: outline.keywords[level][index],
          typical: [],
        }))
      );
    this.stepRows.set(outline, rows);
    return rows;
  }

  /** The inner boundaries of a level. @param {number} level */
  cuts(level, step = this.step) {
    return this.rows(step)[level].slice(1).map((segment) => segment.start);
  }

  /** The segments in reading order, parents first. */
  outline() {
    return this.rows().flat().filter((segment) => this.listedAs(segment) === segment)
      .sort((a, b) => a.start - b.start || b.level - a.level);
  }

  /**
   * An only child would repeat its parent's line, so it goes by that, unless it says something new.
   * @param {Segment} segment @returns {Segment}
   */
  listedAs(segment) {
    const { level, start, end, title } = segment;
    const parent = this.segmentSpanning({ level: level + 1, start, end });
    const isOwn = remarksOn(segment) || (title && title !== parent?.title);
    return parent && !isOwn ? this.listedAs(parent) : segment;
  }

  /** The segment with just this extent, if there is one. */
  segmentSpanning(/** @type {{level: number, start: number, end: number}} */ span) {
    const found = this.segmentAt(span.level, span.start);
    const isSame = found.level === span.level && found.start === span.start;
    return isSame && found.end === span.end ? found : null;
  }

  /** The sentence that holds an offset of the text. @param {number} offset */
  sentenceAt(offset) {
    return firstIndex(this.sentenceCount - 1, (i) => this.spans[2 * i + 1] > offset);
  }

  /** The tags in use, in the order of the text. */
  tags() {
    return [...new Set(this.outline().flatMap(({ tags }) => tags))];
  }

  /** @param {number} level @param {number} sentence @returns {Segment} */
  segmentAt(level, sentence) {
    const row = this.rows()[Math.min(level, this.levelCount - 1)];
    return row[Math.min(firstIndex(row.length, (i) => row[i].end > sentence), row.length - 1)];
  }

  /** How many levels have a boundary at a gap. @param {number} gap */
  height(gap) {
    return this.rows().filter((_, level) => this.segmentAt(level, gap).start === gap).length;
  }

  /** The finest boundaries on the two sides of a gap, the gap itself aside. @param {number} gap */
  neighbours(gap) {
    return [this.segmentAt(0, gap - 1).start, this.segmentAt(0, gap).end];
  }

  /** @param {number} index */
  sentence(index) {
    return this.source.text.slice(this.spans[2 * index], this.spans[2 * index + 1]);
  }

  /** A gap as a person knows it. @param {number} gap */
  placeName(gap) {
    return this.source.times ? clock(this.source.times[gap]) : `Sentence ${gap + 1}`;
  }

  /** Such as "sentences 5–14, from 2:10". @param {{start: number, end: number}} span */
  extent({ start, end }) {
    const range = end - start > 1 ? `sentences ${start + 1}–${end}` : `sentence ${end}`;
    const time = this.source.times && `from ${clock(this.source.times[start])}`;
    return [range, this.pagesOf({ start, end }), time].filter(Boolean).join(", ");
  }

  /** Such as "pp. 3–5", or "" without pages. @param {{start: number, end: number}} span */
  pagesOf({ start, end }) {
    const { pages } = this.source;
    if (!pages) return "";
    const [first, last] = [pages[start][0], pages[end - 1][1]];
    return first === last ? `p. ${first}` : `pp. ${first}–${last}`;
  }

  /** All that is known of a segment, for a tip. @param {Segment} segment */
  describe(segment) {
    const { number, keywords, note } = segment;
    const lines = [`${number} ${nameOf(segment)}`, this.isFinal && keywords.join(", ")];
    const speakers = this.speakersOf(segment).slice(0, 3).join(" · ");
    return [...lines, this.extent(segment), speakers, note].filter(Boolean).join("\n");
  }

  /** Who speaks in a span, those with the most sentences first. */
  speakersOf({ start = 0, end = this.sentenceCount } = {}) {
    const names = this.source.speakers?.slice(start, end).filter(Boolean) ?? [];
    const groups = [...Map.groupBy(names, (name) => name)];
    return groups.sort((a, b) => b[1].length - a[1].length).map(([name]) => name);
  }
}
