// The chosen section's place in the outline, where its title, note and tags are typed.
// It is one lasting element, so that a redraw never takes the cursor or unfinished words.

class SectionCard {
  constructor(editor) {
    this.editor = editor;
    const field = (tag, label, properties) =>
      make(tag, { "aria-label": label, dir: "auto", onchange: () => this.commit(), ...properties });
    this.number = make("b");
    this.fields = {
      title: field("input", "Title", { enterKeyHint: "next" }),
      note: field("textarea", "Note", { placeholder: "Note", rows: 1 }),
      tags: field("input", "Tags", { placeholder: "Tags, with commas" }),
    };
    this.split = action(
      "Split at best place",
      "Where the model would cut it (S)",
      () => editor.split(),
    );
    this.keywords = make("bdi", { className: "sv-keywords" });
    this.others = make("div", {
      className: "sv-others",
      role: "group",
      "aria-label": "Suggestions",
    });
    const { title, note, tags } = this.fields;
    this.element = make(
      "div",
      { className: "sv-card", onkeydown: (event) => this.pressed(event) },
      make("div", {}, this.number, title),
      this.keywords,
      note,
      make("div", {}, tags, this.split),
      this.others,
    );
  }

  /** Show a section, and return the element. */
  show(section) {
    const { analysis, subject } = this.editor;
    const isSame = section.level === this.section?.level && section.start === this.section.start;
    if (!isSame) this.commit(); // A refit took away the section that was being written on.
    const before = this.shown;
    this.section = section;
    this.shown = { title: section.title, note: section.note, tags: section.tags.join(", ") };
    for (const [name, field] of Object.entries(this.fields)) {
      const isUnfinished = isSame && field.value !== before[name];
      if (!isUnfinished && field.value !== this.shown[name]) field.value = this.shown[name];
    }
    this.number.textContent = section.number;
    this.fields.title.placeholder = section.automatic || "Title";
    this.keywords.textContent = section.keywords.join(", ");
    if (!isSame) this.offer([]);
    this.drawOthers();
    this.split.hidden = !subject.hasHelp;
    this.split.ariaDisabled = section.end - section.start < 2;
    this.element.style.setProperty("--color", analysis.levels[section.level].color);
    this.element.style.setProperty("--indent", analysis.depth - 1 - section.level);
    this.element.segment = section;
    return this.element;
  }

  /** Offer the server's other titles, once it has sent those of this section. */
  drawOthers() {
    const { help, subject } = this.editor;
    this.others.hidden = !subject.hasHelp;
    if (help && String(help.titles) !== String(this.offered)) this.offer(help.titles);
  }

  offer(titles) {
    this.offered = titles;
    const take = (title) => {
      this.fields.title.value = title;
      this.commit();
      this.fields.title.focus({ preventScroll: true });
    };
    const chip = (title) =>
      button(make("bdi", {}, title), () => take(title), { title: "Use this title" });
    refill(this.others, ...titles.map(chip));
  }

  focus() {
    this.fields.title.focus({ preventScroll: true });
    this.fields.title.select();
  }

  /** Send whatever was typed since the section was shown. */
  commit() {
    if (!this.section) return;
    const changed = Object.entries(this.fields).filter(([name, f]) => f.value !== this.shown[name]);
    if (!changed.length) return;
    const writing = Object.fromEntries(changed.map(([name, field]) => [name, field.value]));
    Object.assign(this.shown, writing);
    if ("tags" in writing) writing.tags = writing.tags.split(",").map((tag) => tag.trim());
    const { start, level } = this.section;
    // Later, since this can be called in the middle of a redraw.
    queueMicrotask(() => this.editor.perform({ kind: "write", gap: start, level, writing }));
  }

  pressed(event) {
    const { editor } = this;
    if (event.isComposing) return;
    if (event.key === "Escape") {
      this.commit();
      editor.viewer.reader.element.focus({ preventScroll: true });
    } else if (event.key === "ArrowRight" && event.target === this.fields.title) {
      event.target.value ||= this.section.automatic ?? ""; // To change it, without typing it all.
    } else if (event.key === "Enter" && event.target === this.fields.title) {
      const all = editor.analysis.outline();
      const next = all[all.indexOf(editor.section) + (event.shiftKey ? -1 : 1)];
      this.commit();
      if (next) editor.chooseSection(next);
      this.focus();
    }
  }
}
