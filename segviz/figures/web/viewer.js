// The whole picture of one analysis. It owns the step, and redraws every part from its state.

class Viewer {
  /**
   * `onExplain({gap, level} | null)` asks a server for an explanation, which comes back through
   * `explain`. Without it, as in the offline report, there is no "Why?" tab.
   */
  constructor(parent, plotly, onExplain = null) {
    Object.assign(this, { plotly, onExplain });
    Object.assign(this, { tab: "outline", overlay: "evidence", token: null, focus: null });
    this.pyramid = new Pyramid(plotly, {
      sentence: (sentence) => this.readAt(sentence),
      gap: (gap, level) => (onExplain ? this.ask(gap, level) : this.readAt(gap)),
      zoom: () => this.drawPyramid(),
    });
    this.player = new Player((step) => this.goTo(step));
    this.tints = new Tints(() => this.drawWords());
    this.reader = new Reader(onExplain && ((gap) => this.ask(gap)));
    parent.append(this.build());
    this.listen();
  }

  build() {
    this.overlays = make("div", { className: "sv-choices sv-overlays" });
    this.window = make("div", { className: "sv-window" });
    this.tabs = make("div", { className: "sv-tabs" });
    this.pane = make("div", { className: "sv-pane" });
    this.ascent = make("div", { role: "figure", "aria-label": "Objective and alpha by step" });
    this.found = make("div");
    this.search = make("input", {
      type: "search",
      placeholder: "Find a word",
      "aria-label": "Find a word",
      oninput: () => this.chooseWord(this.analysis.findWord(this.search.value)),
    });
    const box = (className, ...children) => make("div", { className }, ...children);
    this.element = box(
      "sv-viewer",
      box("sv-top-half", this.overlays, box("sv-stage", this.pyramid.element, this.window)),
      this.player.element,
      box(
        "sv-bottom-half",
        box("sv-side", this.tabs, this.pane),
        box("sv-text", this.tints.legend, this.reader.element),
      ),
      this.tints.tooltip,
    );
    return this.element;
  }

  listen() {
    const text = this.reader.element;
    text.addEventListener("pointerover", (event) => this.tints.hover(event.target));
    text.addEventListener("pointerleave", () => this.tints.hover(null));
    text.addEventListener("scroll", () => this.drawPlace(), { passive: true });
    text.addEventListener("click", ({ target }) => {
      if (target.dataset.token === undefined) return;
      this.search.value = target.textContent;
      this.chooseWord(Number(target.dataset.token));
    });
    this.resizes = new ResizeObserver(() => {
      if (!this.analysis || this.element.clientWidth === this.drawnWidth) return;
      this.drawPyramid();
      this.drawSide();
    });
    this.resizes.observe(this.element);
  }

  /** Show the output of `viewer_data`. The zoom and the reading place last while the text does. */
  async show(data) {
    if (data.source.id !== this.analysis?.source.id) {
      Object.assign(this, { tab: "outline", focus: null });
      this.pyramid.range = this.reader.selected = null;
      this.search.value = "";
    }
    this.player.pause();
    this.analysis = new Analysis(data);
    this.token = this.analysis.findWord(this.search.value);
    this.reader.setText(data.source);
    await this.draw();
    this.element.dataset.shown = Number(this.element.dataset.shown ?? 0) + 1;
  }

  /** Take the server's answer to `onExplain`: {gap, level, html, highlights}, or null. */
  explain(focus) {
    if (!focus && !this.focus) return;
    this.focus = focus;
    this.drawDetails();
    this.reader.select(this.explained?.gap ?? null);
  }

  close() {
    this.player.pause();
    this.resizes.disconnect();
    this.reader.observer.disconnect();
    for (const chart of [this.pyramid.element, this.ascent]) this.plotly.purge(chart);
    this.element.remove();
  }

  /** The explanation to draw, if its tab is open and it belongs to this analysis. */
  get explained() {
    const { focus, analysis } = this;
    const fits = focus?.text === analysis.source.id && focus.level < analysis.depth;
    return this.tab === "why" && fits ? focus : null;
  }

  readAt(sentence) {
    this.reader.scrollTo(sentence);
    // On a phone the text is far below the pyramid.
    const { top } = this.reader.element.getBoundingClientRect();
    if (top > innerHeight - 80) this.reader.element.scrollIntoView({ block: "nearest" });
  }

  goTo(step) {
    this.analysis.step = step;
    if (this.tab !== "word") this.setTab("ascent");
    this.draw();
  }

  /** Ask about a gap: by default at the coarsest level that cuts there. */
  ask(gap, level = null) {
    const { analysis } = this;
    this.tab = "why";
    if (!analysis.isFinal) {
      this.player.pause();
      analysis.step = analysis.lastStep;
      this.draw();
    }
    level ??= Math.max(
      0,
      analysis.rows().findLastIndex((_, at) => analysis.cuts(at).includes(gap)),
    );
    this.onExplain({ gap, level });
    this.drawSide();
  }

  setTab(tab) {
    if (this.tab === "why" && tab !== "why") {
      this.onExplain(null);
      this.reader.select(null);
    }
    this.tab = tab;
  }

  openTab(tab) {
    const { analysis } = this;
    if (tab === "why" && this.tab !== "why" && analysis.sentenceCount > 1) {
      const reading = this.reader.place()?.sentence ?? 0;
      const cuts = analysis.cuts(0, analysis.lastStep);
      this.ask(cuts.find((gap) => gap >= reading) ?? cuts.at(-1) ?? 1);
    } else {
      this.setTab(tab);
      this.drawDetails();
    }
  }

  chooseWord(token) {
    this.token = token;
    this.openTab("word");
  }

  async draw() {
    this.player.draw(this.analysis);
    const drawn = this.drawPyramid();
    this.drawSide();
    this.prepareWords();
    this.reader.show(this.marks());
    await drawn;
    this.drawPlace();
  }

  /** Redraw what depends on the open tab. */
  drawDetails() {
    this.drawPyramid();
    this.drawSide();
    this.drawWords();
  }

  get theme() {
    const { color, backgroundColor } = getComputedStyle(this.element);
    const muted = color.replace(/^rgb\((.*)\)$/, "rgba($1, 0.7)");
    return { text: color, background: backgroundColor, muted };
  }

  get chosenTokens() {
    return this.tab === "word" && this.token !== null ? this.analysis.occurrences(this.token) : [];
  }

  drawPyramid() {
    const { analysis } = this;
    const overlay = overlayInForce(analysis, this.overlay);
    const choices = Object.entries(OVERLAYS)
      .filter(([, each]) => each.applies(analysis))
      .map(([value, { label }]) => ({ value, label }));
    const buttons = choiceButtons(choices, overlay, (chosen) => {
      this.overlay = chosen;
      if (OVERLAYS[chosen].finalOnly && !analysis.isFinal) this.player.jump(analysis.lastStep);
      else this.drawPyramid();
    });
    refill(this.overlays, ...buttons, make("span", {}, OVERLAYS[overlay].legend));
    this.drawnWidth = this.element.clientWidth;
    const view = { overlay, focus: this.explained, tokens: this.chosenTokens };
    return this.pyramid.draw(analysis, view, this.theme).then(() => this.drawPlace());
  }

  drawSide() {
    const { analysis } = this;
    const tabs = [
      { value: "outline", label: "Outline" },
      analysis.lastStep > 0 && { value: "ascent", label: "Ascent" },
      this.onExplain && { value: "why", label: "Why this boundary?" },
      { value: "word", label: "Word" },
    ].filter(Boolean);
    if (!tabs.some(({ value }) => value === this.tab)) this.tab = "outline";
    refill(this.tabs, ...choiceButtons(tabs, this.tab, (tab) => this.openTab(tab)));
    const scrollTo = (sentence) => this.readAt(sentence);
    const isNewTab = this.pane.dataset.tab !== this.tab;
    this.pane.dataset.tab = this.tab;
    if (this.tab === "outline") {
      refill(this.pane, ...outlinePane(analysis, scrollTo));
    } else if (this.tab === "why") {
      refill(this.pane, ...whyPane(analysis, this.explained, (gap, at) => this.ask(gap, at)));
    } else if (this.tab === "word") {
      if (isNewTab) this.pane.replaceChildren(this.search, this.found);
      refill(this.found, ...wordPane(analysis, this.chosenTokens, scrollTo));
    } else {
      if (isNewTab) this.pane.replaceChildren(this.ascent);
      drawAscent(this.plotly, this.ascent, analysis, this.theme);
    }
    if (isNewTab) this.pane.scrollTop = 0;
  }

  /** Words are tinted by gamma, except while an explanation marks its own. */
  prepareWords() {
    const { explained, tints, reader } = this;
    tints.draw(this.analysis, this.tab === "word" ? this.token : null);
    reader.highlights = explained?.highlights ?? [];
    reader.wordsIn = explained ? null : (start, end) => tints.wordsIn(start, end);
    if (explained) {
      const key = "Marked words argue for the cut (solid line) or against it (dashed line).";
      tints.legend.replaceChildren(make("span", {}, key));
    }
  }

  drawWords() {
    this.prepareWords();
    this.reader.refresh();
  }

  /** A rule in the text for each segment: dashed where only the length setting placed it. */
  marks() {
    const { analysis } = this;
    const marks = analysis.rows().flatMap((row, level) =>
      row.map((segment, index) => {
        const isWeak = analysis.isFinal && analysis.supported[level][index - 1] === false;
        return {
          gap: segment.start,
          kind: "rule",
          number: segment.number,
          label: nameOf(segment),
          color: analysis.levels[level].color,
          line: isWeak ? "dashed" : "solid",
          title: isWeak ? "Only the length setting placed this boundary" : "",
          rank: level > 0 || analysis.depth === 1 ? "coarse" : "",
        };
      }),
    );
    return marks.reverse(); // At a shared gap, the coarser rule comes first.
  }

  /** Show under the pyramid, and in the outline, which part of the text is in view. */
  drawPlace() {
    this.tints.hover(null);
    const [first, end] = this.reader.inView();
    const [left, right] = [this.pyramid.pixel(first), this.pyramid.pixel(end)];
    Object.assign(this.window.style, {
      left: `${left}px`,
      width: `${Math.max(2, right - left)}px`,
    });
    if (this.tab !== "outline") return;
    const current = [...this.pane.children].findLast((entry) => entry.segment?.start <= first);
    if (!current || current.ariaCurrent) return;
    this.pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current.ariaCurrent = "location";
    const { scrollTop, clientHeight } = this.pane;
    const offset = current.offsetTop - scrollTop;
    if (offset < 0 || offset > clientHeight - 20) this.pane.scrollTop += offset - clientHeight / 3;
  }
}
