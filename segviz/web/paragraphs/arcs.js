// Paragraphs as arcs over a row of sentences: what the pictures of decoding and training share.

const ROW_HEIGHT = 22;

function signed(value, decimals = 2) {
  const digits = Math.abs(value).toFixed(decimals);
  return Number(digits) ? `${value < 0 ? "−" : "+"}${digits}` : digits;
}

function spanName(start, end) {
  return end - start === 1 ? `${end}` : `${start + 1}–${end}`;
}

/** Exclusive ends as [start, end] pairs. */
function spansOf(ends) {
  return ends.map((end, i) => [ends[i - 1] ?? 0, end]);
}

/** One entry of a legend. `shape` names a rule of arcs.css. */
function legendKey(shape, color, label) {
  return make("span", { className: `sv-key sv-key-${shape}`, style: { "--color": color } }, label);
}

/** A cleared canvas as wide as its parent, that writes in the page's font and colours. */
class Sheet {
  constructor(canvas, height) {
    const { color, fontFamily, backgroundColor } = getComputedStyle(canvas.closest(".sv-viewer"));
    const width = canvas.parentElement.clientWidth;
    const muted = color.replace(/^rgb\((.*)\)$/, "rgba($1, 0.68)");
    Object.assign(this, { width, height, fontFamily, muted, ink: color, paper: backgroundColor });
    this.pen = penFor(canvas, width, height);
    this.pen.lineJoin = this.pen.lineCap = "round";
  }

  write(text, x, y, { color = this.ink, size = 12.5, weight = 400, align = "center", halo } = {}) {
    const { pen } = this;
    Object.assign(pen, { font: `${weight} ${size}px ${this.fontFamily}`, textAlign: align });
    if (halo) {
      Object.assign(pen, { strokeStyle: this.paper, lineWidth: 4 });
      pen.strokeText(text, x, y);
    }
    pen.fillStyle = color;
    pen.fillText(text, x, y);
  }

  /** Paint the path that `trace(pen)` lays out. */
  shape(trace, { fill, color, width = 1, dash = [] }) {
    const { pen } = this;
    pen.beginPath();
    trace(pen);
    if (fill) Object.assign(pen, { fillStyle: fill }).fill();
    if (!color) return;
    pen.setLineDash(dash);
    Object.assign(pen, { strokeStyle: color, lineWidth: width }).stroke();
    pen.setLineDash([]);
  }

  line(points, style) {
    this.shape((pen) => points.forEach(([x, y]) => pen.lineTo(x, y)), style);
  }

  dot(x, y, radius, style) {
    this.shape((pen) => pen.arc(x, y, radius, 0, 2 * Math.PI), style);
  }

  box(x, y, width, height, style, radius = 4) {
    this.shape((pen) => pen.roundRect(x, y, width, height, radius), style);
  }
}

/** Sentences `pitch` pixels apart from `left`, with room for arcs `above` and `below` them. */
class Row {
  constructor(sheet, { left, pitch, top, above, below }) {
    Object.assign(this, { sheet, left, pitch, top, above, below, bottom: top + ROW_HEIGHT });
  }

  x(gap) {
    return this.left + gap * this.pitch;
  }

  /** The inverse of `x`, unrounded. */
  place(x) {
    return (x - this.left) / this.pitch;
  }

  /** An arc's ellipse. Heights level off, so that the longest still fits. */
  ellipse(start, end, isBelow = false) {
    const across = ((end - start) * this.pitch) / 2;
    const room = isBelow ? this.below : this.above;
    const rise = room * (1 - Math.exp((-1.7 * across) / room));
    const y = isBelow ? this.bottom + 2 : this.top - 2;
    return { x: this.x(start) + across, y, across, rise, peak: y + (isBelow ? rise : -rise) };
  }

  arc(start, end, style, isBelow = false) {
    const { x, y, across, rise } = this.ellipse(start, end, isBelow);
    this.sheet.shape((pen) => pen.ellipse(x, y, across, rise, 0, 0, Math.PI, !isBelow), style);
  }

  boldArc(start, end, color, isBelow = false) {
    this.arc(start, end, { color, width: 2.5, fill: withOpacity(color, 0.17) }, isBelow);
  }

  /** A second segmentation, under the row. It is bold only where it parts from the first. */
  rivalArcs(spans, firstSpans, color) {
    const shared = new Set(firstSpans.map(String));
    for (const span of spans) {
      if (!shared.has(String(span))) this.boldArc(...span, color, true);
      else this.arc(...span, { color: withOpacity(color, 0.55), width: 1.2 }, true);
    }
  }

  sentence(index, fill, color) {
    const { sheet, pitch, top } = this;
    sheet.box(this.x(index) + 1, top, Math.max(pitch - 2, 1), ROW_HEIGHT, { fill });
    const size = index < 999 ? 11.5 : 10;
    if (pitch < 15) return;
    sheet.write(index + 1, this.x(index + 0.5), top + ROW_HEIGHT / 2 + 0.5, { color, size });
  }
}

/** A note that follows the pointer inside `stage`. */
class Tip {
  constructor(stage) {
    this.element = make("div", { className: "sv-tooltip sv-tip", hidden: true });
    stage.append(this.element);
    stage.addEventListener("pointerleave", () => this.hide());
  }

  show({ offsetX, offsetY }, title, text) {
    const { element } = this;
    element.replaceChildren(make("b", {}, title), make("p", { dir: "auto" }, text));
    element.hidden = false;
    const room = element.parentElement.clientWidth - element.offsetWidth;
    element.style.translate = `${clamp(offsetX + 14, 0, room)}px ${offsetY + 18}px`;
  }

  hide() {
    this.element.hidden = true;
  }
}
