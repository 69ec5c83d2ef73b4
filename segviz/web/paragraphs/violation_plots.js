// The three parts of the picture of training. Each paints one frame of `recording_data`.

/** @import { Colors } from "./arcs.js" */
/** @import { Example, Frame, Run, Violation } from "./violations.js" */
import { withOpacity } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { Painter, Row, signedScore, spansOf } from "./arcs.js";

const ARCS = { height: 196, top: 88, above: 78, below: 72, inset: 10 };
const PLOT_HEIGHT = 168;

/**
 * The frames that set the scales. The start dwarfs the rest, so it counts only while on show.
 * @param {Frame[]} frames @param {number} step
 */
function framesToFit(frames, step) {
  return step ? frames.slice(1) : [frames[0]];
}

/**
 * The true paragraphs over the sentences, and the most violating ones under them.
 * @param {HTMLCanvasElement} canvas @param {Example} example @param {Violation} violation
 * @param {Colors} colors
 */
export function paintSegmentations(canvas, { sentences, ends, barred }, { rival }, colors) {
  const painter = new Painter(canvas, ARCS.height);
  const pitch = Math.min((painter.width - 2 * ARCS.inset) / sentences.length, 90);
  const row = new Row(painter, { ...ARCS, left: ARCS.inset, pitch });
  for (const span of spansOf(ends)) row.boldArc(...span, colors.best);
  row.rivalArcs(spansOf(rival), spansOf(ends), colors.rival);
  for (const gap of barred) {
    painter.box(row.x(gap) - 3, row.top + 8, 6, 6, { fill: withOpacity(colors.neutral, 0.9) }, 1);
  }
  sentences.forEach((_, i) => row.sentence(i, withOpacity(colors.best, 0.26), painter.ink));
  for (let gap = 1; gap < sentences.length; gap++) {
    const isTrue = ends.includes(gap);
    if (isTrue === rival.includes(gap)) continue;
    const [x, y] = [row.x(gap), isTrue ? row.top - 4 : row.bottom + 4];
    const { bad } = colors;
    painter.dot(x, y, 5, isTrue ? { fill: painter.paper, color: bad, width: 2 } : { fill: bad });
  }
  return row;
}

/**
 * The truth's lead beside the lead that it needs, and below it what every example lacks.
 * @param {HTMLCanvasElement} canvas @param {Run} run @param {number} step @param {number} chosen
 */
export function paintMargin(canvas, { frames, colors }, step, chosen) {
  const painter = new Painter(canvas, PLOT_HEIGHT);
  const [fitted, { violations }] = [framesToFit(frames, step), frames[step]];
  const all = fitted.map((frame) => frame.violations[chosen]);
  const { lead, wanted, slack } = violations[chosen];
  const low = Math.min(0, ...all.map((each) => each.lead));
  const high = Math.max(1, ...all.map((each) => each.wanted));
  const [left, right] = [86, painter.width - 44];
  const x = (/** @type {number} */ score) => left + ((score - low) / (high - low)) * (right - left);
  /** @type {[name: string, from: number, to: number, fill: string, value: string][]} */
  const bars = [
    ["Lead needed", 0, wanted, withOpacity(colors.neutral, 0.55), `${wanted}`],
    ["Lead won", 0, lead, colors.best, signedScore(lead)],
    ["Shortfall", lead, wanted, colors.bad, Math.abs(slack).toFixed(2)],
  ];
  bars.forEach(([name, from, to, fill, value], i) => {
    const [y, a, b] = [4 + 23 * i, x(Math.min(from, to)), x(Math.max(from, to))];
    painter.write(name, 0, y + 9, { align: "left", size: 13 });
    painter.box(a, y, Math.max(b - a, 1), 17, { fill }, 3);
    painter.write(value, b + 6, y + 9, { align: "left", size: 13, weight: 600 });
  });
  painter.line([[x(0), 1], [x(0), 70]], { color: painter.muted });

  const tallest = Math.max(1, ...fitted.flatMap((frame) => frame.violations.map((c) => c.slack)));
  const [pitch, floor, room] = [painter.width / violations.length, PLOT_HEIGHT - 3, 48];
  violations.forEach((violation, i) => {
    const height = Math.max((room * violation.slack) / tallest, 1);
    const fill = withOpacity(colors.bad, i === chosen ? 1 : 0.4);
    painter.box(i * pitch + 3, floor - height, pitch - 6, height, { fill }, 2);
    if (i !== chosen && violation.slack < Math.max(...violations.map((each) => each.slack))) return;
    const label = Math.abs(violation.slack).toFixed(1);
    painter.write(label, (i + 0.5) * pitch, floor - height - 7, { color: painter.muted, size: 11 });
  });
}

/**
 * The primal and the dual up to `step`, with the gap between them shaded.
 * @param {HTMLCanvasElement} canvas @param {Run} run @param {number} step
 */
export function paintDuality(canvas, { frames, colors }, step) {
  const painter = new Painter(canvas, PLOT_HEIGHT);
  const [left, right, top, floor] = [8, painter.width - 104, 8, PLOT_HEIGHT - 20];
  const last = frames.length - 1;
  const scale = 1.25 * Math.max(...framesToFit(frames, step).map(({ primal }) => primal));
  const x = (/** @type {number} */ pass) => left + (pass / Math.max(last, 1)) * (right - left);
  const y = (/** @type {number} */ value) => floor - (value / (scale || 1)) * (floor - top);
  const past = frames.slice(0, step + 1);
  const primal = past.map((frame, pass) => [x(pass), y(frame.primal)]);
  const dual = past.map((frame, pass) => [x(pass), y(frame.dual)]);
  painter.line([[left, floor], [right, floor]], { color: withOpacity(colors.neutral, 0.5) });
  for (let pass = 0; pass <= last; pass += last > 10 ? 5 : 1) {
    painter.write(pass, x(pass), floor + 12, { color: painter.muted, size: 11.5 });
  }
  painter.write("passes", right + 14, floor + 12, {
    color: painter.muted,
    size: 11.5,
    align: "left",
  });
  const between = step ? [...primal, ...dual.toReversed()] : [];
  painter.line(between, { fill: withOpacity(colors.neutral, 0.2) });
  const middle = clamp((primal[step][1] + dual[step][1]) / 2, top + 8, floor - 14);
  /** @type {[points: number[][], color: string, name: string, value: number, y: number][]} */
  const lines = [
    [primal, colors.bad, "Primal", past[step].primal, Math.min(primal[step][1], middle - 8)],
    [dual, colors.candidate, "Dual", past[step].dual, clamp(dual[step][1], middle + 8, floor - 7)],
  ];
  for (const [points, color, name, value, height] of lines) {
    painter.line(points, { color, width: 2.2, dash: name === "Dual" ? [5, 4] : [] });
    painter.dot(x(step), y(value), 4, { fill: color });
    const label = `${name} ${value.toFixed(value < 100 ? 2 : 0)}`;
    painter.write(label, x(step) + 10, height, { align: "left", size: 13, weight: 600, color });
  }
}
