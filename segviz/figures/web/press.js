// A click is lost if its element is replaced between press and release, so redraws wait for it.

const LONGEST_PRESS_MILLISECONDS = 1500;
const MILLISECONDS_TO_A_TAPS_CLICK = 80;

class Press {
  constructor(element) {
    /** Settles when the press ends. Null if there is none. */
    this.ended = null;
    const on = (type, listener) => element.addEventListener(type, listener, true);
    on("pointerdown", ({ target }) => {
      if (target.closest(".sv-stage")) return; // The chart and its handles outlast a redraw.
      this.ended ??= new Promise((resolve) => (this.resolve = resolve));
      this.endIn(LONGEST_PRESS_MILLISECONDS);
    });
    on("pointerup", () => this.endIn(MILLISECONDS_TO_A_TAPS_CLICK));
    on("pointercancel", () => this.endIn(0));
    on("click", () => this.endIn(0));
  }

  endIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.ended = null;
      this.resolve?.();
    }, milliseconds);
  }
}
