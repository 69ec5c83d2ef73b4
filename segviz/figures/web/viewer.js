// The whole picture of one analysis. It owns the step, and redraws every part from its state.

class Viewer {
  /**
   * `onExplain({gap, level} | null)` asks for an explanation, which comes back through `explain`.
   * `send` is the `Editor`'s way to the server. Without it, as in the report, nothing is editable.
   */
  constructor(parent, plotly, onExplain = null, send = null) {
    Object.assign(this, { plotly, onExplain });
    Object.assign(this, { tab: "outline", overlay: "evidence", token: null, focus: null });
    this.pyramid = new Pyramid(plotly, {
      sentence: (sentence, level) => this.chooseAt(sentence, level),
      gap: (gap, level) => (onExplain ? this.ask(gap, level) : this.chooseAt(gap, level)),
      zoom: () => this.drawPyramid(),
    });
    this.player = new Player((step) => this.goTo(step));
    this.tints = new Tints(() => this.drawWords());
    this.outline = new OutlineList((segment, event) => {
      this.chooseAt(segment.start, segment.level);
      if (event.pointerType !== "touch") this.editor?.rename(); // A keyboard would cover the text.
    });
    this.reader = new Reader(
      (onExplain || send) && ((gap, event) => this.openGap(gap, event)),
      (gap) => this.editor?.chooseGap(gap),
    );
    this.editor = send && new Editor(this, send);
    if (send) this.reader.coveredPixels = 100;
    parent.append(this.build());
    this.press = new Press(this.element);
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
    const { editor } = this;
    const editing = (part) => editor?.[part].element ?? "";
    const stage = box("sv-stage", this.pyramid.element, this.window, editing("handles"));
    this.element = box(
      "sv-viewer",
      box("sv-top-half", this.overlays, stage),
      box("sv-middle", this.player.element, editing("status")),
      box(
        "sv-bottom-half",
        box("sv-side", this.tabs, this.pane),
        box("sv-text", this.tints.legend, this.reader.element, editing("bar")),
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
    text.addEventListener("click", ({ target, detail }) => {
      const rule = target.closest(".sv-rule")?.dataset;
      if (!rule || !this.editor) return;
      const [start, level] = [Number(rule.sentence), Number(rule.level)];
      if (this.analysis.isFinal) this.editor.choose(start || null, { level, sentence: start });
      if (detail > 1) this.editor.rename();
    });
    this.resizes = new ResizeObserver(() => {
      if (!this.analysis || this.element.clientWidth === this.drawnWidth) return;
      this.drawPyramid();
      this.drawSide();
    });
    this.resizes.observe(this.element);
  }

  /**
   * Show the parts of viewer.py's data, with the server's `reply` to the editor. Only what has
   * changed is drawn. The zoom and the reading place last while the text does.
   */
  async show({ text, fit, outline, reply }) {
    const { editor } = this;
    if (
      text.source.id !== this.analysis?.source.id ||
      text.source.spans !== this.analysis.source.spans
    ) {
      Object.assign(this, { tab: "outline", focus: null });
      this.pyramid.range = this.reader.selected = null;
      this.search.value = "";
      editor?.forget();
    }
    const isNewFit = !this.analysis || text.id !== this.analysis.text.id ||
      fit.id !== this.analysis.fit.id;
    if (isNewFit) {
      this.analysis = new Analysis(text, fit);
      this.token = this.analysis.findWord(this.search.value);
    }
    const { analysis } = this;
    const waiting = editor?.outbox.pending.length;
    const rows = editor?.outbox.receive(reply, outline.rows) ?? outline.rows;
    if (
      isNewFit || outline.id !== analysis.current.id || waiting !== editor?.outbox.pending.length
    ) {
      this.player.pause();
      analysis.setOutline(outline);
      analysis.finalRows = rows;
      this.reader.setText(analysis.source);
      await this.draw();
      this.count("shown");
    } else editor?.draw();
    if (editor?.wantsSplit) editor.split();
  }

  /** Count finished drawings on the element, for tests and benchmarks to wait on. */
  count(name) {
    this.element.dataset[name] = Number(this.element.dataset[name] ?? 0) + 1;
  }

  /** Take the answer to `onExplain`: {gap, level, text, html, highlights}, or null. */
  explain(focus) {
    if (["html", "gap", "level"].every((key) => focus?.[key] === this.focus?.[key])) return;
    this.focus = focus;
    this.drawDetails();
  }

  close() {
    this.player.pause();
    this.resizes.disconnect();
    this.editor?.close();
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

  /** Go to a sentence, and choose the section of `level` that it opens. */
  chooseAt(sentence, level) {
    if (this.editor && Number.isInteger(level) && this.analysis.isFinal) {
      this.editor.chooseSection(this.analysis.segmentAt(level, sentence));
    } else this.readAt(sentence);
  }

  /** A click on a gap chooses it for editing. Enter, or an open "Why?" tab, explains it too. */
  openGap(gap, event) {
    const wantsWhy = !this.editor || this.tab === "why" || event.key === "Enter";
    if (this.onExplain && wantsWhy) this.ask(gap);
    else this.editor.chooseGap(gap);
  }

  goTo(step) {
    this.analysis.step = step;
    if (this.tab !== "word") this.setTab("ascent");
    this.draw();
  }

  showFinal() {
    if (this.analysis.isFinal) return;
    this.player.pause();
    this.analysis.step = this.analysis.lastStep;
    this.draw();
  }

  /** Ask about a gap: by default at the coarsest level that cuts there. */
  ask(gap, level = null) {
    this.tab = "why";
    this.showFinal();
    level ??= Math.max(0, this.analysis.height(gap) - 1);
    this.reader.select(gap);
    this.editor?.chooseGap(gap);
    this.onExplain({ gap, level });
    this.drawSide();
  }

  setTab(tab) {
    if (this.tab === "why" && tab !== "why") {
      this.focus = null;
      this.onExplain(null);
      if (!this.editor) this.reader.select(null);
    }
    this.tab = tab;
  }

  openTab(tab) {
    const { analysis } = this;
    if (tab === "why" && this.tab !== "why" && analysis.sentenceCount > 1) {
      const reading = this.reader.place()?.sentence ?? 0;
      const cuts = analysis.cuts(0, analysis.lastStep);
      this.ask(this.editor?.gap ?? cuts.find((gap) => gap >= reading) ?? cuts.at(-1) ?? 1);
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

  /** Draw an edit. If it was of a boundary, keep that in view. */
  async drawEdit(isOfBoundary) {
    if (this.press.ended) await this.press.ended;
    const { gap } = this.editor;
    const drawn = this.draw();
    this.reader.select(gap, isOfBoundary);
    if (isOfBoundary && this.tab === "why") this.onExplain({ gap, level: this.editor.place.level });
    await drawn;
    this.count("edited");
  }

  /** Draw the editor's choice of gap and section. */
  drawChoice() {
    this.reader.select(this.editor.gap);
    if (this.tab === "outline") this.drawSide();
    this.editor.draw();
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
    refill(this.overlays, ...buttons, make("span", {}, overlayLegend(analysis, overlay)));
    this.drawnWidth = this.element.clientWidth;
    const view = { overlay, focus: this.explained, tokens: this.chosenTokens };
    const drawn = this.pyramid.draw(analysis, view, this.theme);
    this.editor?.draw();
    return drawn.then(() => this.drawPlace());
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
      this.drawOutline();
    } else if (this.tab === "why") {
      refill(this.pane, ...whyPane(analysis, this.explained, (gap, at) => this.ask(gap, at)));
    } else if (this.tab === "word") {
      if (isNewTab) this.pane.replaceChildren(this.search, this.found);
      refill(this.found, ...wordPane(analysis, this.chosenTokens, scrollTo));
    } else {
      if (isNewTab) this.pane.replaceChildren(this.ascent);
      drawAscent(this.plotly, this.ascent, analysis, this.theme);
    }
    if (isNewTab && this.tab !== "outline") this.pane.scrollTop = 0;
  }

  drawOutline() {
    const { editor, pane } = this;
    const section = editor?.subject.canWrite && editor.section;
    const before = editor?.card.element.isConnected && editor.card.section;
    const card = section ? editor.card.show(section) : null;
    reconcile(pane, this.outline.entries(this.analysis, card));
    if (!card || (before?.start === section.start && before.level === section.level)) return;
    const { offsetTop, offsetHeight } = card;
    pane.scrollTop = clamp(
      pane.scrollTop,
      offsetTop + offsetHeight + 30 - pane.clientHeight,
      offsetTop - 30,
    );
  }

  /** Words are tinted by gamma, except while an explanation marks its own. */
  prepareWords() {
    const { explained, tints, reader } = this;
    tints.draw(this.analysis, this.tab === "word" ? this.token : null);
    reader.highlights = explained?.highlights ?? [];
    reader.wordsIn = (start, end) =>
      tints.wordsIn(start, end, explained && reader.highlightsIn(start, end));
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
      row.map((segment) => {
        const isWeak = segment.supported === false && segment.placed_by === "method";
        return {
          gap: segment.start,
          kind: "rule",
          number: segment.number,
          label: this.editor?.subject.canWrite === false ? "" : nameOf(segment),
          remarks: remarksOn(segment),
          level,
          by: segment.start ? segment.placed_by : "",
          color: analysis.levels[level].color,
          line: isWeak ? "dashed" : "solid",
          title: isWeak ? "Only the length setting placed this boundary" : "",
          rank: level > 0 || (analysis.depth === 1 && this.editor?.subject.canWrite !== false)
            ? "coarse"
            : "",
        };
      })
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
    if (this.editor?.section && this.pane.contains(document.activeElement)) return;
    const { scrollTop, clientHeight } = this.pane;
    const offset = current.offsetTop - scrollTop;
    if (offset < 0 || offset > clientHeight - 20) this.pane.scrollTop += offset - clientHeight / 3;
  }
}
