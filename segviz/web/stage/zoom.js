// Which part of the text the stage shows: drag across it to zoom in, and double-click to zoom out.

/** @import { View } from "../pyramid/pyramid.js" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { closest } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { offset } from "../pyramid/pyramid.js";
import { h } from "../vendor/preact.js";

const FEWEST_SENTENCES = 3;
const PIXELS_BEFORE_SELECTING = 8;

/**
 * A range of that middle and length, as far as a text of `count` sentences allows. Null is all.
 * @param {number} middle @param {number} length @param {number} count
 * @returns {[number, number] | null}
 */
export function rangeAround(middle, length, count) {
  length = Math.max(length, FEWEST_SENTENCES);
  if (length >= count) return null;
  const from = clamp(middle - length / 2, 0, count - length);
  return [from, from + length];
}

export class Zoom {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {[number, number] | null} */
    this.range = null;
    /** The element that spans the tracks, and their width. @type {Element | null} */
    this.ruler = null;
    this.width = 800;
    /** @type {{x: number, from: number, to: number | null} | null} */
    this.drag = null;
    this.sizes = new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width || this.width;
      viewer.draw();
    });
  }

  /** @returns {View} */
  get view() {
    const [from, to] = this.range ?? [0, this.viewer.analysis.sentenceCount];
    return { from, to, width: this.width };
  }

  /** @param {Element | null} ruler */
  measure(ruler) {
    if (!ruler || ruler === this.ruler) return;
    this.sizes.disconnect();
    this.sizes.observe(this.ruler = ruler);
  }

  /** The place in the text that is under the pointer. @param {{clientX: number}} event */
  placeAt({ clientX }) {
    const { from, to, width } = this.view;
    const left = this.ruler?.getBoundingClientRect().left ?? 0;
    return from + clamp((clientX - left) / width, 0, 1) * (to - from);
  }

  /** @param {number} middle @param {number} length */
  show(middle, length) {
    this.range = rangeAround(middle, length, this.viewer.analysis.sentenceCount);
    this.viewer.draw();
  }

  /** A correction may have shortened the text. */
  keepWithinText() {
    const { from, to } = this.view;
    this.show((from + to) / 2, to - from);
  }

  /** Zoom on the place being read. @param {number} factor */
  scale(factor) {
    const { from, to } = this.view;
    this.show(this.viewer.text.reader.inView()[0], (to - from) * factor);
  }

  listeners() {
    const isOnPicture = (/** @type {Event} */ event) =>
      closest(event, ".sv-track, canvas") && !closest(event, ".sv-handle");
    return {
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        // On a touch screen a drag should scroll the page.
        if (event.button || event.pointerType === "touch" || !isOnPicture(event)) return;
        this.drag = { x: event.clientX, from: this.placeAt(event), to: null };
      },
      onpointermove: (/** @type {PointerEvent & {currentTarget: Element}} */ event) => {
        const { drag } = this;
        if (!drag || !event.buttons) return;
        if (drag.to === null && Math.abs(event.clientX - drag.x) < PIXELS_BEFORE_SELECTING) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        drag.to = this.placeAt(event);
        this.viewer.draw();
      },
      onpointerup: () => {
        const { from = 0, to = null } = this.drag ?? {};
        this.drag = null;
        if (to !== null) this.show((from + to) / 2, Math.abs(to - from));
      },
      ondblclick: (/** @type {MouseEvent} */ event) => isOnPicture(event) && this.show(0, Infinity),
      onwheel: (/** @type {WheelEvent} */ event) => {
        if (!this.range || !isOnPicture(event)) return;
        event.preventDefault();
        const { from, to, width } = this.view;
        this.show(
          (from + to) / 2 + ((event.deltaX + event.deltaY) / width) * (to - from),
          to - from,
        );
      },
    };
  }

  selection() {
    const { drag, view } = this;
    if (!drag || drag.to === null) return null;
    const [from, to] = [Math.min(drag.from, drag.to), Math.max(drag.from, drag.to)];
    const style = { left: offset(view, from), width: offset(view, view.from + to - from) };
    return h("div", { class: "sv-selection" }, h("i", { style }));
  }
}
