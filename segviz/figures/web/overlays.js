// What the pyramid says about its boundaries, one overlay at a time.
// `marks(analysis, level, scale)` describes a level's boundaries; `scale` is pixels per sentence.

const PERCENT_PIXELS = 28;

const AUTHORS = {
  person: { sign: "◆ yours", symbol: "diamond", size: 10, note: "You placed it", stem: true },
  file: { sign: "■ the file's", symbol: "square", size: 8, note: "A heading of the file" },
};

function placedByMethod(analysis, level) {
  return analysis.rows()[level].filter(({ start, placed_by }) => start && placed_by === "method");
}

/** The boundaries that no method placed. They show under every overlay. */
function authorMarks(analysis, level, color) {
  const placed = analysis.rows()[level].filter(({ start, placed_by }) =>
    start && AUTHORS[placed_by]
  );
  return placed.map(({ start, placed_by }) => ({ gap: start, color, ...AUTHORS[placed_by] }));
}

function overlayLegend(analysis, overlay) {
  const authors = new Set(analysis.rows().flatMap((row) => row.slice(1).map((s) => s.placed_by)));
  const signs = Object.keys(AUTHORS).filter((author) => authors.has(author)).map((a) =>
    AUTHORS[a].sign
  );
  return [...signs, OVERLAYS[overlay].legend].join("\u2003");
}

const OVERLAYS = {
  evidence: {
    label: "Evidence",
    legend: "▼ the words change clearly\u2003○ no more than by chance",
    applies: (analysis) => analysis.current.hasEvidence,
    finalOnly: true,
    marks: (analysis, level) =>
      placedByMethod(analysis, level).map(({ start: gap, supported }) =>
        supported
          ? { gap, symbol: "triangle-down", size: 10, note: "The words change clearly" }
          : { gap, symbol: "circle-open", size: 7, note: "The words could change so by chance" }
      ),
  },
  moves: {
    label: "Moves",
    legend: "▼ placed by the last search\u2003× removed by it",
    applies: (analysis) => analysis.lastStep > 0,
    marks(analysis, level) {
      const now = new Set(analysis.cuts(level));
      const before = new Set(analysis.cuts(level, analysis.stepBeforeSearch));
      const { moved, neutral } = analysis.colors;
      const placed = { symbol: "triangle-down", size: 12, color: moved, stem: true };
      const removed = { symbol: "x-thin-open", size: 7, color: neutral };
      const only = (gaps, others) => [...gaps].filter((gap) => !others.has(gap));
      return [
        ...only(before, now).map((gap) => ({
          gap,
          ...removed,
          note: "Removed by the last search",
        })),
        ...only(now, before).map((gap) => ({ gap, ...placed, note: "Placed by the last search" })),
      ];
    },
  },

  probability: {
    label: "Probability",
    legend: "that a person would cut within a sentence; a larger dot is likelier",
    applies: (analysis) => analysis.current.hasChances,
    finalOnly: true,
    marks: (analysis, level, scale) =>
      placedByMethod(analysis, level).map(({ start: gap, end, chance }) => {
        const room = scale * Math.min(gap - analysis.segmentAt(level, gap - 1).start, end - gap);
        const note = `${percent(chance)} likely`;
        return room > PERCENT_PIXELS
          ? { gap, symbol: "circle", size: 0, text: percent(chance), note }
          : { gap, symbol: "circle", size: 2 + 10 * chance, note };
      }),
  },

  speakers: {
    label: "Speakers",
    legend: "who speaks when",
    applies: (analysis) => Boolean(analysis.source.speakers),
    marks: () => [],
  },
  none: { legend: "", applies: () => false, marks: () => [] },
};

/** The row of buttons above the pyramid, which holds the choice of overlay. */
class OverlayBar {
  constructor(viewer) {
    Object.assign(this, { viewer, chosen: "evidence" });
    this.element = make("div", { className: "sv-choices sv-overlays" });
  }

  /** The overlay to draw. Evidence and probability describe the final boundaries alone. */
  get inForce() {
    const { analysis } = this.viewer;
    const overlay = OVERLAYS[this.chosen].applies(analysis) ? this.chosen : "evidence";
    if (!OVERLAYS[overlay].applies(analysis)) return "none";
    return OVERLAYS[overlay].finalOnly && !analysis.isFinal ? "moves" : overlay;
  }

  choose(overlay) {
    const { analysis, player } = this.viewer;
    this.chosen = overlay;
    if (OVERLAYS[overlay].finalOnly && !analysis.isFinal) player.jump(analysis.lastStep);
    else this.viewer.drawPyramid();
  }

  draw(mapButton) {
    const [{ analysis }, { inForce }] = [this.viewer, this];
    const choices = Object.entries(OVERLAYS)
      .filter(([, each]) => each.applies(analysis))
      .map(([value, { label }]) => ({ value, label }));
    const buttons = choiceButtons(choices, inForce, (overlay) => this.choose(overlay));
    refill(this.element, mapButton, ...buttons, make("span", {}, overlayLegend(analysis, inForce)));
  }
}
