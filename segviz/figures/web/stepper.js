// Play, pause, step and scrub through numbered states. It looks like the ascent's player.

class Stepper {
  /**
   * `onStep()` must show `this.step`. `pace(played)` is the milliseconds for which a state stays
   * when so many have played before it.
   */
  constructor(label, onStep, pace) {
    Object.assign(this, { onStep, pace, step: 0, last: 0, timer: null });
    const control = (onclick) => button("", onclick, { className: "sv-round" });
    this.toggle = control(() => (this.timer ? this.pause() : this.play()));
    this.toggle.classList.add("sv-primary");
    this.scrubber = make("input", {
      type: "range",
      min: 0,
      "aria-label": label,
      oninput: () => this.jump(this.scrubber.valueAsNumber),
    });
    this.caption = make("p", { className: "sv-caption" });
    this.element = make(
      "div",
      { className: "sv-player" },
      this.toggle,
      this.dress(control(() => this.jump(this.step - 1)), "Previous step", "back"),
      this.dress(control(() => this.jump(this.step + 1)), "Next step", "forward"),
      this.scrubber,
      this.caption,
    );
    this.pause();
  }

  dress(control, label, icon) {
    const path = `<path d="${ICONS[icon]}"/>`;
    control.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true">${path}</svg>`;
    control.title = control.ariaLabel = label;
    return control;
  }

  get isLast() {
    return this.step === this.last;
  }

  /** Take a new run, and stand at its end. */
  load(last) {
    this.pause();
    this.step = this.last = last;
  }

  tell(place, what) {
    const { last, step } = this;
    Object.assign(this.scrubber, { max: last, value: step, ariaValueText: `${place} ${what}` });
    this.caption.replaceChildren(make("b", {}, place), ` ${what}`);
  }

  jump(step) {
    this.pause();
    this.step = clamp(step, 0, this.last);
    this.onStep();
  }

  play() {
    this.dress(this.toggle, "Pause", "pause");
    this.caption.ariaLive = "off"; // Too quick to be read out.
    const show = (step, played) => {
      this.step = step;
      this.onStep();
      if (this.isLast || !this.element.isConnected) return this.pause();
      const stay = wantsLessMotion() ? MILLISECONDS_PER_STEP : this.pace(played);
      this.timer = setTimeout(() => show(step + 1, played + 1), stay);
    };
    show(this.isLast ? 0 : this.step + 1, 0);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.caption.ariaLive = "polite";
    this.dress(this.toggle, "Play", "play");
  }
}
