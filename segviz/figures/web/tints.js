// The analysis in the running text: each word's tint and its values, and the sections' rules.

const STRONGEST_TINT = 0.48;

class Tints {
  /** `onChange()` must redraw the text. */
  constructor(reader, onChange) {
    Object.assign(this, { reader, onChange });
    /** "all", "off", or the one level to show. */
    this.mode = "all";
    this.legend = make("div", { className: "sv-choices sv-legend" });
    this.tooltip = make("div", { className: "sv-tooltip", role: "tooltip", hidden: true });
    reader.element.addEventListener("pointerover", (event) => this.hover(event.target));
    reader.element.addEventListener("pointerleave", () => this.hover(null));
  }

  /** Words are tinted by gamma, except while an explanation marks its own. */
  draw(analysis, chosenToken, explained) {
    const { reader } = this;
    this.analysis = analysis;
    this.chosenWord = analysis.tokenWords[chosenToken ?? -1];
    if (this.mode > analysis.depth) this.mode = "all";
    reader.highlights = explained?.highlights ?? [];
    reader.wordsIn = (start, end) =>
      this.wordsIn(start, end, explained && reader.highlightsIn(start, end));
    if (explained) {
      const key = "Marked words argue for the cut (solid line) or against it (dashed line).";
      this.legend.replaceChildren(make("span", {}, key));
    } else this.drawLegend();
  }

  drawLegend() {
    const { analysis } = this;
    if (!analysis.gamma) {
      this.legend.replaceChildren(make("span", {}, "No level weights (γ) to tint the words with."));
      return;
    }
    const levels = analysis.levels.map(({ name, color }, value) => ({ value, label: name, color }));
    const choices = [{ value: "all", label: "All" }, ...levels, { value: "off", label: "Off" }];
    const { stride } = analysis.gamma;
    const title = stride > 1 ? `Tint (mean of ${stride} words)` : "Tint each word by its level (γ)";
    const choose = (mode) => {
      this.mode = mode;
      this.onChange();
    };
    refill(this.legend, make("span", {}, title), ...choiceButtons(choices, this.mode, choose));
  }

  /** The modelled words between two offsets, as the reader wraps them. `marked` replaces tints. */
  wordsIn(start, end, marked = null) {
    const { analysis } = this;
    const words = [];
    for (
      let token = analysis.tokenFrom(start), last = analysis.tokenFrom(end);
      token < last;
      token++
    ) {
      const [from, to] = analysis.tokenSpans.subarray(2 * token, 2 * token + 2);
      const element = marked?.find((word) => word.start === from)?.element ?? make("span");
      element.className = "sv-word";
      element.dataset.token = token;
      if (!marked) element.style.background = this.tint(token);
      element.classList.toggle("sv-chosen", analysis.tokenWords[token] === this.chosenWord);
      words.push({ start: from, end: to, element });
    }
    return words;
  }

  /** Tint the words on show again, after gamma alone has changed. */
  repaint() {
    for (const word of this.reader.element.querySelectorAll("span.sv-word")) {
      word.style.background = this.tint(Number(word.dataset.token));
    }
  }

  tint(token) {
    const { analysis, mode } = this;
    if (mode === "off" || !analysis.gamma) return "";
    const level = mode === "all" ? analysis.claimant(token) : mode;
    const share = analysis.shares(token)[level];
    // Among all levels, an even share says nothing, so only the lead over it is shown.
    const even = mode === "all" ? 1 / (analysis.depth + 1) : 0;
    const strength = Math.max(0, (share - even) / (1 - even));
    return withOpacity(analysis.levels[level].color, STRONGEST_TINT * strength);
  }

  /** Show the values of the word under the pointer, if there is one. */
  hover(target) {
    const token = target?.dataset?.token;
    this.tooltip.hidden = token === undefined || !this.analysis.gamma;
    if (this.tooltip.hidden) return;
    const bars = shareBars(this.analysis, this.analysis.shares(Number(token)));
    this.tooltip.replaceChildren(make("b", {}, target.textContent), bars);
    const { left, top } = target.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = this.tooltip;
    this.tooltip.style.left = `${clamp(left, 4, innerWidth - offsetWidth - 4)}px`;
    this.tooltip.style.top = `${top - offsetHeight - 6}px`;
  }
}

/** A rule in the text for each section: dashed where the words change no more than by chance. */
function sectionRules(analysis, areNamed) {
  const rules = analysis.rows().flat().map((segment) => {
    const { start, level, number, placed_by } = segment;
    const isWeak = segment.supported === false && placed_by === "method";
    return {
      gap: start,
      kind: "rule",
      number,
      level,
      label: areNamed ? nameOf(segment) : "",
      isAutomatic: !segment.title,
      keywords: areNamed ? keywordsBeside(segment) : "",
      remarks: remarksOn(segment),
      by: start ? placed_by : "",
      color: analysis.levels[level].color,
      line: isWeak ? "dashed" : "solid",
      title: isWeak ? "The words here could change so by chance" : "",
      rank: areNamed && (level > 0 || analysis.depth === 1) ? "coarse" : "",
    };
  });
  return rules.reverse(); // At a shared gap, the coarser rule comes first.
}
