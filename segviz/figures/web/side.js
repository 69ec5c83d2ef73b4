// The side panel: its tabs, and the pane of the one that is open.

const CROWDED_OUTLINE = 600;

class Side {
  constructor(viewer) {
    this.viewer = viewer;
    this.tabs = make("div", { className: "sv-tabs" });
    this.pane = make("div", { className: "sv-pane", onkeydown: (event) => this.pressed(event) });
    this.element = make("div", { className: "sv-side" }, this.tabs, this.pane);
    this.found = make("div");
    this.search = make("input", {
      type: "search",
      placeholder: "Find a word",
      "aria-label": "Find a word",
      oninput: () => viewer.chooseWord(viewer.analysis.findWord(this.search.value)),
    });
    this.outline = new OutlineList((segment, event) => {
      viewer.chooseAt(segment.start, segment.level);
      if (event.pointerType !== "touch") viewer.editor?.rename(); // A keyboard would hide the text.
    });
  }

  draw() {
    const { viewer, pane } = this;
    const { analysis } = viewer;
    const tabs = [
      { value: "outline", label: "Outline" },
      analysis.fit.steps.length > 0 && { value: "ascent", label: "Ascent" },
      viewer.onExplain && { value: "why", label: "Why this boundary?" },
      { value: "word", label: "Word" },
    ].filter(Boolean);
    if (!tabs.some(({ value }) => value === viewer.tab)) viewer.tab = "outline";
    const { tab } = viewer;
    refill(this.tabs, ...choiceButtons(tabs, tab, (chosen) => viewer.openTab(chosen)));
    const isNewTab = pane.dataset.tab !== tab;
    pane.dataset.tab = tab;
    if (isNewTab) pane.scrollTop = 0;
    if (tab === "outline") {
      this.drawOutline();
    } else if (tab === "why") {
      refill(pane, ...whyPane(analysis, viewer.explained, (gap, at) => viewer.ask(gap, at)));
    } else if (tab === "word") {
      if (isNewTab) pane.replaceChildren(this.search, this.found);
      refill(this.found, ...this.words());
    } else {
      if (isNewTab) pane.replaceChildren(...viewer.runs.elements);
      viewer.runs.draw();
    }
  }

  /** The chosen word's places, or else the chosen segment's distribution. */
  words() {
    const { viewer } = this;
    const { analysis, inspected, chosenTokens } = viewer;
    const isOfSegment = !chosenTokens.length && analysis.gamma && inspected?.level < analysis.depth;
    this.search.hidden = Boolean(isOfSegment) && !this.search.matches(":focus");
    if (!isOfSegment) return wordPane(analysis, chosenTokens, (at) => viewer.readAt(at));
    return distributionPane(
      analysis,
      inspected.level,
      inspected.sentence,
      (at) => viewer.clickWord(at),
    );
  }

  pressed(event) {
    const side = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
    const from = event.target.closest(".sv-entry, .sv-card");
    if (!side || !from || event.shiftKey || event.target.matches("textarea")) return;
    event.preventDefault();
    (from[side]?.querySelector("input") ?? from[side])?.focus();
  }

  drawOutline() {
    const { pane, viewer: { editor, analysis } } = this;
    const section = editor?.subject.canWrite && editor.section;
    const before = editor?.card.element.isConnected && editor.card.section;
    const card = section ? editor.card.show(section) : null;
    const entries = this.outline.entries(analysis, card);
    pane.classList.toggle("sv-crowded", entries.length > CROWDED_OUTLINE);
    reconcile(pane, entries);
    if (!card || (before?.start === section.start && before.level === section.level)) return;
    const [top, bottom] = [card.offsetTop - 30, card.offsetTop + card.offsetHeight + 30];
    // In a pane too short for the card, its title comes first.
    pane.scrollTop = Math.min(top, Math.max(pane.scrollTop, bottom - pane.clientHeight));
  }

  /** Mark the outline's entry for the sentence being read, and keep it in view. */
  drawPlace(sentence) {
    const { pane, viewer } = this;
    if (viewer.tab !== "outline") return;
    const current = [...pane.children].findLast((entry) => entry.segment?.start <= sentence);
    if (!current || current.ariaCurrent) return;
    const before = pane.querySelector("[aria-current]");
    if (before) Object.assign(before, { ariaCurrent: null, tabIndex: -1 });
    Object.assign(current, {
      ariaCurrent: "location",
      tabIndex: current.type === "button" ? 0 : -1,
    });
    // The section being edited stays in view for as long as its text does.
    const chosen = viewer.editor?.section;
    if (chosen && chosen.end > sentence && chosen.start < viewer.reader.inView()[1]) return;
    if (chosen && pane.contains(document.activeElement)) return;
    const offset = current.offsetTop - pane.scrollTop;
    if (offset < 0 || offset > pane.clientHeight - 20) {
      pane.scrollTop += offset - pane.clientHeight / 3;
    }
  }
}
