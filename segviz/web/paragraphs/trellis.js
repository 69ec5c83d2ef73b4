// The decoder's steps, as `trellis_data` in paragraph_play.py packs them. This only looks them up.

/** @import { Colors, Span } from "./arcs.js" */
import { unpack, unpackBytes } from "../common/numbers.js";

/**
 * @typedef {object} Packed
 * @property {string} id
 * @property {string} text The digest of the text.
 * @property {Colors} colors
 * @property {string[]} sentences
 * @property {number[]} forced
 * @property {number} longest The most sentences in a paragraph.
 * @property {number} kept The most candidates of one step.
 * @property {Record<"counts" | "starts", string>} integers
 * @property {Record<"best" | "scores" | "behind" | "overall", string>} floats
 */

/**
 * A paragraph. It is `behind` its step's winner, and the best path through it is `overall` behind.
 * @typedef {{start: number, end: number, score: number, behind: number, overall: number}} Candidate
 */

/** @param {string} base64 */
function unpackFloats(base64) {
  return new Float32Array(unpackBytes(base64).buffer);
}

export class Trellis {
  /** @param {Packed} packed */
  constructor({ id, text, colors, sentences, forced, longest, kept, integers, floats }) {
    this.id = id;
    this.text = text;
    this.colors = colors;
    this.sentences = sentences;
    this.longest = longest;
    this.kept = kept;
    this.count = sentences.length;
    this.forced = new Set(forced);
    this.counts = unpack(integers.counts);
    this.starts = unpack(integers.starts);
    this.best = unpackFloats(floats.best);
    this.scores = unpackFloats(floats.scores);
    this.behind = unpackFloats(floats.behind);
    this.overall = unpackFloats(floats.overall);
    this.ends = this.pathTo(this.count);
  }

  /**
   * The strongest paragraphs that end after `end` sentences, the winner first.
   * @param {number} end @returns {Candidate[]}
   */
  candidates(end) {
    const length = end ? Math.min(this.kept, this.counts[end - 1]) : 0;
    return Array.from({ length }, (_, rank) => {
      const at = (end - 1) * this.kept + rank;
      const { starts, scores, behind, overall } = this;
      return {
        start: starts[at],
        end,
        score: scores[at],
        behind: behind[at],
        overall: overall[at],
      };
    });
  }

  /**
   * The ends of the best path through the first `end` sentences, traced back from there.
   * @param {number} end
   */
  pathTo(end) {
    const ends = [];
    for (let at = end; at > 0; at = this.starts[(at - 1) * this.kept]) ends.push(at);
    return ends.reverse();
  }

  /**
   * The path that came second in the step at `end`, or null if it had only one candidate.
   * @param {number} end
   */
  secondTo(end) {
    const second = this.candidates(end)[1];
    return second ? [...this.pathTo(second.start), end] : null;
  }

  /** @param {number} gap */
  isFree(gap) {
    return gap > 0 && gap < this.count && !this.forced.has(gap);
  }

  /**
   * The first and last gap to which a break of the best path can move; null for any other gap.
   * @param {number} gap @returns {Span | null}
   */
  reach(gap) {
    const place = this.ends.indexOf(gap);
    if (place < 0 || !this.isFree(gap)) return null;
    const [start, end] = [this.ends[place - 1] ?? 0, this.ends[place + 1]];
    return [Math.max(start + 1, end - this.longest), Math.min(end - 1, start + this.longest)];
  }
}
