// Plays a run of training on the Paragraphs page. State n is the weights after n passes.

/** @import { Run, Violation } from "./training.js" */
import { make } from "../common/dom.js";
import { counted } from "../common/wording.js";
import { Player } from "../player/player.js";
import { render } from "../vendor/preact.js";
import { trainingPicture } from "./training.js";

/** @typedef {{run: Run, isLive: boolean}} TrainingData */

/** @param {Violation} violation @param {number} passes */
export function violationCaption({ wanted, lead }, passes) {
  if (!wanted) return "Here the true paragraphs lead all others by a full margin.";
  const rival = `The most violating paragraphs get ${counted(wanted, "break")} wrong`;
  if (!passes) return `${rival}, yet tie with the truth: every weight is 0.`;
  const by = Math.abs(lead).toFixed(2);
  if (!Number(by)) return `${rival}, yet tie with the truth.`;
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
    this.player = new Player({
      label: "Pass of the training",
      onStep: () => this.draw(),
      seconds: (_, played) => Math.max(1.5 * 0.8 ** played, 0.3),
    });
    this.stage = make("div");
    this.element = make("div", { className: "sv-root sv-arcs" }, this.player.element, this.stage);
  }

  /** @param {TrainingData} data */
  show({ run, isLive }) {
    const identity = JSON.stringify(run.frames.map(({ primal }) => primal));
    if (identity !== this.identity) {
      if (!(this.chosen < run.examples.length) || !isLive) this.chosen = run.first;
      Object.assign(this, { run, identity, isLive });
      this.player.load(run.frames.length - 1);
    }
    this.element.classList.toggle("sv-live", isLive);
    this.draw();
  }

  /** @param {number} index */
  choose(index) {
    this.chosen = index;
    this.draw();
  }

  draw() {
    const { run, chosen, player: { step, last } } = this;
    const onChoose = (/** @type {number} */ index) => this.choose(index);
    render(trainingPicture(run, { step, chosen, unit: "passes", onChoose }), this.stage);
    const place = this.isLive ? `Pass ${step}.` : `Pass ${step} of ${last}.`;
    const caption = violationCaption(run.frames[step].violations[chosen], step);
    this.player.tell(step ? place : "Before training.", caption);
  }
}
