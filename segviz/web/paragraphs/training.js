// The picture of training, for the Paragraphs page and for lesson 11: one moment of a recorded run.
// Places are shares and sizes are in em, so it follows the type of whatever holds it.

/** @import { Child } from "../vendor/preact.d.ts" */
import { counted, shortened } from "../common/wording.js";
import { h } from "../vendor/preact.js";
import { signedScore, spansOf } from "./arcs.js";

// These are the records of paragraphs/recording.py, as `recording_data` sends them.
/** @typedef {{rival: number[], wanted: number, slack: number, lead: number}} Violation */
/** @typedef {{primal: number, dual: number, violations: Violation[]}} Frame */
/** @typedef {{place: number, sentences: string[], ends: number[], barred: number[]}} Example */
/** @typedef {{colors: Record<string, string>, total: number, first: number, examples: Example[], frames: Frame[]}} Run */
/**
 * @typedef {object} View
 * @property {number} step
 * @property {number} chosen The example on show.
 * @property {string} unit What the steps are called.
 * @property {(index: number) => void} [onChoose] With it, every example's shortfall is shown.
 * @property {Child} [panel] One more, between the margin and the objectives.
 */

const MOST_WORDED = 12;
const MOST_NUMBERED = 45;

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** @param {number} from @param {number} to Both are shares of the width. */
const stretch = (from, to) => ({
  left: percent(Math.min(from, to)),
  width: percent(Math.abs(to - from)),
});

/** The lessons hide the class `n` until Numbers is pressed. @param {string} text */
const figure = (text) => h("b", { class: "n" }, text);

/** @param {string} name @param {string} kind @param {Child[]} marks */
const named = (name, kind, ...marks) => [
  h("span", { class: "sv-name" }, name),
  h("div", { class: `sv-marks ${kind}` }, marks),
];

/** @param {Run} run @param {View} view */
export function trainingPicture(run, view) {
  const { step, chosen } = view;
  const example = run.examples[chosen];
  // The start dwarfs the rest, so it sets the scales only while it is on show.
  const fitted = step ? run.frames.slice(1) : [run.frames[0]];
  const { violations } = run.frames[step];
  return h(
    "div",
    { class: "sv-training", style: run.colors },
    segmentations(example, violations[chosen].rival),
    legend(example),
    h(
      "div",
      { class: "sv-panels" },
      h(
        "section",
        null,
        h("p", null, "The margin: a lead of 1 for each error"),
        margin(violations[chosen], fitted.map((frame) => frame.violations[chosen])),
        view.onChoose && shortfalls(run, view, fitted),
      ),
      view.panel,
      objectives(run.frames, view, fitted),
    ),
  );
}

/**
 * The true paragraphs over the sentences, and the worst rival's under them.
 * @param {Example} example @param {number[]} rival
 */
function segmentations({ sentences, ends, barred }, rival) {
  const count = sentences.length;
  const trueSpans = new Set(spansOf(ends).map(String));
  const arc = (/** @type {[number, number]} */ [start, end]) => {
    const height = percent(1 - Math.exp((-9 * (end - start)) / count));
    const style = { ...stretch(start / count, end / count), height };
    return h("i", { class: trueSpans.has(`${start},${end}`) ? "sv-true" : "", style });
  };
  /** @param {string} kind @param {number[]} gaps */
  const marks = (kind, gaps) =>
    gaps.map((gap) => h("i", { class: `sv-point ${kind}`, style: { left: percent(gap / count) } }));
  const cells = sentences.map((sentence, index) => {
    const words = count <= MOST_WORDED ? sentence : count <= MOST_NUMBERED ? index + 1 : "";
    const title = `Sentence ${index + 1}: ${shortened(sentence, 200)}`;
    return h("span", { title }, h("span", { dir: "auto" }, words));
  });
  return h(
    "div",
    { class: "sv-named sv-rivals" },
    named("the truth", "sv-over", spansOf(ends).map(arc)),
    named(
      "",
      "sv-cells",
      cells,
      marks("sv-barred", barred),
      marks("sv-missed", ends.filter((gap) => !rival.includes(gap))),
      marks("sv-false", rival.filter((gap) => !ends.includes(gap))),
    ),
    named("worst rival", "sv-beneath", spansOf(rival).map(arc)),
  );
}

/** @param {Example} example */
function legend({ barred }) {
  /** @param {string} kind @param {string} name */
  const key = (kind, name) => h("span", null, h("i", { class: `sv-point ${kind}` }), name);
  return h(
    "p",
    { class: "sv-errors" },
    key("sv-false", "false break"),
    key("sv-missed", "missed break"),
    barred.length > 0 && key("sv-barred", "gap barred from competing"),
  );
}

/**
 * The truth's lead beside the lead that it needs.
 * @param {Violation} violation @param {Violation[]} fitted
 */
function margin({ lead, wanted, slack }, fitted) {
  const low = Math.min(0, ...fitted.map((each) => each.lead));
  const high = Math.max(1, ...fitted.map((each) => each.wanted));
  const share = (/** @type {number} */ score) => (score - low) / (high - low);
  /** @type {[name: string, from: number, to: number, color: string, value: string][]} */
  const bars = [
    ["lead needed", 0, wanted, "error", `${wanted}`],
    ["lead won", 0, lead, "truth", signedScore(lead)],
    ["shortfall", lead, wanted, "shortfall", Math.abs(slack).toFixed(2)],
  ];
  const rows = bars.map(([name, from, to, color, value]) =>
    named(
      name,
      "sv-lead",
      h("i", { style: { ...stretch(share(from), share(to)), background: `var(--${color})` } }),
      h("i", { class: "sv-zero", style: { left: percent(share(0)) } }),
      h("span", { style: { left: percent(share(Math.max(from, to))) } }, figure(value)),
    )
  );
  return h("div", { class: "sv-named" }, rows);
}

/**
 * What every example lacks, each as a button that shows it.
 * @param {Run} run @param {View} view @param {Frame[]} fitted
 */
function shortfalls({ examples, frames, total }, { step, chosen, onChoose }, fitted) {
  const tallest = Math.max(1, ...fitted.flatMap((frame) => frame.violations.map((v) => v.slack)));
  const buttons = frames[step].violations.map(({ slack }, index) => {
    const title = `Example ${examples[index].place + 1}: ${Math.abs(slack).toFixed(2)}`;
    return h(
      "button",
      {
        title,
        "aria-label": title,
        "aria-pressed": index === chosen,
        onclick: () => onChoose?.(index),
      },
      h("i", { style: { height: percent(Math.abs(slack) / tallest) } }),
    );
  });
  const some = examples.length < total ? `${examples.length} of ` : "";
  return [
    h("p", null, `Shortfall in ${some}${counted(total, "example")}. Click to see one.`),
    h("div", { class: "sv-examples" }, buttons),
  ];
}

/**
 * The primal and the dual so far. The lowest possible cost lies in the shade between them.
 * @param {Frame[]} frames @param {View} view @param {Frame[]} fitted
 */
function objectives(frames, { step, unit }, fitted) {
  const last = frames.length - 1;
  const top = 1.25 * Math.max(...fitted.map(({ primal }) => primal)) || 1;
  const [primal, dual] = /** @type {const} */ (["primal", "dual"]).map((name) => {
    const value = frames[step][name];
    const past = frames.slice(0, step + 1);
    const points = past.map((frame, n) => [n / (last || 1), 1 - frame[name] / top]);
    const [x, y] = points[step];
    const [kind, written] = [`sv-${name}`, value.toFixed(value < 100 ? 2 : 0)];
    return {
      points,
      key: h("span", { class: kind }, `${name} `, figure(written)),
      line: h("polyline", { class: kind, points: points.join(" ") }),
      dot: h("i", { class: kind, style: { left: percent(x), top: percent(y) } }),
    };
  });
  const between = h("polygon", {
    points: [...primal.points, ...dual.points.toReversed()].join(" "),
  });
  const frame = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true };
  const curves = h("svg", frame, between, primal.line, dual.line);
  return h(
    "section",
    { class: "sv-objectives" },
    h("p", null, primal.key, dual.key),
    h("div", null, curves, primal.dot, dual.dot),
    h("p", { class: "sv-span" }, h("span", null, 0), h("span", null, unit), h("span", null, last)),
  );
}
