// The output of `viewer_data`, seen at one step of the ascent.

class Analysis {
  constructor(data) {
    Object.assign(this, data);
    this.tokenSpans = unpack(data.tokenSpans);
    this.tokenWords = unpack(data.tokenWords);
    this.sentenceStarts = unpack(data.sentenceStarts);
    this.gammas = data.gammas.map(({ stride, bytes }) => ({
      stride,
      bytes: unpack(bytes, Uint8Array),
    }));
    this.sentenceCount = this.sentenceStarts.length - 1;
    this.tokenCount = this.tokenWords.length;
    /** Segmented levels. `levels` has one more entry: the whole document. */
    this.depth = data.levels.length - 1;
    this.lastStep = data.steps.length - 1;
    this.step = this.lastStep;
  }

  get isFinal() {
    return this.step === this.lastStep;
  }

  /** Undefined for a method that has no gamma. */
  get gamma() {
    return this.tokenCount ? this.gammas[this.steps[this.step].gamma] : undefined;
  }

  /** The segments of each level, finest first. */
  rows(step = this.step) {
    return this.outlines[this.steps[step].outline];
  }

  /** The internal boundaries of a level. */
  cuts(level, step = this.step) {
    return this.rows(step)
      [level].slice(1)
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
