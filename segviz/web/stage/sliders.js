// The sliders of the lengths and of alpha. Each sends every move, and the controller's fits follow.

/** @import { Command, Controls, SetLength, Slider } from "../channel/protocol.d.ts" */
/** @import { Child } from "../vendor/preact.d.ts" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { checkbox, menu } from "../common/controls.js";
import { indexOfGreatest } from "../common/numbers.js";
import { capitalised, counted } from "../common/wording.js";
import { h } from "../vendor/preact.js";

/** @typedef {SetLength["unit"]} Unit */

const SYMBOLS = ["d₁", "d₂", "d₃", "d₄"];
const ALPHA_HELP = "A small α expects each topic to repeat a few words, so repetition counts for " +
  "more. A large α makes all passages look alike, and the lengths decide. Auto scales it to the " +
  "text. Learn fits it as the paper does, which can erase every boundary of a short text.";

/** The stop that is nearest by ratio. @param {Slider} slider */
export function nearestStop({ stops, value }) {
  return indexOfGreatest(stops.map((stop) => -Math.abs(Math.log(stop / value))));
}

export class Sliders {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** The person's choice. It only changes how the lengths are shown. @type {Unit | null} */
    this.chosenUnit = null;
    /** A pointer or a key is down on a slider. */
    this.isHeld = false;
    this.gestures = 0;
    /** The last move. @type {{name: string, value: number, command: Command, gesture: number} | null} */
    this.moved = null;
  }

  /** @param {Controls} controls @returns {Unit} */
  unit({ lengths, hasCounts }) {
    const unit = this.chosenUnit;
    if (unit && lengths[unit]) return unit;
    if (hasCounts) return "sections";
    return lengths.minutes && this.viewer.reading.mode === "read" ? "minutes" : "sentences";
  }

  /** @param {Controls} controls */
  levelMenu(controls) {
    const { link } = this.viewer;
    const counts = [1, 2, 3, 4].map((value) => ({ value, label: counted(value, "level") }));
    const shown = link.pending("SetLevelCount")?.count ?? controls.durations.length;
    return menu("Levels", counts, shown, (count) => {
      link.command({ kind: "SetLevelCount", count, unit: this.unit(controls) });
    });
  }

  /** @param {Controls} controls */
  unitMenu(controls) {
    const units = /** @type {Unit[]} */ (Object.keys(controls.lengths));
    return menu(
      "Unit",
      units.map((value) => ({ value, label: value })),
      this.unit(controls),
      (unit) => {
        this.chosenUnit = unit;
        this.viewer.draw();
      },
    );
  }

  /** @param {Controls} controls @param {number} level */
  length(controls, level) {
    const { name, label } = this.viewer.analysis.levels[level];
    const unit = this.unit(controls);
    const slider = controls.lengths[unit]?.[level];
    if (
      !slider || slider.stops.length < 2 ||
      controls.durations.length !== this.viewer.analysis.levelCount
    ) {
      return h("b", null, label);
    }
    const own = `${capitalised(name)} ${unit === "sections" ? "count" : "length"} (${
      SYMBOLS[level]
    })`;
    const value = Number(this.valueOf(own, slider).toFixed(1));
    const duration = `${SYMBOLS[level]} = ${Number(controls.durations[level].toFixed(1))}`;
    const isModel = this.viewer.reading.mode === "model";
    const shown = {
      sentences: isModel ? `${SYMBOLS[level]} = ${value}` : `${Math.round(value)} sentences`,
      sections: `${controls.hasCounts ? "exactly" : "about"} ${value}`,
      minutes: `${value} min`,
    }[unit];
    return this.slider(own, slider, (value) => ({ kind: "SetLength", level, unit, value }), {
      label,
      shown,
      spoken: `${value} ${unit}`,
      help: `The expected length of a ${name}: ${duration} sentences. Other levels give way.`,
    });
  }

  /** @param {Controls} controls */
  alpha({ alpha: slider, alphaMode }) {
    if (!slider || slider.stops.length < 2) return null;
    const name = "Word smoothing (α)";
    const value = Number(this.valueOf(name, slider).toPrecision(2));
    const modes = /** @type {const} */ (["auto", "learn", "set"]).map((mode) => ({
      value: mode,
      label: mode === "set" ? `α = ${value}` : `α ${mode}`,
    }));
    const chosen = modes.find((mode) => mode.value === alphaMode)?.label;
    const shown = !this.viewer.abilities
      ? chosen
      : menu("How α is chosen", modes, alphaMode, (mode) => {
        this.viewer.link.command({ kind: "SetAlpha", value: mode === "set" ? value : mode });
      });
    return this.slider(name, slider, (value) => ({ kind: "SetAlpha", value }), {
      label: "Smoothing",
      shown,
      spoken: String(value),
      help: `α = ${value}. ${ALPHA_HELP}`,
    });
  }

  /** @param {Controls} controls */
  paragraphSwitch(controls) {
    const { link } = this.viewer;
    return checkbox(
      "Only the model's paragraphs",
      link.pending("ShowParagraphs")?.isOn ?? controls.showsParagraphs,
      (isOn) => link.command({ kind: "ShowParagraphs", isOn }),
      "Set the text in the paragraph model's breaks, in place of its own.",
    );
  }

  /** The hand comes before the controller, whose answers lag it. */
  valueOf(/** @type {string} */ name, /** @type {Slider} */ { value }) {
    const isAhead = this.isHeld || !this.viewer.link.outbox.isApplied;
    if (!isAhead) this.moved = null;
    return this.moved?.name === name ? this.moved.value : value;
  }

  /**
   * @param {string} name @param {Slider} slider @param {(value: number) => Command} commandFor
   * @param {{label: string, shown: Child, spoken: string, help: string}} words
   */
  slider(name, slider, commandFor, { label, shown, spoken, help }) {
    const { stops } = slider;
    const move = (/** @type {number} */ value) => {
      if (!this.isHeld) this.gestures += 1;
      this.moved = { name, value, command: commandFor(value), gesture: this.gestures };
      this.send();
    };
    return h(
      "div",
      { class: "sv-slider", title: help },
      h("div", { class: "sv-slider-name" }, h("b", null, label), h("span", null, shown)),
      h("input", {
        type: "range",
        min: 0,
        max: stops.length - 1,
        value: nearestStop({ stops, value: this.valueOf(name, slider) }),
        "aria-label": name,
        "aria-valuetext": spoken,
        oninput: ({ currentTarget }) => move(stops[currentTarget.valueAsNumber]),
        onpointerdown: () => this.hold(),
        onkeydown: () => this.hold(),
        onpointerup: () => this.letGo(),
        onpointercancel: () => this.letGo(),
        onkeyup: () => this.letGo(),
        // A press on another slider takes the focus from this one, and must stay held.
        onblur: ({ relatedTarget: next }) =>
          (next instanceof Element && next.matches(".sv-slider input:active")) || this.letGo(),
      }),
    );
  }

  send() {
    if (this.moved) {
      this.viewer.link.command(this.moved.command, `drag ${this.gestures}`, this.isHeld);
    }
    this.viewer.draw();
  }

  hold() {
    if (this.isHeld) return;
    this.isHeld = true;
    this.gestures += 1;
  }

  /** The last move goes once more, to be saved. */
  letGo() {
    if (!this.isHeld) return;
    this.isHeld = false;
    if (this.moved?.gesture === this.gestures) this.send();
    else this.viewer.draw();
  }
}
