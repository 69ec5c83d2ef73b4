// The one editor, for an outline, a reference and paragraph breaks: what is chosen, and the
// commands that the buttons, the keys and the pyramid's handles share.

const MILLISECONDS_BEFORE_ASKING = 200;

class Editor {
  /** `send(name, value)` reaches the server. */
  constructor(viewer, send) {
    Object.assign(this, { viewer, send, gap: null, place: null });
    this.outbox = new Outbox((edits) => send("edits", edits));
    this.bar = new GapBar(this);
    this.status = new EditStatus(this);
    this.card = new SectionCard(this);
    this.handles = new Handles(this);
    this.listening = new AbortController();
    const options = { signal: this.listening.signal, capture: true };
    addEventListener("keydown", (event) => this.pressed(event), options);
    addEventListener("beforeunload", (event) => this.beforeLeaving(event), options);
  }

  close() {
    this.listening.abort();
    clearTimeout(this.asking);
  }

  /** Drop the choice, because another text has come. */
  forget() {
    this.gap = this.place = this.card.section = null;
  }

  beforeLeaving(event) {
    this.card.commit();
    if (this.outbox.pending.length) event.preventDefault();
  }

  get analysis() {
    return this.viewer.analysis;
  }

  /** What is being edited: {label, canWrite, canRelease, hasHelp}. */
  get subject() {
    return this.outbox.reply.subject;
  }

  /** The chosen section, as it stands now. */
  get section() {
    const { place, analysis } = this;
    if (!place || !analysis.isFinal) return null;
    return analysis.segmentAt(Math.min(place.level, analysis.depth - 1), place.sentence);
  }

  /** How many levels have a boundary at the chosen gap. */
  get height() {
    return this.gap ? this.analysis.height(this.gap) : 0;
  }

  /** The model's suggestions, if they are for the chosen section as it stands. */
  get help() {
    const [{ section }, { help }] = [this, this.outbox.reply];
    const isSame = (key) => help[key] === section[key];
    return help && section && ["level", "start", "end"].every(isSame) ? help : null;
  }

  /** Choose a gap, and the section that it opens or lies in. */
  chooseGap(gap, level = null) {
    this.viewer.showFinal();
    level ??= Math.max(0, this.analysis.height(gap) - 1);
    this.choose(gap, { level, sentence: gap });
  }

  chooseSection({ level, start }) {
    this.viewer.showFinal();
    this.viewer.readAt(start);
    this.choose(start || null, { level, sentence: start });
  }

  choose(gap, place) {
    this.card.commit();
    Object.assign(this, { gap, place, wantsSplit: false });
    this.viewer.drawChoice();
    this.askForHelp();
  }

  askForHelp() {
    clearTimeout(this.asking);
    if (!this.place || !this.subject.hasHelp) return;
    this.asking = setTimeout(() => this.send("place", this.place), MILLISECONDS_BEFORE_ASKING);
  }

  /** Make an edit, and draw it without waiting for the server. */
  perform(edit, gap = this.gap, level = null) {
    const { analysis } = this;
    if (edit.kind !== "write") this.card.commit();
    this.viewer.showFinal();
    analysis.finalRows = this.outbox.add(edit, analysis.finalRows);
    this.status.markWaiting(); // At once: the drawing may have to wait for a press to end.
    if (gap && edit.kind !== "write") {
      this.gap = gap;
      this.place = { level: level ?? Math.max(0, analysis.height(gap) - 1), sentence: gap };
      this.askForHelp();
    }
    this.viewer.drawEdit(edit.kind !== "write" && edit.gap !== undefined);
  }

  cut(level = 0) {
    if (this.gap) this.perform({ kind: "cut", gap: this.gap, level });
  }

  join() {
    if (this.height) this.perform({ kind: "join", gap: this.gap });
  }

  canMove(to) {
    if (!this.height) return false;
    const [before, after] = this.analysis.around(this.gap);
    return before < to && to < after && to !== this.gap;
  }

  move(to) {
    if (this.canMove(to)) this.perform({ kind: "move", gap: this.gap, to }, to);
  }

  /** Promote the chosen boundary, or with -1 demote it. */
  promote(by) {
    const level = this.height - 1 + by;
    if (!this.height || level < 0 || level >= this.analysis.depth) return;
    this.perform({ kind: "level", gap: this.gap, level });
  }

  /** Cut the chosen section at its best place, as soon as the server has named it. */
  split() {
    const { help } = this;
    this.wantsSplit = !help && Boolean(this.section) && this.subject.hasHelp;
    if (help?.split) this.perform({ kind: "cut", gap: help.split, level: help.level }, help.split);
  }

  undo() {
    if (this.outbox.undos > 0) this.perform({ kind: "undo" });
  }

  redo() {
    if (this.outbox.redos > 0) this.perform({ kind: "redo" });
  }

  /** Put the cursor in the chosen section's title. */
  rename() {
    if (!this.section || !this.subject.canWrite) return;
    if (this.viewer.tab !== "outline") this.viewer.openTab("outline");
    this.viewer.map.giveWay();
    this.card.focus();
  }

  /** Choose the next boundary, or with -1 the one before. */
  jump(by) {
    const cuts = this.analysis.cuts(0, this.analysis.lastStep);
    const from = this.gap ?? this.viewer.reader.place()?.sentence ?? 0;
    const gap = by > 0 ? cuts.find((cut) => cut > from) : cuts.findLast((cut) => cut < from);
    if (gap) this.chooseGap(gap);
  }

  pressed(event) {
    const { target } = event;
    const isOurs = target === document.body || target.matches(".sv-viewer *, :has(.sv-viewer)");
    const isTyping = target.matches("input:not([type=range]), textarea");
    if (!isOurs || isTyping || event.altKey || !this.viewer.element.isConnected || !this.analysis) {
      return;
    }
    const forward = this.analysis.source.rightToLeft ? -1 : 1;
    const prefix = (event.ctrlKey || event.metaKey ? "ctrl+" : "") +
      (event.shiftKey ? "shift+" : "");
    const commands = {
      "ctrl+z": () => this.undo(),
      "ctrl+shift+z": () => this.redo(),
      "ctrl+y": () => this.redo(),
      c: () => this.cut(),
      j: () => this.join(),
      delete: () => this.join(),
      backspace: () => this.join(),
      "shift+arrowright": () => this.move(this.gap + forward),
      "shift+arrowleft": () => this.move(this.gap - forward),
      "shift+arrowup": () => this.promote(1),
      "shift+arrowdown": () => this.promote(-1),
      n: () => this.jump(1),
      p: () => this.jump(-1),
      s: () => this.split(),
      t: () => this.rename(),
      f2: () => this.rename(),
    };
    if (event.key === "Escape" && target.closest(".sv-viewer")) this.choose(null, null);
    const command = commands[prefix + event.key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    event.stopPropagation(); // Streamlit has keys of its own.
    command();
  }

  draw() {
    this.bar.draw();
    this.status.draw();
    this.handles.draw();
    this.card.drawOthers();
  }
}
