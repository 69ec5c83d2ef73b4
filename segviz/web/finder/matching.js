// Finding words and phrases in any case, accents or line breaks. This is segviz/text/matching.py
// over again, which says how it works. tests/text/matching_cases.json holds both to one behaviour.

const [WORD_START, SYLLABLE_END, BLANK] = [1, 2, 32];
const [SPACE, LETTER, UNSPACED, SYLLABIC, ATTACHED] = [1, 2, 4, 8, 16];

const ACCENT = new RegExp(
  "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f" +
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u065f\u0670" +
    "\u{e0100}-\u{e01ef}]",
  "gu",
);
const WITHOUT_SPACES = /[\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\u{20000}-\u{3ffff}]/u;
/** @type {Record<string, string>} */
const PLAIN = {
  ...allAs("‘’‚‛‹›ʼ′´`", "'"),
  ...allAs("“”„‟«»″", '"'),
  ...allAs("‐‒–—―−", "-"),
  ...{ æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ħ: "h" },
};
const MARKS = /\p{M}*/uy;

/** @typedef {{ code: number, kind: number }} Part One character of a plain form. */
/** The plain forms met so far, by code point. @type {Part[][]} */
const PARTS = new Array(0x10000);

/** A text that is ready to be searched. */
export class Haystack {
  #text;
  #folded;
  #origins;

  /** @param {string} text */
  constructor(text) {
    const { folded, origins } = fold(text);
    this.#text = text;
    this.#folded = folded;
    this.#origins = origins;
  }

  /**
   * Returns the matches in order, as UTF-16 offsets into the text. They do not overlap.
   * @param {string} query
   * @returns {[number, number][]}
   */
  find(query) {
    const needle = fold(query).folded;
    /** @type {[number, number][]} */
    const spans = [];
    let at = needle ? this.#folded.indexOf(needle) : -1;
    for (let reached = 0; at >= 0; at = this.#folded.indexOf(needle, at + needle.length)) {
      const start = this.#origins[at];
      if (start < reached) continue; // "." is three times in one "…".
      reached = this.#after(this.#origins[at + needle.length - 1]);
      spans.push([start, reached]);
    }
    return spans;
  }

  /** Returns where the character at an offset ends, with its marks. @param {number} offset */
  #after(offset) {
    MARKS.lastIndex = offset + width(this.#text.codePointAt(offset) ?? 0);
    MARKS.test(this.#text);
    return MARKS.lastIndex;
  }
}

/** Returns the folded text, and the offset that each of its units came from. @param {string} text */
function fold(text) {
  const output = new Output(text.length);
  let [previous, previousAt, isAfterSpace] = [0, -1, false];
  for (let at = 0, code = 0; at < text.length; at += width(code)) {
    code = text.codePointAt(at) ?? 0;
    const parts = PARTS[code] ??= partsOf(code);
    for (let index = 0; index < parts.length; index++) {
      const { kind } = parts[index];
      if (kind === SPACE) {
        isAfterSpace = previousAt >= 0;
        continue;
      }
      const isSpaced = isAfterSpace && !(previous & kind & UNSPACED);
      if (previous & SYLLABIC && (isSpaced || !(kind & ATTACHED))) {
        output.add(SYLLABLE_END, previousAt);
      }
      if (isSpaced) output.add(BLANK, at);
      if (kind & LETTER && (isSpaced || !(previous & LETTER))) output.add(WORD_START, at);
      output.add(parts[index].code, at);
      previous = kind;
      previousAt = at;
      isAfterSpace = false;
    }
  }
  if (previous & SYLLABIC) output.add(SYLLABLE_END, previousAt);
  return { folded: output.text(), origins: output.origins };
}

/** UTF-16 units with their origins. Plain arrays would take several times as long for a book. */
class Output {
  /** @param {number} expected */
  constructor(expected) {
    this.length = 0;
    this.units = new Uint16Array(2 * expected + 1);
    this.origins = new Int32Array(this.units.length);
  }

  /** @param {number} code @param {number} origin */
  add(code, origin) {
    if (code > 0xffff) {
      const pair = String.fromCodePoint(code);
      this.add(pair.charCodeAt(0), origin);
      this.add(pair.charCodeAt(1), origin);
      return;
    }
    if (this.length === this.units.length) {
      const { units, origins } = this;
      (this.units = new Uint16Array(2 * this.length)).set(units);
      (this.origins = new Int32Array(2 * this.length)).set(origins);
    }
    this.units[this.length] = code;
    this.origins[this.length++] = origin;
  }

  text() {
    return new TextDecoder("utf-16le").decode(this.units.subarray(0, this.length));
  }
}

/** @param {number} code */
function partsOf(code) {
  const characters = [...plain(String.fromCodePoint(code))];
  return characters.map((part) => ({ code: part.codePointAt(0) ?? 0, kind: kindOf(part) }));
}

/** @param {string} character */
function plain(character) {
  const parts = (PLAIN[character] ?? character).normalize("NFKD").replace(ACCENT, "");
  // JavaScript has no case folding, but the way through upper case takes "ẞ" to "ss" and "ς" to "σ".
  const lower = [...parts].map((part) => part.toLowerCase().toUpperCase().toLowerCase());
  return lower.map((part) => PLAIN[part] ?? part).join("")
    .replace(/\p{Cf}/gu, "").replace(/[\p{Z}\p{Cc}]/gu, " ");
}

/** @param {string} character */
function kindOf(character) {
  if (character === " ") return SPACE;
  const attached = /[\p{M}\u1160-\u11ff]/u.test(character) ? ATTACHED : 0;
  if (WITHOUT_SPACES.test(character)) return UNSPACED | SYLLABIC | attached;
  if (/[\u1100-\u11ff]/.test(character)) return LETTER | SYLLABIC | attached;
  return /[\p{L}\p{M}\p{N}]/u.test(character) ? LETTER | attached : 0;
}

/** @param {number} code */
function width(code) {
  return code > 0xffff ? 2 : 1;
}

/** @param {string} characters @param {string} form */
function allAs(characters, form) {
  return Object.fromEntries([...characters].map((character) => [character, form]));
}
