// Watching the ascent: which run is on show and at which step, and the Ascent tab.

/** @import { Endings, Run, Track } from "../channel/protocol.d.ts" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { button, chips, embedded, hint } from "../common/controls.js";
import { signed } from "../common/wording.js";
import { Player } from "../player/player.js";
import { pyramid } from "../pyramid/pyramid.js";
import { h } from "../vendor/preact.js";
import { AscentPlot } from "./plot.js";

const SECONDS_PER_STEP = 1.8;
// The first sweeps of a round change most, and the later ones may pass quickly.
const SECONDS_BY_SWEEP = [0.9, 0.7, 0.5, 0.35];

/** @typedef {"fit" | Run["start"] | "several"} Kind */
/** @type {{value: Kind, label: string}[]} */
const KINDS = [
  { value: "fit", label: "The fit" },
  { value: "cold", label: "Cold start" },
  { value: "here", label: "Run from here" },
  { value: "several", label: "Random" },
];

export class Runs {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {Endings | null} */
    this.endings = null;
    this.isAwaited = false;
    /** The boundaries slide to the step on show, from the one beside it. */
    this.glides = false;
    /** The track that the player is set to. @type {Track | undefined} */
    this.track = undefined;
    this.outline = "";
    /** @type {AscentPlot} */
    this.plot = new AscentPlot(viewer);
    /** Its last position, one past the steps, is the outline as it stands. @type {Player} */
    this.player = new Player({
      label: "Step of the ascent",
      invitation: "Watch it learn",
      onStep: (step, isNeighbour) => this.goTo(step, isNeighbour),
      seconds: (step) => this.seconds(step),
      onStart: () => viewer.analysis.isFinal && !viewer.analysis.run && this.request("cold"),
    });
  }

  /** Ask for a run, and say whether one will come. @param {Run["start"] | "several"} kind */
  request(kind, seed = 0) {
    const { viewer } = this;
    if (!viewer.home.runs.includes(kind) || !viewer.link.isOpen) return false;
    this.player.pause();
    this.isAwaited = true;
    viewer.link.ask({ kind: "Rerun", start: kind === "several" ? null : kind, seed });
    viewer.draw();
    return true;
  }

  /** @param {Run | Endings} answer */
  take(answer) {
    if (!this.isAwaited) return;
    this.isAwaited = false;
    this.show(answer.kind === "Run" ? answer : null);
    if (answer.kind === "Endings") this.endings = answer;
    else this.player.play();
  }

  /** @param {Run | null} run */
  show(run) {
    const { analysis } = this.viewer;
    analysis.run = run;
    analysis.step = this.endings = null;
    this.follow();
    this.viewer.draw();
  }

  /** Set the player to the analysis, which new boundaries or a new run bring back to its end. */
  follow() {
    const { known, panel } = this.viewer;
    if (!known) return;
    const { track, isFinal } = known;
    if (this.outline !== String(known.ends)) this.endings = null;
    this.outline = String(known.ends);
    if (track === this.track && isFinal === this.player.isLast) return;
    if (track?.ranAway && !known.run && !this.track?.ranAway) panel.chosenTab ??= "ascent";
    this.track = track;
    this.glides = false;
    const count = track?.steps.length ?? 0;
    this.player.load(count, known.step ?? count, Math.max(0, count - 1));
  }

  showFinal() {
    if (!this.viewer.analysis.isFinal) this.player.jump(this.player.last);
  }

  /** @param {number} step @param {boolean} isNeighbour */
  goTo(step, isNeighbour) {
    const { viewer } = this;
    const isFinal = step === this.player.last;
    viewer.analysis.step = isFinal ? null : step;
    this.glides = isNeighbour && !isFinal;
    if (!isFinal && viewer.panel.tab !== "word") viewer.panel.open("ascent");
    viewer.draw();
  }

  /** @param {number} step */
  seconds(step) {
    const { run } = this.viewer.analysis;
    const steps = run?.track.steps.slice(0, step + 1) ?? [];
    const sweeps = steps.length - 1 - steps.findLastIndex(({ kind }) => kind !== "gamma");
    return sweeps
      ? SECONDS_BY_SWEEP[Math.min(sweeps, SECONDS_BY_SWEEP.length) - 1]
      : SECONDS_PER_STEP;
  }

  /** Draw what Preact does not. */
  paint() {
    const { player, viewer: { analysis: { currentStep, run } } } = this;
    if (this.isAwaited) player.tell("", "Running the ascent again…");
    else if (!currentStep) {
      player.tell("Press play,", "and each word finds its colour: the level that explains it.");
    } else {
      const round = currentStep.round ? `, round ${currentStep.round}` : "";
      const place = run ? run.label : `Step ${player.step + 1} of ${player.last}`;
      const verdict = run && player.step === player.end ? ` ${run.verdict}` : "";
      player.tell(`${place}${round}.`, currentStep.summary + verdict);
    }
    this.plot.paint();
  }

  view() {
    const { endings, viewer: { analysis, home } } = this;
    const start = analysis.run?.start ?? "fit";
    const kind = endings || start === "random" ? "several" : start;
    const offered = KINDS.filter(({ value }) => value === "fit" || home.runs.includes(value));
    const choose = (
      /** @type {Kind} */ chosen,
    ) => (chosen === "fit" ? this.show(null) : this.request(chosen));
    return [
      h(
        "div",
        { class: "sv-choices" },
        chips(offered, kind, choose),
        !analysis.isFinal &&
          button("Back to the result", () => this.showFinal(), { class: "sv-chip sv-return" }),
      ),
      endings ? this.endingRows(endings) : embedded(this.plot.element),
    ];
  }

  /** Where each random start ended, with its objective against the fit's. @param {Endings} all */
  endingRows({ endings, isEdited }) {
    const { levels, sentenceCount } = this.viewer.analysis;
    const view = { from: 0, to: sentenceCount, width: 280 };
    const drawn = endings.map(({ seed, objective, ends }) => {
      const rows = ends.map((own, level) => ({
        ...levels[level],
        head: null,
        bars: own.map((end, index) => ({ start: own[index - 1] ?? 0, end })),
      }));
      const told = seed ? signed(objective - endings[0].objective) : "";
      return button(
        [h("b", null, seed || "Fit"), pyramid(rows.reverse(), view), h("small", null, told)],
        () => (seed ? this.request("random", seed) : this.show(null)),
        { title: `Objective ${objective.toFixed(1)}${seed ? ". Click to play this run." : ""}` },
      );
    });
    return h(
      "div",
      { class: "sv-starts" },
      drawn,
      isEdited && hint("The random starts ignore your edits."),
      hint("Where each start ends, and its objective against the fit's. Click one to play it."),
    );
  }
}
