// The pyramid's bars on a canvas over the chart, for changes that cannot wait for Plotly to redraw.

class Sketch {
  constructor(pyramid) {
    this.pyramid = pyramid;
    this.element = make("canvas", { className: "sv-sketch", hidden: true });
  }

  clear() {
    this.element.hidden = true;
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
