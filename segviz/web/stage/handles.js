// Dragging a boundary in the pyramid, by mouse or finger.

/** @import { Viewer } from "../viewer/viewer.js" */
import { clamp } from "../common/numbers.js";
import { shortened } from "../common/wording.js";
import { offset, visible } from "../pyramid/pyramid.js";
import { h } from "../vendor/preact.js";

const PIXELS_BEFORE_DRAGGING = 3;
const SHOWN_CHARACTERS = 150;

export class Handles {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.widest = matchMedia("(pointer: coarse)").matches ? 26 : 12;
    /** @type {{gap: number, level: number, to: number, x: number, hasMoved: boolean} | null} */
    this.drag = null;
  }

  /** @param {number} level */
  grips(level) {
    const { analysis, abilities, editor, stage: { zoom: { view }, sliders } } = this.viewer;
    if (!abilities || !analysis.isFinal || sliders.isHeld) return null;
    const segments = visible(view, analysis.rows()[level]);
    return segments.slice(1).map(({ start: gap, end }, index) => {
      const room = Math.min(gap - segments[index].start, end - gap) / (view.to - view.from);
      return h("i", {
        key: `grip ${gap}`,
        class: `sv-handle${gap === editor.choice?.gap ? " sv-selected" : ""}`,
        style: {
          left: offset(view, gap),
          width: `${clamp(0.6 * room * view.width, 4, this.widest)}px`,
        },
        "data-boundary": gap,
        "data-level": level,
        onpointerdown: (event) => {
          if (event.button) return;
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
          this.drag = { gap, level, to: gap, x: event.clientX, hasMoved: false };
        },
        onpointermove: (event) => this.follow(event),
        onpointerup: () => this.end(true),
        onpointercancel: () => this.end(false),
        // Or the browser takes a quick drag for a fling, and swallows the next tap.
        ontouchstart: (event) => event.preventDefault(),
      });
    });
  }

  /** @param {PointerEvent} event */
  follow({ clientX }) {
    const { drag, viewer } = this;
    if (!drag || (!drag.hasMoved && Math.abs(clientX - drag.x) < PIXELS_BEFORE_DRAGGING)) return;
    const { from, to, width } = viewer.stage.zoom.view;
    const [before, after] = viewer.analysis.neighbours(drag.gap);
    const place = drag.gap + ((clientX - drag.x) / width) * (to - from);
    drag.to = clamp(Math.round(place), before + 1, after - 1);
    drag.hasMoved = true;
    viewer.draw();
  }

  /** @param {boolean} isKept */
  end(isKept) {
    const { drag, viewer: { editor, text } } = this;
    this.drag = null;
    this.viewer.draw();
    if (!drag || !isKept) return;
    text.reader.element.focus({ preventScroll: true });
    editor.chooseGap(drag.gap, drag.level);
    editor.move(drag.to);
  }

  /** Where the boundary would go, with the sentence on each side. */
  view() {
    const { drag, viewer: { analysis, stage } } = this;
    if (!drag?.hasMoved) return null;
    const side = (/** @type {number} */ index, /** @type {boolean} */ keepsEnd) =>
      h("p", { dir: "auto" }, shortened(analysis.sentence(index), SHOWN_CHARACTERS, keepsEnd));
    return h(
      "div",
      { class: "sv-drag", style: { "--at": offset(stage.zoom.view, drag.to) } },
      h("i", null),
      h(
        "div",
        { class: "sv-floating sv-drag-text" },
        side(drag.to - 1, true),
        h("b", null, analysis.placeName(drag.to)),
        side(drag.to, false),
      ),
    );
  }
}
