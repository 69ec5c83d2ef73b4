// The decoder's steps, as `trellis_data` in paragraph_play.py packs them. This only looks them up.

class Trellis {
  constructor({ integers, floats, forced, ...rest }) {
    Object.assign(this, rest, { forced: new Set(forced), count: rest.sentences.length });
    for (const name in integers) this[name] = unpack(integers[name]);
    for (const name in floats) this[name] = unpack(floats[name], Float32Array);
    this.ends = this.pathTo(this.count);
  }

  /** The strongest paragraphs that end after `end` sentences, the winner first. */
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

  /** The ends of the best path through the first `end` sentences, traced back from there. */
  pathTo(end) {
    const ends = [];
    for (let at = end; at > 0; at = this.starts[(at - 1) * this.kept]) ends.push(at);
    return ends.reverse();
  }

  /** The path that came second in the step at `end`, or null if it had only one candidate. */
  secondTo(end) {
    const second = this.candidates(end)[1];
    return second ? [...this.pathTo(second.start), end] : null;
  }

  isFree(gap) {
    return gap > 0 && gap < this.count && !this.forced.has(gap);
  }

  /** The first and last gap to which a break of the best path can move; null for any other gap. */
  reach(gap) {
    const place = this.ends.indexOf(gap);
    if (place < 0 || !this.isFree(gap)) return null;
    const [start, end] = [this.ends[place - 1] ?? 0, this.ends[place + 1]];
    return [Math.max(start + 1, end - this.longest), Math.min(end - 1, start + this.longest)];
  }
}
