// A page of a corpus's errors: a table to step through, the text at the chosen one, and its tags.

const ERROR_COLUMNS = [
  ["document", "Text"],
  ["method", "System"],
  ["kind", "Error"],
  ["depth", "Level", "1 is the coarsest"],
  ["gap", "At", "The number of the sentence that follows"],
  ["distance", "Off by", "Sentences to the other side's nearest boundary"],
  ["before", "Sentence before"],
  ["after", "Sentence after"],
  [
    "evidence",
    "Words",
    "The word model's log score for a cut, before the cost of one more segment",
  ],
  ["shift", "Shift", "How far the two sides' words differ, in σ. Chance reaches 3.3"],
  ["score", "Score", "The system's own score for this gap"],
  ["tags", "Tags"],
];
const UNSORTABLE = ["before", "after", "tags"];
const PAUSE_MS = 250;

class ErrorTable {
  constructor() {
    /** Set by the owner: takes a message for the server. */
    this.send = null;
    /** Edits that the server has yet to confirm, by their error's key as JSON. */
    this.edits = new Map();
    this.reader = new Reader(null);
    this.reader.element.classList.add("sv-framed");
    this.tagger = new Tagger((...change) => this.edited(...change), () => this.focus());
    this.table = make("table", { role: "grid", "aria-label": "Errors" });
    this.list = make("div", { className: "sv-list", tabIndex: 0 }, this.table);
    this.account = make("p", { className: "sv-account", "aria-live": "polite" });
    const step = (label, by) => make("button", { onclick: () => this.go(this.place + by) }, label);
    this.count = make("span");
    const steps = make("div", { className: "sv-steps" }, step("Previous", -1), step("Next", 1));
    steps.append(this.count);
    const side = make("div", { className: "sv-side" }, steps, this.account, this.tagger.element);
    this.chosen = make("div", { className: "sv-chosen" }, this.reader.element, side);
    this.element = make("div", { className: "sv-errors" }, this.list, this.chosen);
    this.onKey = (event) => this.pressed(event);
  }

  update(data) {
    const isNewList = data.listed !== this.data?.listed;
    const isNewPage = isNewList || data.first !== this.data.first;
    this.data = data;
    if (data.confirmed === this.lastSent && !this.timer) this.edits.clear();
    if (isNewList) Object.assign(this, { place: data.place, order: data.order });
    if (isNewPage) this.drawRows();
    this.tagger.offer(data.tags);
    this.rows.forEach((_, index) => this.drawTags(index));
    if (isNewPage) this.showChosen();
    else if (this.index >= 0) this.tagger.catchUp(this.noteAt(this.index));
    this.element.dataset.shown = data.listed;
    // On the document, so that the keys work straight after a filter is changed.
    document.addEventListener("keydown", this.onKey);
  }

  /** The chosen error's place in this page, or -1 while its page is on its way. */
  get index() {
    const index = this.place - this.data.first;
    return index >= 0 && index < this.data.rows.length ? index : -1;
  }

  noteAt(index) {
    return this.edits.get(JSON.stringify(this.data.keys[index]))?.after ?? this.data.notes[index];
  }

  drawRows() {
    const { rows, first } = this.data;
    const hasScores = rows.some((row) => row.cells.score) || this.order[0] === "score";
    const columns = ERROR_COLUMNS.filter(([name]) => name !== "score" || hasScores);
    this.rows = rows.map((row, index) => {
      const cells = columns.map(([name]) => {
        const text = row.cells[name] ?? "";
        return make("td", { className: `sv-${name}-cell`, title: text }, make("bdi", {}, text));
      });
      const properties = { style: { "--color": row.color }, onclick: () => this.go(first + index) };
      return make("tr", properties, ...cells);
    });
    const head = make("tr", {}, ...columns.map((column) => this.heading(...column)));
    this.table.replaceChildren(make("thead", {}, head), make("tbody", {}, ...this.rows));
    this.table.dataset.empty = rows.length ? "" : "No error passes these filters.";
    this.chosen.hidden = !rows.length;
  }

  /** A click sorts upwards, the next downwards, and a third not at all. */
  heading(name, title, hint = "") {
    const cell = make("th", { className: `sv-${name}-cell`, title: hint });
    if (UNSORTABLE.includes(name)) return Object.assign(cell, { textContent: title });
    const [order, isDescending] = this.order;
    const arrow = order !== name ? "" : isDescending ? " ▾" : " ▴";
    if (arrow) cell.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    const sort = () => {
      this.order = arrow && isDescending ? [null, false] : [name, Boolean(arrow)];
      this.report();
    };
    cell.append(make("button", { onclick: sort }, title + arrow));
    return cell;
  }

  drawTags(index) {
    const { tags, text } = this.noteAt(index);
    const cell = this.rows[index].lastChild;
    cell.textContent = `${text ? "✎ " : ""}${tags.join(", ")}`;
    cell.title = [tags.join(", "), text].filter(Boolean).join("\n");
  }

  go(place) {
    this.place = clamp(place, 0, Math.max(0, this.data.total - 1));
    this.showChosen();
    this.report(this.index < 0 ? 0 : PAUSE_MS);
  }

  showChosen() {
    const { index } = this;
    this.chosen.inert = index < 0;
    this.rows.forEach((row, each) => row.setAttribute("aria-selected", each === index));
    if (index < 0) return;
    const [row, element, { list }] = [this.data.rows[index], this.rows[index], this];
    const [top, margin] = [element.offsetTop, 2 * element.offsetHeight];
    list.scrollTop = clamp(list.scrollTop, top + margin - list.clientHeight, top - margin);
    const [place, total] = [this.place + 1, this.data.total].map((n) => n.toLocaleString("en"));
    this.count.textContent = `${place} of ${total}`;
    this.account.textContent = row.account;
    this.tagger.show(this.noteAt(index));
    this.reader.setText(row.source);
    this.reader.show(row.marks);
    this.reader.scrollTo(row.gap, this.reader.element.clientHeight * 0.42);
  }

  /** The server gets the note before and after, to merge the change with another tab's. */
  edited(before, after, isTyping) {
    if (this.index < 0) return;
    const key = this.data.keys[this.index];
    const name = JSON.stringify(key);
    const begun = this.edits.get(name) ?? { id: Math.random().toString(36), key, before };
    this.edits.set(name, { ...begun, after });
    this.drawTags(this.index);
    this.report(isTyping ? PAUSE_MS : 0);
  }

  /** Tell the server where we are and what was written, once `delay` has passed without more. */
  report(delay = 0) {
    clearTimeout(this.timer);
    this.timer = delay ? setTimeout(() => this.report(), delay) : null;
    if (delay) return;
    const edits = [...this.edits.values()];
    const { place, order, data } = this;
    this.lastSent = Math.random().toString(36);
    this.send({ id: this.lastSent, listed: data.listed, place, order, edits });
  }

  focus() {
    this.list.focus({ preventScroll: true });
  }

  pressed(event) {
    if (!this.element.isConnected) return document.removeEventListener("keydown", this.onKey);
    const [target] = event.composedPath();
    const isTyping = target.matches?.("textarea, input:not([type=checkbox]), [role=listbox]");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const ownsArrows = target === document.body || target.tagName === "SECTION" ||
      (this.element.contains(target) && target !== this.reader.element);
    const arrows = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };
    const step = { j: 1, k: -1, ...(ownsArrows ? arrows : {}) }[event.key];
    if (step) this.go(this.place + step);
    if (step || (this.index >= 0 && this.tagger.pressed(event.key))) event.preventDefault();
  }
}
