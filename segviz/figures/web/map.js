// The gamma map: a row per word and a mark per token, split by its gamma. It is a canvas over rows
// that the chart leaves free, so it shares the chart's axis and zoom, and redraws in a millisecond.

const MAP_HEADER = 22;
const MAP_ROW = 10;
const GROUP_GAP = 5;
const PIXELS_FOR_THE_REST = 545;
const ROOM_FOR_BOTH = 900;
const MAP_CHOICE = "segviz.map";

class GammaMap {
  constructor(viewer) {
    Object.assign(this, { viewer, added: [], groups: [] });
    this.canvas = make("canvas", { role: "img" });
    this.search = make("input", {
      type: "search",
      placeholder: "Add a word",
      "aria-label": "Add a word to the map",
      onkeydown: (event) => {
        if (event.key === "Enter") this.add();
      },
      oninput: () => this.search.setCustomValidity(""),
    });
    this.key = make("span");
    this.element = make(
      "div",
      { className: "sv-map", hidden: true },
      make("div", {}, this.key, this.search),
      this.canvas,
    );
    document.fonts.ready.then(() => this.draw());
    this.tooltip = make("div", { className: "sv-tooltip sv-terms", role: "tooltip", hidden: true });
    // The chart lies over the canvas, and gets its pointer events.
    const chart = viewer.pyramid.element;
    chart.addEventListener("pointermove", (event) => this.hover(event));
    chart.addEventListener("pointerleave", () => this.hover(null));
    chart.addEventListener("click", (event) => this.click(event));
  }

  /** Until the visitor chooses, an outline that is being worked on leaves the room to its text. */
  decide(analysis) {
    const isWorkedOn = analysis.finalRows.flat().some((s) => s.placed_by === "person" || s.title);
    this.isOn = { on: true, off: false }[stored(MAP_CHOICE)] ?? !isWorkedOn;
    this.added = [];
  }

  /** A short screen has no room for the map beside much else, unless the visitor asked for it. */
  get isCramped() {
    return innerHeight < ROOM_FOR_BOTH && !stored(MAP_CHOICE);
  }

  get isShown() {
    const { tab, analysis } = this.viewer;
    return this.isOn && !(this.isCramped && (tab === "why" || analysis.fit.ranAway));
  }

  giveWay() {
    if (!this.isOn || !this.isCramped) return;
    this.isOn = false;
    this.viewer.drawPyramid();
  }

  toggleButton() {
    return button("γ map", () => this.toggle(), {
      className: "sv-chip sv-toggle",
      title: "A row per word, in place of the compact strips",
      "aria-pressed": this.isShown,
    });
  }

  toggle() {
    this.isOn = !this.isShown;
    stored(MAP_CHOICE, this.isOn ? "on" : "off");
    this.viewer.drawPyramid();
  }

  add() {
    const { analysis } = this.viewer;
    const token = analysis.findWord(this.search.value);
    if (token === null) {
      this.search.setCustomValidity("The model has no such word. Stop words are left out.");
      this.search.reportValidity();
      return;
    }
    this.added = [...this.added, token];
    this.search.value = "";
    this.viewer.drawPyramid();
  }

  /** Choose the rows, and take their room from the chart. `chosen` tokens get a row too. */
  layOut(pyramid, chosen) {
    const { analysis } = pyramid;
    const spare = innerHeight - PIXELS_FOR_THE_REST - 52 * (analysis.depth - 2);
    // On a taller screen, the map and the text share what is left.
    const room = clamp(Math.min(spare, 110 + spare / 2), 150, 560);
    const words = [
      ...new Set([...this.added, ...chosen.slice(0, 1)].map((at) => analysis.tokenWords[at])),
    ];
    const forRows = room - MAP_HEADER - GROUP_GAP * analysis.levels.length;
    this.groups = mapGroups(analysis, pyramid, Math.floor(forRows / MAP_ROW), words);
    const rows = this.groups.flatMap((group) => group.rows);
    // The room is fixed, so that neither a zoom nor an edit moves the text below.
    this.pitch = Math.min(20, forRows / Math.max(1, rows.length));
    let y = 0;
    for (const group of this.groups) {
      group.top = y;
      for (const row of group.rows) [row.top, y] = [y, y + this.pitch];
      y += GROUP_GAP;
    }
    Object.assign(this, { rows, height: room - MAP_HEADER, top: pyramid.top + MAP_HEADER });
    this.element.style.cssText = `top:${
      pyramid.margin.t + pyramid.top
    }px;--left:${pyramid.margin.l}px`;
    const swatches = analysis.levels.map(({ name, color }) =>
      make("b", { className: "sv-swatch", style: { "--color": color } }, name)
    );
    this.key.replaceChildren(
      "A mark per use of a word, coloured by the level that explains it (γ):",
      ...swatches.reverse(),
    );
    const told = this.groups.map(({ level, rows }) =>
      `${analysis.levels[level].name} words: ${rows.map((row) => row.label).join(", ")}`
    );
    this.canvas.ariaLabel = `Gamma map. ${told.join("; ")}.`;
    pyramid.top += room;
  }

  /** Paint the present step. `cuts`, by level, stand in for its boundaries while they glide. */
  draw(cuts = null, scale = devicePixelRatio) {
    if (this.element.hidden) return;
    const { pyramid, analysis } = this.viewer;
    const pen = penFor(this.canvas, pyramid.outerWidth, this.height, scale);
    const tokenCount = analysis.sentenceStarts[Math.ceil(pyramid.to)] -
      analysis.sentenceStarts[Math.floor(pyramid.from)];
    this.markWidth = clamp(pyramid.width / tokenCount - 1, tokenCount > 40_000 ? 2 : 3.5, 14);
    for (const group of this.groups) {
      const own = group.level < analysis.depth
        ? cuts?.[group.level] ?? analysis.cuts(group.level)
        : [];
      this.drawBand(pen, group, own);
      for (const row of group.rows) this.drawRow(pen, row);
    }
  }

  /** Shade a group's rows by the segments of its own level, and name it if its corner is free. */
  drawBand(pen, { level, top, rows }, cuts) {
    const { pyramid, analysis } = this.viewer;
    const { name, color } = analysis.levels[level];
    const height = rows.length * this.pitch;
    const inside = cuts.filter((gap) => gap > pyramid.from && gap < pyramid.to);
    const edges = [pyramid.from, ...(inside.length * 4 < pyramid.width ? inside : []), pyramid.to];
    pen.fillStyle = withOpacity(color, 0.1);
    for (let i = 1; i < edges.length; i++) {
      const [left, right] = [pyramid.pixel(edges[i - 1]), pyramid.pixel(edges[i])];
      pen.fillRect(left + 1, top, right - left - 2, height);
    }
    const corner = pyramid.pixel(pyramid.to) - 100;
    if (rows.slice(0, 2).some(({ xs }) => xs.at(-1) > corner)) return;
    const font = `12px ${analysis.layout.font.family}`;
    Object.assign(pen, { font, fillStyle: pyramid.theme.muted, textAlign: "right" });
    pen.fillText(`${name} words`, pyramid.pixel(pyramid.to) - 6, top + 8);
  }

  drawRow(pen, { top, tokens, xs, label, isAdded }) {
    const { pyramid, analysis } = this.viewer;
    const size = Math.min(12.5, this.pitch + 1);
    pen.font = `${isAdded ? "bold " : ""}${size}px ${analysis.layout.font.family}`;
    Object.assign(pen, { fillStyle: pyramid.theme.text, textAlign: "right" });
    pen.fillText(
      shortened(label, 14),
      pyramid.margin.l - 6,
      top + this.pitch / 2,
      pyramid.margin.l - 8,
    );
    const height = this.pitch - 1.5;
    tokens.forEach((token, index) => {
      if (xs[index] <= pyramid.margin.l || xs[index] >= pyramid.margin.l + pyramid.width) return;
      let y = top + 0.75;
      const shares = analysis.shares(token);
      for (let level = analysis.depth; level >= 0; level--) {
        pen.fillStyle = analysis.levels[level].color;
        pen.fillRect(xs[index] - this.markWidth / 2, y, this.markWidth, height * shares[level]);
        y += height * shares[level];
      }
    });
  }

  /** The token whose mark is under the pointer, or null. */
  tokenAt({ clientX, clientY }) {
    if (this.element.hidden) return null;
    const box = this.canvas.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    const row = this.rows.find(({ top }) => y >= top && y < top + this.pitch);
    if (!row?.xs.length) return null;
    const distances = row.xs.map((each) => Math.abs(each - x));
    const least = distances.reduce((a, b) => Math.min(a, b));
    return least <= this.markWidth / 2 + 4 ? row.tokens[distances.indexOf(least)] : null;
  }

  click(event) {
    const { viewer } = this;
    const token = this.tokenAt(event);
    if (token === null) return;
    viewer.readAt(viewer.analysis.sentenceOf(token));
    viewer.reader.element.querySelector(`[data-token="${token}"]`)?.classList.add("sv-chosen");
  }

  hover(event) {
    const token = event && !event.buttons ? this.tokenAt(event) : null;
    this.tooltip.hidden = token === null;
    if (token === null) return;
    this.tooltip.replaceChildren(...equationTerms(this.viewer.analysis, token));
    const { offsetWidth } = this.tooltip;
    this.tooltip.style.left = `${clamp(event.clientX + 12, 4, innerWidth - offsetWidth - 4)}px`;
    this.tooltip.style.top = `${event.clientY + 14}px`;
  }

  /** The map as an image of the chart's layout, for a saved picture. */
  asImages() {
    const { pyramid } = this.viewer;
    if (this.element.hidden) return [];
    this.draw(null, Math.max(2, devicePixelRatio));
    const [across, down] = [pyramid.width, pyramid.top + 2];
    return [{
      source: this.canvas.toDataURL(),
      xref: "paper",
      yref: "paper",
      x: -pyramid.margin.l / across,
      y: 1 - this.top / down,
      sizex: pyramid.outerWidth / across,
      sizey: this.height / down,
      sizing: "stretch",
    }];
  }
}
