// Replaying the ascent: play, pause, step and scrub.

const MILLISECONDS_PER_STEP = 1400;
// The first sweeps of a round change most, and the later ones may pass quickly.
const MILLISECONDS_BY_SWEEP = [900, 700, 500, 350];
const ICONS = {
  play: "M5 3l9 5-9 5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
};

class Player {
  /**
   * `onStep(step, glides)` must show that step, call `draw`, and settle when it is on screen.
   * `onColdStart()` says whether it has asked for a run, which it will then `play`.
   */
  constructor(onStep, onColdStart) {
    Object.assign(this, { onStep, onColdStart });
    this.toggle = this.control("Play", "play", () => (this.playing ? this.pause() : this.start()));
    this.toggle.classList.add("sv-primary");
    this.scrubber = make("input", {
      type: "range",
      min: 0,
      "aria-label": "Step of the ascent",
      oninput: () => this.jump(this.scrubber.valueAsNumber),
    });
    this.caption = make("p", { className: "sv-caption", "aria-live": "polite" });
    this.back = button("Back to the result", () => this.jump(this.analysis.lastStep), {
      className: "sv-action sv-return",
    });
    this.element = make(
      "div",
      { className: "sv-player" },
      this.toggle,
      this.control("Previous step", "back", () => this.jump(this.analysis.step - 1)),
      this.control("Next step", "forward", () => this.jump(this.analysis.step + 1)),
      this.scrubber,
      this.caption,
      this.back,
    );
  }

  control(label, icon, onclick) {
    return this.dress(button("", onclick, { className: "sv-round" }), label, icon);
  }

  dress(control, label, icon) {
    control.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${
      ICONS[icon]
    }"/></svg>`;
    control.title = control.ariaLabel = label;
    return control;
  }

  draw(analysis) {
    this.analysis = analysis;
    const { step, lastStep } = analysis;
    this.element.hidden = lastStep === 0;
    this.back.hidden = analysis.isFinal;
    if (lastStep === 0) return;
    const { run, steps } = analysis;
    const { round, summary } = steps[step];
    const inRound = round ? `, round ${round}` : "";
    const place = run && step < lastStep
      ? `${run.label}${inRound}.`
      : run
      ? ""
      : `Step ${step + 1} of ${lastStep + 1}${inRound}.`;
    const told = step === this.end && run ? `${summary} ${run.verdict}` : summary;
    Object.assign(this.scrubber, { max: lastStep, value: step, ariaValueText: `${place} ${told}` });
    this.caption.replaceChildren(make("b", {}, place), ` ${told}`);
  }

  /** Where playing stops: another run stays on its own ending, to be compared. */
  get end() {
    return this.analysis.lastStep - (this.analysis.run ? 1 : 0);
  }

  jump(step) {
    this.pause();
    const to = clamp(step, 0, this.analysis.lastStep);
    this.onStep(to, Math.abs(to - this.analysis.step) === 1 && !this.scrubber.matches(":focus"));
  }

  start() {
    const { isFinal, run } = this.analysis;
    if (run || !isFinal || !this.onColdStart()) this.play();
  }

  /** Show that a run has been asked for. */
  wait() {
    this.pause();
    this.caption.replaceChildren("Running the ascent again…");
  }

  async play() {
    const turn = (this.playing = Symbol());
    this.dress(this.toggle, "Pause", "pause");
    this.caption.ariaLive = "off"; // Too quick to be read out.
    let step = this.analysis.step >= this.end ? 0 : this.analysis.step + 1;
    for (let sweep = 0; this.playing === turn; step++) {
      await this.onStep(step, step > 0);
      if (step >= this.end) break;
      const isSweep = this.analysis.run && this.analysis.steps[step].kind === "gamma";
      sweep = isSweep ? sweep + 1 : 0;
      const pace = MILLISECONDS_BY_SWEEP[Math.min(sweep, MILLISECONDS_BY_SWEEP.length) - 1];
      const pause = isSweep && !wantsLessMotion() ? pace : MILLISECONDS_PER_STEP;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    if (this.playing === turn) this.pause();
  }

  pause() {
    this.playing = null;
    this.caption.ariaLive = "polite";
    this.dress(this.toggle, "Play", "play");
  }
}
