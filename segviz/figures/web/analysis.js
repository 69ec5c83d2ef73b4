// The parts of viewer.py's data, seen at one step of the ascent.

const EDITS_STEP = { round: 0, summary: "Your edits, with gamma swept again.", objective: null };

const RESULT_STEP = { round: 0, summary: "Back at the result.", objective: null };

function unpacked(gamma) {
  return (gamma.unpacked ??= { stride: gamma.stride, bytes: unpack(gamma.bytes, Uint8Array) });
}

class Analysis {
  constructor(text, fit) {
    Object.assign(this, text, { text, fit, levels: fit.levels });
    text.arrays ??= Object.fromEntries(
      ["tokenSpans", "tokenWords", "sentenceStarts"].map((name) => [name, unpack(text[name])]),
    );
    Object.assign(this, text.arrays);
    this.sentenceCount = this.sentenceStarts.length - 1;
    this.tokenCount = this.tokenWords.length;
    /** Segmented levels. `levels` has one more entry: the whole document. */
    this.depth = fit.levels.length - 1;
  }

  /** Take the outline as it stands, and go to it. Edited boundaries are one more step. */
  setOutline(outline) {
    this.current = outline;
    this.finalRows = outline.rows;
    const last = this.fit.gammas[this.fit.steps.at(-1)?.gamma];
    this.finalGamma = (outline.gamma ?? last) && unpacked(outline.gamma ?? last);
    this.setRun(null);
    const { paragraphs } = outline;
    this.source = paragraphs
      ? { ...this.text.source, paragraphs, reflowed: true }
      : this.text.source;
  }

  /** Step through another run, or with null the fit. The last step is always the outline. */
  setRun(run) {
    const { steps } = this.fit;
    this.run = run;
    const isEdited = this.current.gamma || !steps.length;
    if (run) this.steps = [...run.steps, { ...steps.at(-1), ...RESULT_STEP }];
    else this.steps = isEdited ? [...steps, { ...steps.at(-1), ...EDITS_STEP }] : steps;
    this.step = this.lastStep = this.steps.length - 1;
  }

  /** The step before the boundaries were last searched or edited. */
  get stepBeforeSearch() {
    const isSearch = ({ kind }, at) => at <= this.step && kind === "segment";
    return Math.max(0, this.steps.findLastIndex(isSearch) - 1);
  }

  get track() {
    return this.run ?? this.fit;
  }

  get isFinal() {
    return this.step === this.lastStep;
  }

  /** Undefined for a method that has no gamma. */
  get gamma() {
    if (!this.tokenCount) return undefined;
    return this.isFinal
      ? this.finalGamma
      : unpacked(this.track.gammas[this.steps[this.step].gamma]);
  }

  /** The segments of each level, finest first. */
  rows(step = this.step) {
    return step === this.lastStep ? this.finalRows : this.track.outlines[this.steps[step].outline];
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

  sentenceSpan(index) {
    return (this.text.sentenceSpans ??= unpack(this.source.spans)).subarray(
      2 * index,
      2 * index + 2,
    );
  }

  sentence(index) {
    return this.source.text.slice(...this.sentenceSpan(index));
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

  /** Where a token starts on the pyramid's axis, which counts sentences; or a `part` through it. */
  position(token, part = 0) {
    if (token >= this.tokenCount) return this.sentenceCount;
    const sentence = this.sentenceOf(token);
    const [first, end] = this.sentenceStarts.subarray(sentence, sentence + 2);
    return sentence + (token + part - first) / (end - first);
  }

  /** All tokens with the same stem as `token`. */
  occurrences(token) {
    return this.tokensOf(this.tokenWords[token]);
  }

  /** The tokens of a word of the vocabulary, in order. */
  tokensOf(word) {
    this.text.byWord ??= Map.groupBy(this.tokenWords.keys(), (token) => this.tokenWords[token]);
    return this.text.byWord.get(word);
  }

  /** The segment of each level that holds a sentence, the whole document last. */
  above(sentence) {
    const whole = { level: this.depth, start: 0, end: this.sentenceCount, number: "" };
    return [...this.rows().map((_, level) => this.segmentAt(level, sentence)), whole];
  }

  /** Sum a segment's gamma at its own level: `counts` by word, and their `total`. */
  expected({ level, start, end }) {
    const { stride, bytes } = this.gamma;
    const counts = new Map();
    let total = 0;
    for (let token = this.sentenceStarts[start]; token < this.sentenceStarts[end]; token++) {
      const share = bytes[Math.floor(token / stride) * (this.depth + 1) + level] / 255;
      counts.set(this.tokenWords[token], (counts.get(this.tokenWords[token]) ?? 0) + share);
      total += share;
    }
    return { counts, total };
  }

  /** A word's chance under a segment with these sums: one term of Equation 3. */
  chance(count, total) {
    const { alpha } = this.steps[this.step];
    return (alpha + count) / (this.fit.vocabularySize * alpha + total);
  }

  /** How a word of the vocabulary is written, in lower case if it ever is early on. */
  spelling(word) {
    const forms = this.tokensOf(word).slice(0, 12).map((token) => this.word(token));
    return forms.find((form) => form === form.toLowerCase()) ?? forms[0];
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
