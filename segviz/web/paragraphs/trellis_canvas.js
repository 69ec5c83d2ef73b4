// Paints one state of the decoder: the whole text as a strip, and a stretch of it as arcs.

/** @import { Span } from "./arcs.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Candidate } from "./trellis.js" */
import { wantsLessMotion, withOpacity } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { Painter, Row, ROW_HEIGHT, signedScore, spansOf } from "./arcs.js";

/** @typedef {{isStrip?: boolean, gap?: number, sentence?: number, arc?: Candidate}} Hit */

const TRELLIS = { height: 292, strip: 12, top: 182, above: 150, below: 72, inset: 10 };
const NARROWEST_SENTENCE = 28;

export class TrellisCanvas {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    // `first` is the sentence at the left edge, which glides towards `aim`.
    this.first = this.aim = 0;
    this.count = this.room = 1;
    /** @type {Candidate[]} Those that were painted. */
    this.arcs = [];
    this.painter = new Painter(canvas, TRELLIS.height);
    this.row = new Row(this.painter, { ...TRELLIS, left: 0, pitch: this.pitch });
  }

  get pitch() {
    return Math.max(this.room / this.count, NARROWEST_SENTENCE);
  }

  /** How many sentences are in view. */
  get span() {
    return this.room / this.pitch;
  }

  get hasStrip() {
    return this.room / this.count < this.pitch;
  }

  /** The sentences from `low` to `high` are painted. */
  get low() {
    return Math.max(Math.floor(this.first) - 1, 0);
  }

  get high() {
    return Math.min(Math.ceil(this.first + this.span) + 1, this.count);
  }

  /**
   * Fit the view to a text of `count` sentences.
   * @param {number} count
   */
  measure(count) {
    this.count = count;
    this.room = Math.max((this.canvas.parentElement?.clientWidth ?? 0) - 2 * TRELLIS.inset, 1);
  }

  /**
   * Bring `gap` to `share` of the width.
   * @param {number} gap @param {number} share
   */
  look(gap, share, glides = true) {
    const aim = clamp(gap - share * this.span, 0, Math.max(this.count - this.span, 0));
    const isFar = Math.abs(aim - this.first) > this.span;
    if (!glides || isFar || wantsLessMotion()) this.first = aim;
    this.aim = aim;
  }

  /** @param {number} gap */
  shows(gap) {
    return gap >= this.aim + 1 && gap <= this.aim + this.span - 1;
  }

  /**
   * Glide on for so many milliseconds, and say whether there is further to go.
   * @param {number} elapsed
   */
  glide(elapsed) {
    this.first += (this.aim - this.first) * (1 - Math.exp(-elapsed / 110));
    if (Math.abs(this.aim - this.first) < 0.01) this.first = this.aim;
    return this.first !== this.aim;
  }

  /** @param {Scene} scene @param {Span | null} hovered */
  paint(scene, hovered) {
    const painter = (this.painter = new Painter(this.canvas, TRELLIS.height));
    const left = TRELLIS.inset - this.first * this.pitch;
    this.row = new Row(painter, { ...TRELLIS, left, pitch: this.pitch });
    const inView = (/** @type {number[]} */ ends) =>
      spansOf(ends).filter(([a, b]) => b >= this.low && a <= this.high);
    const [best, { colors }] = [inView(scene.ends), scene.trellis];
    if (this.hasStrip) this.paintStrip(scene);
    this.paintCandidates(scene);
    for (const span of best) this.row.boldArc(...span, colors.best);
    if (scene.rival) this.row.rivalArcs(inView(scene.rival), best, colors.rival);
    if (hovered) this.row.arc(...hovered, { color: painter.ink, width: 2 });
    this.paintSentences(scene);
    this.paintScores(scene, best);
    this.paintBreaks(scene, best);
  }

  /** @param {Scene} scene */
  paintStrip({ trellis: { colors }, ends, read, isDone, focus }) {
    const { painter, room, count } = this;
    const x = (/** @type {number} */ gap) => TRELLIS.inset + (gap / count) * room;
    const [top, height] = [3, TRELLIS.strip - 2];
    painter.box(x(0), top, room, height, { fill: withOpacity(colors.neutral, 0.16) }, 2);
    const fill = withOpacity(colors.best, 0.6);
    // In a book the paragraphs are thinner than the lines between them would be.
    const blocks = room / count >= 1.5 ? spansOf(ends) : [[0, read]];
    if (read) {
      painter.shape((pen) => {
        for (const [a, b] of blocks) pen.rect(x(a), top, x(b) - x(a) - 1, height);
      }, { fill });
    }
    const width = Math.max(x(this.span) - x(0), 6);
    painter.box(x(this.first), 1, width, height + 4, { color: painter.muted, width: 1.5 }, 3);
    if (isDone && focus) {
      painter.dot(x(focus), top + height / 2, 4, { fill: colors.rival, color: painter.paper });
    }
  }

  /**
   * A candidate is as strong as it came close: to its step's winner, or at last to the best.
   * @param {Scene} scene
   */
  paintCandidates({ trellis, read, isDone }) {
    const { candidate, neutral } = trellis.colors;
    this.arcs = [];
    for (let end = this.low + 1; end <= Math.min(read, this.high + 60); end++) {
      const isNow = !isDone && end === read;
      for (const arc of trellis.candidates(end)) {
        const strength = Math.exp(-(isDone ? arc.overall : arc.behind) / 1.5);
        if (arc.start > this.high || (strength < 0.04 && !isNow)) continue;
        const color = isNow
          ? withOpacity(candidate, 0.35 + 0.65 * strength)
          : withOpacity(isDone ? candidate : neutral, (isDone ? 0.8 : 0.45) * strength + 0.05);
        this.row.arc(arc.start, end, { color, width: isNow ? 1 + 2 * strength : 0.6 + strength });
        this.arcs.push(arc);
      }
    }
  }

  /** @param {Scene} scene */
  paintSentences({ trellis: { colors }, read, isDone }) {
    const { ink, muted } = this.painter;
    for (let index = this.low; index < this.high; index++) {
      if (index >= read) this.row.sentence(index, withOpacity(colors.neutral, 0.1), muted);
      else if (index === read - 1 && !isDone) this.row.sentence(index, colors.candidate, "#fff");
      else this.row.sentence(index, withOpacity(colors.best, 0.26), ink);
    }
  }

  /** @param {Scene} scene @param {Span[]} best */
  paintScores({ trellis }, best) {
    for (const [start, end] of best) {
      const { x, peak } = this.row.ellipse(start, end);
      const label = signedScore(trellis.candidates(end)[0].score, 1);
      this.painter.write(label, x, peak - 9, { size: 12, weight: 600, halo: true });
    }
  }

  /** @param {Scene} scene @param {Span[]} best */
  paintBreaks({ trellis, isDone, ends, rival, picked }, best) {
    const { painter, row } = this;
    const { colors } = trellis;
    /** @param {number} gap @param {string} fill */
    const bar = (gap, fill) =>
      painter.box(
        row.x(gap) - 3,
        row.top - 4,
        6,
        ROW_HEIGHT + 8,
        { fill, color: painter.paper },
        3,
      );
    for (const [gap] of best) {
      if (gap) bar(gap, trellis.isFree(gap) ? colors.best : colors.neutral);
    }
    for (const gap of rival ?? []) {
      if (gap >= this.low && gap <= this.high && !ends.includes(gap)) bar(gap, colors.rival);
    }
    if (isDone && picked) {
      painter.box(row.x(picked) - 6, row.top - 7, 12, ROW_HEIGHT + 14, { color: painter.ink }, 6);
    }
  }

  /**
   * What lies under the pointer: the strip, an arc, or the row with its nearest gap.
   * @param {MouseEvent} event @returns {Hit}
   */
  hit({ offsetX: x, offsetY: y }) {
    const { row } = this;
    if (y < TRELLIS.strip + 8 && this.hasStrip) return { isStrip: true };
    const place = row.place(x);
    if (y > row.top - 10 && y < row.bottom + 10 && place >= 0 && place < this.count) {
      return { gap: Math.round(place), sentence: Math.floor(place) };
    }
    let arc;
    let nearest = 6;
    for (const each of y < row.top ? this.arcs : []) {
      const oval = row.ellipse(each.start, each.end);
      const [across, up] = [x - oval.x, y - oval.y];
      const radius = Math.hypot(across / oval.across, up / oval.rise);
      const away = Math.hypot(across, up) * Math.abs(1 - 1 / radius);
      if (away < nearest) [arc, nearest] = [each, away];
    }
    return { arc };
  }

  /**
   * Centre the view on the place of the strip that is under the pointer.
   * @param {MouseEvent} event
   */
  lookAtStrip({ offsetX }) {
    this.look(((offsetX - TRELLIS.inset) / this.room) * this.count, 0.5, false);
  }

  /** @param {number} pixels */
  pan(pixels) {
    this.look(this.first + pixels / this.pitch, 0, false);
  }
}
