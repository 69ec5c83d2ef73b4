// The parts of viewer.py's data, seen at one step of the ascent.

const EDITS_STEP = { round: 0, summary: "Your edits, with gamma swept again.", objective: null };

function unpackGamma({ stride, bytes }) {
  return { stride, bytes: unpack(bytes, Uint8Array) };
}

class Analysis {
  constructor(text, fit) {
    Object.assign(this, text, { text, fit, levels: fit.levels });
    text.arrays ??= Object.fromEntries(
      ["tokenSpans", "tokenWords", "sentenceStarts"].map((name) => [name, unpack(text[name])]),
    );
    Object.assign(this, text.arrays);
    this.gammas = fit.gammas.map(unpackGamma);
    this.sentenceCount = this.sentenceStarts.length - 1;
    this.tokenCount = this.tokenWords.length;
    /** Segmented levels. `levels` has one more entry: the whole document. */
    this.depth = fit.levels.length - 1;
  }

  /** Take the outline as it stands, and go to it. Edited boundaries are one more step. */
  setOutline(outline) {
    const { steps } = this.fit;
    this.current = outline;
    this.finalRows = outline.rows;
    this.finalGamma = outline.gamma ? unpackGamma(outline.gamma) : this.gammas[steps.at(-1)?.gamma];
    const isEdited = outline.gamma || !steps.length;
    this.steps = isEdited ? [...steps, { ...steps.at(-1), ...EDITS_STEP }] : steps;
    this.step = this.lastStep = this.steps.length - 1;
    const { paragraphs } = outline;
    this.source = paragraphs
      ? { ...this.text.source, paragraphs, reflowed: true }
      : this.text.source;
  }

  get isFinal() {
    return this.step === this.lastStep;
  }

  /** Undefined for a method that has no gamma. */
  get gamma() {
    if (!this.tokenCount) return undefined;
    return this.isFinal ? this.finalGamma : this.gammas[this.steps[this.step].gamma];
  }

  /** The segments of each level, finest first. */
  rows(step = this.step) {
    return step === this.lastStep ? this.finalRows : this.fit.outlines[this.steps[step].outline];
  }

  /** The internal boundaries of a level. */
  cuts(level, step = this.step) {
    return this.rows(step)[level].slice(1)
      .map((segment) => segment.start);
  }

  /** The segments in reading order, parents first. */
  outline() {
    return this.rows()
      .flat()
      .sort((a, b) => a.start - b.start || b.level - a.level);
  }

  segmentAt(level, sentence) {
    const row = this.rows()[level];
    return row[firstIndex(row.length, (i) => row[i].end > sentence)];
  }

  /** How many levels have a boundary at a gap. */
  height(gap) {
    return this.rows().filter((_, level) => this.segmentAt(level, gap).start === gap).length;
  }

  /** The finest boundaries on the two sides of a gap, the gap itself aside. */
  around(gap) {
    return [this.segmentAt(0, gap - 1).start, this.segmentAt(0, gap).end];
  }

  sentence(index) {
    const spans = (this.text.sentenceSpans ??= unpack(this.source.spans));
    return this.source.text.slice(spans[2 * index], spans[2 * index + 1]);
  }

  /** Each level's mean share of tokens `from` to `to - 1`. */
  shares(from, to = from + 1) {
    const { stride, bytes } = this.gamma;
    const width = this.depth + 1;
    const sums = new Array(width).fill(0);
    for (let token = from; token < to; token++) {
      const at = Math.floor(token / stride) * width;
      for (let level = 0; level < width; level++) sums[level] += bytes[at + level];
    }
    return sums.map((sum) => sum / 255 / (to - from));
  }

  /** The level with the greatest share of a token. */
  claimant(token) {
    const shares = this.shares(token);
    return shares.indexOf(Math.max(...shares));
  }

  word(token) {
    return this.source.text.slice(this.tokenSpans[2 * token], this.tokenSpans[2 * token + 1]);
  }

  /** The first token that starts at or after an offset in the text. */
  tokenFrom(offset) {
    return firstIndex(this.tokenCount, (token) => this.tokenSpans[2 * token] >= offset);
  }

  sentenceOf(token) {
    return firstIndex(this.sentenceCount, (i) => this.sentenceStarts[i + 1] > token);
  }

  /** Where a token starts on the pyramid's axis, which counts sentences. */
  position(token) {
    if (token >= this.tokenCount) return this.sentenceCount;
    const sentence = this.sentenceOf(token);
    const [first, end] = this.sentenceStarts.subarray(sentence, sentence + 2);
    return sentence + (token - first) / (end - first);
  }

  /** All tokens with the same stem as `token`. */
  occurrences(token) {
    const found = [];
    this.tokenWords.forEach((word, other) => word === this.tokenWords[token] && found.push(other));
    return found;
  }

  /** A token written as `query`, or else one that begins so, or null. */
  findWord(query) {
    const wanted = query.trim().toLowerCase();
    let fallback = null;
    for (let token = 0; wanted && token < this.tokenCount; token++) {
      const word = this.word(token).toLowerCase();
      if (word === wanted) return token;
      if (fallback === null && word.startsWith(wanted)) fallback = token;
    }
    return fallback;
  }

  /** A segment's extent in words, such as "sentences 5–14, from 2:10". */
  extent({ start, end }) {
    const range = end - start > 1 ? `sentences ${start + 1}–${end}` : `sentence ${end}`;
    return this.source.times ? `${range}, from ${clock(this.source.times[start])}` : range;
  }

  /** A segment's speakers, those with the most sentences first. */
  speakersOf({ start, end }) {
    const names = this.source.speakers?.slice(start, end).filter(Boolean) ?? [];
    const groups = [...Map.groupBy(names, (name) => name)];
    return groups.sort((a, b) => b[1].length - a[1].length).map(([name]) => name);
  }
}
