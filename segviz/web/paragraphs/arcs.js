// Paragraphs as arcs over a row of sentences: on a canvas, for the picture of decoding.

import { make, penFor, themeOf, withOpacity } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { signed } from "../common/wording.js";

/** @typedef {[start: number, end: number]} Span */
/** @typedef {Record<"best" | "rival" | "candidate" | "good" | "bad" | "neutral", string>} Colors */
/** @typedef {{fill?: string, color?: string, width?: number}} Style */
/** @typedef {{color?: string, size?: number, weight?: number, align?: string, halo?: boolean}} Type */

export const ROW_HEIGHT = 22;

/**
 * A score that rounds to zero gets no sign.
 * @param {number} value
 */
export function signedScore(value, decimals = 2) {
  const digits = Math.abs(value).toFixed(decimals);
  return Number(digits) ? signed(value, decimals) : digits;
}

/** @param {number} start @param {number} end */
export function spanName(start, end) {
  return end - start === 1 ? `${end}` : `${start + 1}–${end}`;
}

/**
 * Exclusive ends as [start, end] pairs.
 * @param {number[]} ends @returns {Span[]}
 */
export function spansOf(ends) {
  return ends.map((end, i) => [ends[i - 1] ?? 0, end]);
}

/**
 * One entry of a legend. `shape` names a rule of arcs.css.
 * @param {string} shape @param {string} color @param {string} label
 */
export function legendKey(shape, color, label) {
  return make("span", { className: `sv-key sv-key-${shape}`, style: { "--color": color } }, label);
}

/** A cleared canvas as wide as its parent, that writes in the page's font and colours. */
export class Painter {
  /** @param {HTMLCanvasElement} canvas @param {number} height */
  constructor(canvas, height) {
    const theme = themeOf(canvas.closest(".sv-root") ?? canvas);
    this.font = theme.font;
    this.ink = theme.text;
    this.muted = theme.muted;
    this.paper = theme.background;
    this.width = canvas.parentElement?.clientWidth ?? 0;
    this.pen = penFor(canvas, this.width, height);
    this.pen.lineJoin = this.pen.lineCap = "round";
  }

  /** @param {string | number} text @param {number} x @param {number} y @param {Type} type */
  write(text, x, y, type) {
    const { color = this.ink, size = 12.5, weight = 400, align = "center", halo } = type;
    const { pen } = this;
    Object.assign(pen, { font: `${weight} ${size}px ${this.font}`, textAlign: align });
    if (halo) {
      Object.assign(pen, { strokeStyle: this.paper, lineWidth: 4 });
      pen.strokeText(String(text), x, y);
    }
    pen.fillStyle = color;
    pen.fillText(String(text), x, y);
  }

  /**
   * Paint the path that `trace(pen)` lays out.
   * @param {(pen: CanvasRenderingContext2D) => void} trace @param {Style} style
   */
  shape(trace, { fill, color, width = 1 }) {
    const { pen } = this;
    pen.beginPath();
    trace(pen);
    if (fill) Object.assign(pen, { fillStyle: fill }).fill();
    if (!color) return;
    Object.assign(pen, { strokeStyle: color, lineWidth: width }).stroke();
  }

  /** @param {number} x @param {number} y @param {number} radius @param {Style} style */
  dot(x, y, radius, style) {
    this.shape((pen) => pen.arc(x, y, radius, 0, 2 * Math.PI), style);
  }

  /**
   * @param {number} x @param {number} y @param {number} width @param {number} height
   * @param {Style} style
   */
  box(x, y, width, height, style, radius = 4) {
    this.shape((pen) => pen.roundRect(x, y, width, height, radius), style);
  }
}

/** Sentences `pitch` pixels apart from `left`, with room for arcs `above` and `below` them. */
export class Row {
  /**
   * @param {Painter} painter
   * @param {{left: number, pitch: number, top: number, above: number, below: number}} layout
   */
  constructor(painter, { left, pitch, top, above, below }) {
    this.painter = painter;
    this.left = left;
    this.pitch = pitch;
    this.top = top;
    this.above = above;
    this.below = below;
    this.bottom = top + ROW_HEIGHT;
  }

  /** @param {number} gap */
  x(gap) {
    return this.left + gap * this.pitch;
  }

  /**
   * The inverse of `x`, unrounded.
   * @param {number} x
   */
  place(x) {
    return (x - this.left) / this.pitch;
  }

  /**
   * An arc's ellipse. Heights level off, so that the longest still fits.
   * @param {number} start @param {number} end
   */
  ellipse(start, end, isBelow = false) {
    const across = ((end - start) * this.pitch) / 2;
    const room = isBelow ? this.below : this.above;
    const rise = room * (1 - Math.exp((-1.7 * across) / room));
    const y = isBelow ? this.bottom + 2 : this.top - 2;
    return { x: this.x(start) + across, y, across, rise, peak: y + (isBelow ? rise : -rise) };
  }

  /** @param {number} start @param {number} end @param {Style} style */
  arc(start, end, style, isBelow = false) {
    const { x, y, across, rise } = this.ellipse(start, end, isBelow);
    this.painter.shape((pen) => pen.ellipse(x, y, across, rise, 0, 0, Math.PI, !isBelow), style);
  }

  /** @param {number} start @param {number} end @param {string} color */
  boldArc(start, end, color, isBelow = false) {
    this.arc(start, end, { color, width: 2.5, fill: withOpacity(color, 0.17) }, isBelow);
  }

  /**
   * A second segmentation, under the row. It is bold only where it parts from the first.
   * @param {Span[]} spans @param {Span[]} firstSpans @param {string} color
   */
  rivalArcs(spans, firstSpans, color) {
    const shared = new Set(firstSpans.map(String));
    for (const span of spans) {
      if (!shared.has(String(span))) this.boldArc(...span, color, true);
      else this.arc(...span, { color: withOpacity(color, 0.55), width: 1.2 }, true);
    }
  }

  /** @param {number} index @param {string} fill @param {string} color */
  sentence(index, fill, color) {
    const { painter, pitch, top } = this;
    painter.box(this.x(index) + 1, top, Math.max(pitch - 2, 1), ROW_HEIGHT, { fill });
    const size = index < 999 ? 11.5 : 10;
    if (pitch < 15) return;
    painter.write(index + 1, this.x(index + 0.5), top + ROW_HEIGHT / 2 + 0.5, { color, size });
  }
}

/** A note that follows the pointer inside `stage`. */
export class Tip {
  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.stage = stage;
    this.element = make("div", { className: "sv-floating sv-tip", hidden: true });
    stage.append(this.element);
    stage.addEventListener("pointerleave", () => this.hide());
  }

  /** @param {MouseEvent} event @param {string} title @param {string} text */
  show({ offsetX, offsetY }, title, text) {
    const { element } = this;
    element.replaceChildren(make("b", {}, title), make("p", { dir: "auto" }, text));
    element.hidden = false;
    const room = this.stage.clientWidth - element.offsetWidth;
    element.style.translate = `${clamp(offsetX + 14, 0, room)}px ${offsetY + 18}px`;
  }

  hide() {
    this.element.hidden = true;
  }
}
