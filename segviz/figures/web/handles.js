// Dragging a boundary in the pyramid, by mouse or finger. The handles lie over the chart.

const WIDEST_HANDLE = matchMedia("(pointer: coarse)").matches ? 26 : 12;
const PIXELS_BEFORE_DRAGGING = 3;
const SHOWN_CHARACTERS = 150;

class Handles {
  constructor(editor) {
    this.editor = editor;
    this.grips = make("div");
    this.line = make("i", { className: "sv-drag-line", hidden: true });
    this.sentences = make("div", { className: "sv-drag-text", hidden: true });
    // The layer holds the pointer, so a redraw during a drag does not end it.
    this.element = make(
      "div",
      {
        className: "sv-handles",
        "aria-hidden": true, // The text offers the same by keyboard.
        onpointerdown: (event) => this.begin(event),
        onpointermove: (event) => this.follow(event),
        onpointerup: () => this.end(true),
        onpointercancel: () => this.end(false),
      },
      this.grips,
      this.line,
      this.sentences,
    );
    // Or the browser takes a quick drag for a fling, and swallows the next tap.
    this.element.addEventListener("touchstart", (event) => event.preventDefault(), {
      passive: false,
    });
  }

  get pyramid() {
    return this.editor.viewer.pyramid;
  }

  draw() {
    const { pyramid, editor } = this;
    const bands = editor.analysis.isFinal ? pyramid.bands : [];
    const grips = bands.flatMap(({ level, top, height }) => {
      const segments = pyramid.visible(editor.analysis.rows()[level]);
      return segments.slice(1).map((segment, index) => {
        const room = pyramid.scale *
          Math.min(...[segments[index], segment].map((s) => s.end - s.start));
        const width = clamp(room * 0.6, 4, WIDEST_HANDLE);
        const left = pyramid.pixel(segment.start) - width / 2;
        const className = segment.start === editor.gap ? "sv-handle sv-selected" : "sv-handle";
        const grip = make("i", { className, "data-boundary": segment.start, "data-level": level });
        grip.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
        return grip;
      });
    });
    this.grips.replaceChildren(...grips);
  }

  begin(event) {
    const { boundary, level } = event.target.dataset;
    if (!boundary || event.button) return;
    event.preventDefault();
    this.element.setPointerCapture(event.pointerId);
    const gap = Number(boundary);
    this.drag = { gap, to: gap, level: Number(level), x: event.clientX, hasMoved: false };
  }

  follow({ clientX }) {
    const { drag, pyramid } = this;
    if (!drag || (!drag.hasMoved && Math.abs(clientX - drag.x) < PIXELS_BEFORE_DRAGGING)) return;
    const { analysis } = this.editor;
    const [before, after] = analysis.around(drag.gap);
    drag.to = clamp(
      Math.round(drag.gap + (clientX - drag.x) / pyramid.scale),
      before + 1,
      after - 1,
    );
    drag.hasMoved = true;
    const { times } = analysis.source;
    const [x, top] = [pyramid.pixel(drag.to), pyramid.bands[0].top];
    const bottom = pyramid.bands.at(-1).top + pyramid.bands.at(-1).height;
    const side = (index, keepsEnd) =>
      make("p", { dir: "auto" }, shortened(analysis.sentence(index), SHOWN_CHARACTERS, keepsEnd));
    this.sentences.replaceChildren(
      side(drag.to - 1, true),
      make("b", {}, times ? clock(times[drag.to]) : `Sentence ${drag.to + 1}`),
      side(drag.to, false),
    );
    this.line.hidden = this.sentences.hidden = false;
    this.line.style.cssText = `left:${x - 1}px;top:${top - 6}px;height:${bottom - top + 14}px`;
    const width = this.sentences.offsetWidth;
    const left = clamp(x - width / 2, 0, this.element.clientWidth - width);
    this.sentences.style.cssText = `left:${left}px;top:${bottom + 8}px`;
  }

  end(isKept) {
    const { drag, editor } = this;
    this.drag = null;
    this.line.hidden = this.sentences.hidden = true;
    if (!drag || !isKept) return;
    editor.viewer.reader.element.focus({ preventScroll: true });
    if (drag.to === drag.gap) editor.chooseGap(drag.gap, drag.level);
    else editor.perform({ kind: "move", gap: drag.gap, to: drag.to }, drag.to);
  }
}
