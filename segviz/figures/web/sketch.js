// The pyramid's bars on a canvas over the chart, for changes that cannot wait for Plotly to redraw.

const GLIDE_MILLISECONDS = 900;

/** Pair two lists of boundaries in order. Where one is longer, its extra ones split off or merge. */
function pairedCuts(from, to) {
  if (from.length === to.length) return from.map((gap, i) => [gap, to[i]]);
  const nearest = (cuts, gap) => {
    const after = firstIndex(cuts.length, (i) => cuts[i] >= gap);
    const [low, high] = [cuts[after - 1] ?? 0, cuts[after] ?? Infinity];
    return gap - low < high - gap ? low : high;
  };
  const arriving = to.map((gap) => [nearest(from, gap), gap]);
  const taken = new Set(arriving.map(([gap]) => gap));
  return [
    ...arriving,
    ...from.filter((gap) => !taken.has(gap)).map((gap) => [gap, nearest(to, gap)]),
  ];
}

class Sketch {
  constructor(pyramid) {
    this.pyramid = pyramid;
    this.element = make("canvas", { className: "sv-sketch", hidden: true });
  }

  clear() {
    this.element.hidden = true;
    this.gliding = null;
  }

  /** Paint those of `rows` that the chart does not show as they are. */
  draw(rows) {
    const { pyramid } = this;
    const pen = penFor(this.element, pyramid.outerWidth, pyramid.margin.t + pyramid.top);
    this.element.hidden = false;
    const keyOf = ({ start, end, title, placed_by }) => [start, end, title, placed_by].join();
    for (const band of pyramid.bands) {
      const drawn = new Set(band.drawn.map(keyOf));
      const changed = pyramid.visible(rows[band.level]).filter((each) => !drawn.has(keyOf(each)));
      for (const segment of changed) this.bar(pen, band, segment);
      for (const segment of changed) this.mark(pen, band, segment);
    }
  }

  /** Slide the boundaries from one step's `cuts` to the next's. `onFrame` gets where they are. */
  async glide(from, to, onFrame) {
    const turn = (this.gliding = Symbol());
    const paths = from.map((cuts, level) => pairedCuts(cuts, to[level]));
    const started = performance.now();
    for (let done = 0; done < 1;) {
      await new Promise(requestAnimationFrame);
      if (this.gliding !== turn) return false;
      done = Math.min(1, (performance.now() - started) / GLIDE_MILLISECONDS);
      const eased = done * done * (3 - 2 * done);
      const cuts = paths.map((pairs) =>
        pairs.map(([a, b]) => a + (b - a) * eased).sort((a, b) => a - b)
      );
      this.drawCuts(cuts);
      onFrame(cuts);
    }
    return true;
  }

  drawCuts(cuts) {
    const { pyramid } = this;
    const pen = penFor(this.element, pyramid.outerWidth, pyramid.margin.t + pyramid.top);
    this.element.hidden = false;
    for (const band of pyramid.bands) {
      pen.fillStyle = pyramid.theme.background;
      pen.fillRect(pyramid.margin.l, band.top - ROW_GAP + 1, pyramid.width, band.height + ROW_GAP);
      const edges = [0, ...cuts[band.level], pyramid.analysis.sentenceCount];
      const bars = edges.slice(1).map((end, i) => ({
        start: edges[i],
        end,
        number: "",
        keywords: [],
      }));
      for (const bar of pyramid.visible(bars)) this.bar(pen, band, bar);
    }
  }

  bar(pen, { level, top, height, lines }, segment) {
    const { pyramid } = this;
    const { theme, analysis } = pyramid;
    const [left, right] = [pyramid.pixel(segment.start), pyramid.pixel(segment.end)];
    pen.fillStyle = theme.background;
    pen.fillRect(left, top - 1, right - left, height + 2);
    pen.fillRect(left + 6, top - ROW_GAP + 1, Math.max(0, right - left - 12), ROW_GAP);
    pen.fillStyle = withOpacity(analysis.levels[level].color, BAR_OPACITY);
    pen.beginPath();
    pen.roundRect(left + 1.25, top, Math.max(0.5, right - left - 2.5), height, 4);
    pen.fill();
    Object.assign(pen, { fillStyle: theme.text, font: pyramid.ruler.font, textAlign: "center" });
    const label = pyramid.labelOf(segment, lines);
    label.forEach((line, index) => {
      const y = top + height / 2 + (index - (label.length - 1) / 2) * LINE_HEIGHT;
      pen.fillText(line, (left + right) / 2, y);
    });
  }

  mark(pen, { top, height }, { start, placed_by }) {
    if (placed_by !== "person" || start < this.pyramid.from || !start) return;
    const [x, y] = [this.pyramid.pixel(start), top - ROW_GAP / 2];
    pen.fillStyle = this.pyramid.theme.text;
    pen.fillRect(x - 1, top, 2, height);
    pen.fill(new Path2D(`M${x} ${y - 6.5}l6.5 6.5l-6.5 6.5l-6.5 -6.5z`));
  }
}
