// A run of training. State n is the weights after n passes, seen through one example.

/** @import { Colors, Row } from "./arcs.js" */
import { make } from "../common/dom.js";
import { counted, shortened } from "../common/wording.js";
import { Player } from "../player/player.js";
import { legendKey, Tip } from "./arcs.js";
import { paintDuality, paintMargin, paintSegmentations } from "./violation_plots.js";

// These are the records of paragraphs/recording.py, as `recording_data` sends them.
/** @typedef {{rival: number[], wanted: number, slack: number, lead: number}} Violation */
/** @typedef {{primal: number, dual: number, violations: Violation[]}} Frame */
/** @typedef {{place: number, sentences: string[], ends: number[], barred: number[]}} Example */
/** @typedef {{colors: Colors, total: number, first: number, examples: Example[], frames: Frame[]}} Run */
/** @typedef {{run: Run, isLive: boolean}} TrainingData */

/** @param {Violation} violation @param {number} passes */
export function violationCaption({ wanted, lead }, passes) {
  if (!wanted) return "Here the true paragraphs lead all others by a full margin.";
  const rival = `The most violating paragraphs get ${counted(wanted, "break")} wrong`;
  if (!passes) return `${rival}, yet tie with the truth: every weight is 0.`;
  const by = Math.abs(lead).toFixed(2);
  return lead < 0
    ? `${rival}, yet beat the truth by ${by}.`
    : `${rival}. The truth leads by ${by}, and should by ${wanted}.`;
}

export class Violations {
  /** @param {TrainingData} data */
  constructor({ run, isLive }) {
    this.run = run;
    this.isLive = isLive;
    this.chosen = run.first;
    /** Tells one run from another, and from itself a pass later. */
    this.identity = "";
    /** @type {Row | null} */
    this.row = null;
    this.player = new Player({
      label: "Pass of the training",
      onStep: () => this.draw(),
      seconds: (_, played) => Math.max(1.5 * 0.8 ** played, 0.3),
    });
    this.canvases = ["The two segmentations", "The margin", "The primal and the dual"].map((name) =>
      make("canvas", { role: "img", "aria-label": name })
    );
    const [arcs, margin, duality] = this.canvases;
    arcs.onpointermove = (event) => this.hover(event);
    const stage = make("div", { className: "sv-stage" }, arcs);
    this.tip = new Tip(stage);
    this.legend = make("div", { className: "sv-keys" });
    this.examples = make("div", { className: "sv-examples" });
    this.which = make("p", { className: "sv-which" });
    /** @param {string} title @param {string} note @param {HTMLElement[]} parts */
    const titled = (title, note, ...parts) =>
      make(
        "section",
        {},
        make("h4", {}, title, make("small", {}, note)),
        make("div", { className: "sv-stage" }, ...parts),
      );
    this.element = make(
      "div",
      { className: "sv-root sv-arcs" },
      this.player.element,
      stage,
      this.legend,
      make(
        "div",
        { className: "sv-plots" },
        titled(
          "The margin",
          "the truth should lead by 1 per wrong break",
          margin,
          this.which,
          this.examples,
        ),
        titled("The duality gap", "the lowest possible cost lies between the lines", duality),
      ),
    );
    new ResizeObserver(() => this.draw()).observe(stage);
  }

  /** @param {TrainingData} data */
  show({ run, isLive }) {
    const identity = JSON.stringify(run.frames.map(({ primal }) => primal));
    if (identity !== this.identity) {
      if (!(this.chosen < run.examples.length) || !isLive) this.chosen = run.first;
      Object.assign(this, { run, identity, isLive });
      this.player.load(run.frames.length - 1);
      this.examples.replaceChildren(...run.examples.map(({ place }, index) => {
        const name = `Example ${place + 1}`;
        return make("button", {
          title: name,
          "aria-label": name,
          onclick: () => this.choose(index),
        });
      }));
    }
    this.element.classList.toggle("sv-live", isLive);
    const { best, rival, bad, neutral } = run.colors;
    this.legend.replaceChildren(
      legendKey("arc", best, "The true paragraphs"),
      legendKey("under", rival, "The most violating"),
      legendKey("dot", bad, "False break"),
      legendKey("ring", bad, "Missed break"),
      legendKey("link", neutral, "Gap barred from competing"),
    );
    this.draw();
  }

  /** @param {number} index */
  choose(index) {
    this.chosen = index;
    this.draw();
  }

  draw() {
    if (!this.element.clientWidth) return;
    const { run, chosen, player: { step, last } } = this;
    const [arcs, margin, duality] = this.canvases;
    const [example, violation] = [run.examples[chosen], run.frames[step].violations[chosen]];
    this.row = paintSegmentations(arcs, example, violation, run.colors);
    paintMargin(margin, run, step, chosen);
    paintDuality(duality, run, step);
    [...this.examples.children].forEach((
      each,
      index,
    ) => (each.ariaPressed = `${index === chosen}`));
    const some = run.examples.length < run.total ? `${run.examples.length} of ` : "";
    const all = counted(run.total, "example");
    this.which.textContent = `Shortfall in ${some}${all}. Click to see one.`;
    const place = this.isLive ? `Pass ${step}.` : `Pass ${step} of ${last}.`;
    this.player.tell(step ? place : "Before training.", violationCaption(violation, step));
  }

  /** @param {PointerEvent} event */
  hover(event) {
    if (!this.row) return;
    const index = Math.floor(this.row.place(event.offsetX));
    const sentence = this.run.examples[this.chosen].sentences[index];
    if (sentence) this.tip.show(event, `Sentence ${index + 1}`, shortened(sentence, 200));
    else this.tip.hide();
  }
}
