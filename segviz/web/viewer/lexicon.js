// The modelled words of a text, and their gamma at the step on show.

/** @import { Gamma, Tokens } from "../channel/protocol.d.ts" */
/** @import { Analysis } from "./analysis.js" */
import { firstIndex, indexOfGreatest, unpack, unpackBytes } from "../common/numbers.js";

/** @typedef {{level: number, start: number, end: number, number: string}} Holder */

/** @type {WeakMap<Gamma, Uint8Array>} */
const unpacked = new WeakMap();

/** @param {Gamma} gamma */
function bytesOf(gamma) {
  const bytes = unpacked.get(gamma) ?? unpackBytes(gamma.shares);
  unpacked.set(gamma, bytes);
  return bytes;
}

export class Lexicon {
  /** @param {Analysis} analysis @param {Tokens} tokens */
  constructor(analysis, tokens) {
    this.analysis = analysis;
    this.spans = unpack(tokens.spans);
    /** Each token's index in the vocabulary. */
    this.words = unpack(tokens.words);
    this.sentenceStarts = unpack(tokens.sentenceStarts);
    this.count = this.words.length;
    /** @type {Map<number, number[]> | null} */
    this.byWord = null;
  }

  /** The outline's own gamma. Null if the method has none, or it is yet to come. */
  get finalGamma() {
    return this.suited(this.analysis.parts.Words?.gamma);
  }

  get gamma() {
    const { currentStep, track } = this.analysis;
    return currentStep ? this.suited(track?.gammas[currentStep.gamma]) : this.finalGamma;
  }

  /** @param {Gamma | null | undefined} gamma */
  suited(gamma) {
    if (!gamma || !this.count || gamma.width !== this.analysis.levelCount + 1) return null;
    const size = Math.ceil(this.count / gamma.stride) * gamma.width;
    return bytesOf(gamma).length === size ? gamma : null;
  }

  /** Each level's share of a token, the document's last. @param {number} token */
  shares(token, gamma = this.gamma) {
    if (!gamma) return [];
    const at = Math.floor(token / gamma.stride) * gamma.width;
    return Array.from(bytesOf(gamma).subarray(at, at + gamma.width), (byte) => byte / 255);
  }

  /** @param {number[]} tokens */
  meanShares(tokens, gamma = this.gamma) {
    const each = tokens.map((token) => this.shares(token, gamma));
    return each[0].map((_, at) => each.reduce((sum, row) => sum + row[at], 0) / each.length);
  }

  /** The level with the greatest share of a token. @param {number} token */
  claimant(token) {
    return indexOfGreatest(this.shares(token));
  }

  /** @param {number} token */
  word(token) {
    return this.analysis.source.text.slice(this.spans[2 * token], this.spans[2 * token + 1]);
  }

  /** The first token that starts at or after an offset in the text. @param {number} offset */
  tokenFrom(offset) {
    return firstIndex(this.count, (token) => this.spans[2 * token] >= offset);
  }

  /** @param {number} token */
  sentenceOf(token) {
    return firstIndex(this.analysis.sentenceCount, (i) => this.sentenceStarts[i + 1] > token);
  }

  /** A token's middle on the pyramid's axis, which counts sentences. @param {number} token */
  position(token) {
    const sentence = this.sentenceOf(token);
    const [first, end] = this.sentenceStarts.subarray(sentence, sentence + 2);
    return sentence + (token + 0.5 - first) / (end - first);
  }

  /** The tokens of a word of the vocabulary, in order. @param {number} word */
  tokensOf(word) {
    this.byWord ??= Map.groupBy(this.words.keys(), (token) => this.words[token]);
    return this.byWord.get(word) ?? [];
  }

  /** How a word is written, in lower case if it ever is early on. @param {number} word */
  spelling(word) {
    const forms = this.tokensOf(word).slice(0, 12).map((token) => this.word(token));
    return forms.find((form) => form === form.toLowerCase()) ?? forms[0];
  }

  /** The word that is written as `query`, or else one that begins so. @param {string} query */
  find(query) {
    const wanted = query.trim().toLowerCase();
    let fallback = null;
    for (let token = 0; wanted && token < this.count; token++) {
      const word = this.word(token).toLowerCase();
      if (word === wanted) return this.words[token];
      if (fallback === null && word.startsWith(wanted)) fallback = this.words[token];
    }
    return fallback;
  }

  /**
   * The segment of each level that holds a sentence, the whole document last.
   * @param {number} sentence @returns {Holder[]}
   */
  above(sentence) {
    const { analysis } = this;
    const whole = { level: analysis.levelCount, start: 0, end: analysis.sentenceCount, number: "" };
    return [...analysis.rows().map((_, level) => analysis.segmentAt(level, sentence)), whole];
  }

  /** Sum a segment's gamma at its own level: `counts` by word, and their `total`. */
  expected(/** @type {Holder} */ { level, start, end }) {
    const { gamma } = this;
    /** @type {Map<number, number>} */
    const counts = new Map();
    let total = 0;
    if (!gamma) return { counts, total };
    const bytes = bytesOf(gamma);
    for (let token = this.sentenceStarts[start]; token < this.sentenceStarts[end]; token++) {
      const share = bytes[Math.floor(token / gamma.stride) * gamma.width + level] / 255;
      counts.set(this.words[token], (counts.get(this.words[token]) ?? 0) + share);
      total += share;
    }
    return { counts, total };
  }

  get alpha() {
    return this.analysis.currentStep?.alpha ?? this.analysis.parts.Words?.alpha ?? 0;
  }

  get vocabularySize() {
    return this.analysis.parts.Words?.vocabularySize ?? 0;
  }

  /**
   * A word's chance under a segment with these sums: one term of Equation 3.
   * @param {number} count @param {number} total
   */
  chance(count, total) {
    return (this.alpha + count) / (this.vocabularySize * this.alpha + total);
  }
}
