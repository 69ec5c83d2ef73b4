// Play, pause, step and scrub through numbered states. Every page plays with this.

import { make, wantsLessMotion } from "../common/dom.js";
import { clamp } from "../common/numbers.js";

/**
 * @typedef {object} Options
 * @property {string} label Names the scrubber.
 * @property {(step: number, isNeighbour: boolean) => void} onStep Must show that state.
 * @property {(step: number, played: number) => number} seconds How long a state stays.
 * @property {string} [invitation] Words on the Play button.
 * @property {() => boolean} [onStart] May take over a press of Play, by returning true.
 */

const CALM_SECONDS = 1.5;
const ICONS = {
  Play: "M5 3l9 5-9 5z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  "Previous step": "M3 3h2v10H3zM13 3v10L6 8z",
  "Next step": "M11 3h2v10h-2zM3 3v10l7-5z",
};

/** @param {HTMLButtonElement} control @param {keyof typeof ICONS} name */
function dressed(control, name, words = "") {
  control.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${
    ICONS[name]
  }"/></svg>`;
  control.append(words);
  control.title = control.ariaLabel = words || name;
  return control;
}

export class Player {
  /** @param {Options} options */
  constructor(options) {
    this.options = options;
    this.step = 0;
    this.last = 0;
    /** Where playing stops. */
    this.end = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
    const control = (/** @type {() => void} */ onclick) =>
      make("button", { type: "button", className: "sv-round", onclick });
    this.toggle = control(
      () => (this.isPlaying ? this.pause() : options.onStart?.() || this.play()),
    );
    this.toggle.classList.add(options.invitation ? "sv-inviting" : "sv-primary");
    /** @type {HTMLInputElement} */
    this.scrubber = make("input", {
      type: "range",
      min: 0,
      "aria-label": options.label,
      oninput: () => this.jump(this.scrubber.valueAsNumber, false),
    });
    this.caption = make("p", { className: "sv-caption" });
    this.element = make(
      "div",
      { className: "sv-player" },
      this.toggle,
      dressed(control(() => this.jump(this.step - 1, true)), "Previous step"),
      dressed(control(() => this.jump(this.step + 1, true)), "Next step"),
      this.scrubber,
      this.caption,
    );
    this.pause();
  }

  get isPlaying() {
    return this.timer !== undefined;
  }

  get isLast() {
    return this.step === this.last;
  }

  /**
   * Take a new run, paused, without calling `onStep`.
   * @param {number} last
   */
  load(last, step = last, end = last) {
    this.pause();
    Object.assign(this, { last, step, end });
    Object.assign(this.scrubber, { max: last, value: step });
  }

  /** @param {string} place @param {string} what */
  tell(place, what) {
    const told = `${place} ${what}`;
    if (this.scrubber.ariaValueText === told) return;
    this.scrubber.ariaValueText = told;
    this.caption.replaceChildren(make("b", {}, place), ` ${what}`);
  }

  /** @param {number} step */
  jump(step, isNeighbour = false) {
    this.pause();
    this.show(clamp(step, 0, this.last), isNeighbour);
  }

  /** @param {number} step @param {boolean} isNeighbour */
  show(step, isNeighbour) {
    this.scrubber.valueAsNumber = this.step = step;
    this.options.onStep(step, isNeighbour);
  }

  play() {
    dressed(this.toggle, "Pause", this.options.invitation && "Pause");
    this.caption.ariaLive = "off"; // Too quick to be read out.
    const advance = (/** @type {number} */ step, /** @type {number} */ played) => {
      this.show(step, step > 0);
      if (step >= this.end || !this.element.isConnected) return this.pause();
      const seconds = Math.max(
        this.options.seconds(step, played),
        wantsLessMotion() ? CALM_SECONDS : 0,
      );
      this.timer = setTimeout(() => advance(step + 1, played + 1), 1000 * seconds);
    };
    advance(this.step >= this.end ? 0 : this.step + 1, 0);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.caption.ariaLive === "polite") return;
    this.caption.ariaLive = "polite";
    dressed(this.toggle, "Play", this.options.invitation);
  }
}
