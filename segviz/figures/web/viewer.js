// The whole picture of one analysis. It owns the step, and redraws every part from its state.

class Viewer {
  /**
   * `onExplain({gap, level} | null)` asks for an explanation, which comes back through `explain`.
   * `send` is the `Editor`'s way to the server. Without it, as in the report, nothing is editable.
   */
  constructor(parent, plotly, onExplain = null, send = null) {
    Object.assign(this, { plotly, onExplain });
    Object.assign(this, { tab: "outline", token: null, focus: null });
    this.pyramid = new Pyramid(plotly, {
      sentence: (sentence, level) => this.inspect(sentence, level),
      gap: (gap, level) => (onExplain ? this.ask(gap, level) : this.chooseAt(gap, level)),
      zoom: () => this.drawPyramid(),
    });
    this.player = new Player(
      (step, glides) => this.goTo(step, glides),
      () => this.runs.request("cold"),
    );
    this.map = new GammaMap(this);
    this.overlays = new OverlayBar(this);
    this.effect = new Effect(this);
    this.runs = new Runs(
      this,
      (wanted) => send("run", wanted),
      send ? ["cold", "here", "random", "starts"] : [],
    );
    this.side = new Side(this);
    this.reader = new Reader(
      (onExplain || send) && ((gap, event) => this.openGap(gap, event)),
      (gap) => this.editor?.chooseGap(gap),
    );
    this.tints = new Tints(this.reader, () => this.drawWords());
    this.editor = send && new Editor(this, send);
    parent.append(this.build());
    this.press = new Press(this.element);
    this.listen();
  }

  build() {
    this.window = make("div", { className: "sv-window" });
    const box = (className, ...children) => make("div", { className }, ...children);
    const { editor } = this;
    const editing = (part) => editor?.[part].element ?? "";
    const stage = box(
      "sv-stage",
      this.pyramid.element,
      this.pyramid.sketch.element,
      this.map.element,
      this.window,
      editing("handles"),
      this.effect.element,
    );
    this.element = box(
      "sv-viewer",
      box("sv-top-half", this.overlays.element, stage),
      box("sv-middle", this.player.element, editing("status")),
      box(
        "sv-bottom-half",
        this.side.element,
        box("sv-text", this.tints.legend, this.reader.element, editing("bar")),
      ),
      this.tints.tooltip,
      this.map.tooltip,
    );
    return this.element;
  }

  listen() {
    const text = this.reader.element;
    text.addEventListener("scroll", () => this.drawPlace(), { passive: true });
    text.addEventListener("click", ({ target }) => {
      if (target.dataset.token !== undefined) this.clickWord(Number(target.dataset.token));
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
      this.side.draw();
    });
    this.resizes.observe(this.element);
  }

  /**
   * Show the parts of viewer.py's data, with the server's `reply` to the editor. Only what has
   * changed is drawn. The zoom and the reading place last while the text does.
   */
  async show({ text, fit, outline, reply }) {
    const { editor } = this;
    const isNewText = ["id", "spans"].some((key) =>
      text.source[key] !== this.analysis?.source[key]
    );
    if (text.id !== this.analysis?.text.id) this.map.added = [];
    if (isNewText) {
      Object.assign(this, { tab: "outline", focus: null, inspected: null });
      this.pyramid.range = this.reader.selected = null;
      this.side.search.value = "";
      editor?.forget();
    }
    const isNewFit = !this.analysis || text.id !== this.analysis.text.id ||
      fit.id !== this.analysis.fit.id;
    if (isNewFit) {
      this.analysis = new Analysis(text, fit);
      this.token = this.analysis.findWord(this.side.search.value);
      if (fit.ranAway) this.setTab("ascent");
    }
    const { analysis } = this;
    const waiting = editor?.outbox.pending.length;
    const rows = editor?.outbox.receive(reply, outline.rows) ?? outline.rows;
    const hasConfirmed = waiting !== editor?.outbox.pending.length;
    if (isNewFit || hasConfirmed || outline.id !== analysis.current.id) {
      this.player.pause();
      analysis.setOutline(outline);
      analysis.finalRows = rows;
      this.runs.forget();
      if (isNewText) this.map.decide(analysis);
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
    for (const chart of [this.pyramid.element, this.runs.plot]) this.plotly.purge(chart);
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

  /** Go to a segment of the pyramid, and show its word distribution. */
  inspect(sentence, level) {
    this.chooseAt(sentence, level);
    if (!Number.isInteger(level) || !this.analysis.gamma) return;
    this.inspected = { level, sentence };
    this.side.search.value = "";
    this.chooseWord(null);
  }

  /** A click on a gap chooses it for editing. Enter, or an open "Why?" tab, explains it too. */
  openGap(gap, event) {
    const wantsWhy = !this.editor || this.tab === "why" || event.key === "Enter";
    if (this.onExplain && wantsWhy) this.ask(gap);
    else this.editor.chooseGap(gap);
  }

  /** Show a step, drawing no more than has changed. Boundaries glide there if they may. */
  async goTo(step, glides) {
    const { analysis, map } = this;
    const cutsNow = () => analysis.rows().map((_, level) => analysis.cuts(level));
    const [rows, cuts, wasFinal, tab] = [analysis.rows(), cutsNow(), analysis.isFinal, this.tab];
    analysis.step = step;
    if (this.tab !== "word") this.setTab("ascent");
    this.runs.showsStarts = false;
    this.player.draw(analysis);
    this.side.draw();
    const isSweep = rows === analysis.rows() && analysis.steps[step].kind !== "segment";
    if (
      isSweep && !wasFinal && !analysis.isFinal && tab === this.tab && !this.pyramid.sketch.gliding
    ) {
      this.tints.repaint();
      return map.element.hidden ? this.drawPyramid() : map.draw();
    }
    if (glides && !wantsLessMotion() && String(cuts) !== String(cutsNow())) {
      const hasArrived = await this.pyramid.sketch.glide(cuts, cutsNow(), (at) => map.draw(at));
      if (!hasArrived) return;
    }
    await this.draw();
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
    this.side.draw();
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

  clickWord(token) {
    this.side.search.value = this.analysis.word(token);
    this.chooseWord(token);
  }

  chooseWord(token) {
    this.token = token;
    this.openTab("word");
  }

  async draw() {
    this.player.draw(this.analysis);
    const drawn = this.drawPyramid();
    this.side.draw();
    this.prepareWords();
    this.reader.show(this.rules);
    await drawn;
    this.drawPlace();
  }

  /** Draw an edit. If it was of a boundary, keep that in view. */
  async drawEdit(isOfBoundary) {
    if (this.press.ended) await this.press.ended;
    const { gap } = this.editor;
    // The chart and the tints are redrawn when the server confirms it.
    this.pyramid.sketch.draw(this.analysis.rows());
    this.map.draw();
    this.editor.draw();
    this.side.draw();
    this.reader.update(this.rules);
    this.reader.select(gap, isOfBoundary);
    if (isOfBoundary && this.tab === "why") this.onExplain({ gap, level: this.editor.place.level });
    this.count("edited");
  }

  /** Draw the editor's choice of gap and section. */
  drawChoice() {
    this.reader.select(this.editor.gap);
    if (this.tab === "outline") this.side.draw();
    this.editor.draw();
  }

  /** Redraw what depends on the open tab. */
  drawDetails() {
    this.drawPyramid();
    this.side.draw();
    this.drawWords();
  }

  get theme() {
    const { color, backgroundColor } = getComputedStyle(this.element);
    const muted = color.replace(/^rgb\((.*)\)$/, "rgba($1, 0.7)");
    return { text: color, background: backgroundColor, muted };
  }

  get rules() {
    return sectionRules(this.analysis, this.editor?.subject.canWrite ?? true);
  }

  get chosenTokens() {
    return this.tab === "word" && this.token !== null ? this.analysis.occurrences(this.token) : [];
  }

  drawPyramid() {
    const { analysis } = this;
    const overlay = this.overlays.inForce;
    const hasMap = analysis.gamma && overlay !== "speakers";
    this.map.element.hidden = !(hasMap && this.map.isShown);
    this.overlays.draw(hasMap ? this.map.toggleButton() : "");
    this.drawnWidth = this.element.clientWidth;
    const view = { overlay, focus: this.explained, tokens: this.chosenTokens };
    if (!this.map.element.hidden) view.map = this.map;
    const drawn = this.pyramid.draw(analysis, view, this.theme);
    this.map.draw();
    this.effect.draw();
    this.editor?.draw();
    return drawn.then(() => this.drawPlace());
  }

  prepareWords() {
    this.tints.draw(this.analysis, this.tab === "word" ? this.token : null, this.explained);
  }

  drawWords() {
    this.prepareWords();
    this.reader.refresh();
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
    this.side.drawPlace(first);
  }
}
