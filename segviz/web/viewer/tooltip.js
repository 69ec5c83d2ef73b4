// One floating box for whatever is under the pointer. It draws apart from the viewer, and at once.

/** @import { Child } from "../vendor/preact.d.ts" */
import { make } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { render } from "../vendor/preact.js";

export class Tooltip {
  element = make("div", { className: "sv-floating sv-tooltip", role: "tooltip", hidden: true });

  /** @param {Child} content @param {number} x @param {number} y @param {number} width */
  show(content, x, y, width) {
    const { element } = this;
    render(content, element);
    element.hidden = false;
    element.style.width = `${Math.min(width, innerWidth - 8)}px`;
    const isLow = y + element.offsetHeight > innerHeight;
    element.style.left = `${clamp(x, 4, innerWidth - element.offsetWidth - 4)}px`;
    element.style.top = `${isLow ? y - element.offsetHeight - 36 : y}px`;
  }

  hide() {
    this.element.hidden = true;
  }
}
