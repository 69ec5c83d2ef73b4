// The editor's two rows of buttons: one for the chosen gap, and one that is always there.

const OPENING_CHARACTERS = 60;

const KEYS = [
  ["← →", "Choose a gap in the text"],
  ["N, P", "Next, previous boundary"],
  ["C", "Cut here"],
  ["J, Delete", "Join"],
  ["Shift ← →", "Move the boundary"],
  ["Shift ↑ ↓", "Promote, demote"],
  ["S", "Split at the best place"],
  ["T", "Type the title; Enter goes on to the next"],
  ["Ctrl Z, Ctrl Y", "Undo, redo"],
];

function action(label, title, onclick, properties = {}) {
  return button(label, onclick, { className: "sv-action", title, ...properties });
}

class GapBar {
  constructor(editor) {
    this.editor = editor;
    this.element = make("div", {
      className: "sv-gap-bar",
      role: "toolbar",
      "aria-label": "Edit the chosen gap",
      hidden: true,
    });
  }

  draw() {
    const { editor } = this;
    const { gap, analysis, viewer } = editor;
    const hadFocus = this.element.contains(document.activeElement);
    this.element.hidden = !gap || !analysis.isFinal;
    if (!this.element.hidden) {
      const { times } = analysis.source;
      const actions = [
        make("span", {}, times ? clock(times[gap]) : `Sentence ${gap + 1}`),
        ...(editor.height ? this.boundaryActions() : this.cutActions()),
        viewer.onExplain && action("Why?", "The evidence here (Enter)", () => viewer.ask(gap)),
        action("×", "Close (Escape)", () => editor.choose(null, null), { "aria-label": "Close" }),
      ];
      refill(
        this.element,
        ...actions.filter(Boolean),
        ...(this.placesOf === gap ? this.nearby() : []),
      );
    }
    // The pressed button may be gone, and the keys must go on working.
    if (hadFocus && (this.element.hidden || !this.element.contains(document.activeElement))) {
      viewer.reader.element.focus({ preventScroll: true });
    }
  }

  cutActions() {
    const { editor } = this;
    return editor.analysis.levels.slice(0, -1).map(({ name, color }, level) =>
      action(`New ${name}`, `Cut here${level ? "" : " (C)"}`, () => editor.cut(level), {
        className: "sv-action sv-swatch",
        style: { "--color": color },
      })
    );
  }

  boundaryActions() {
    const { editor } = this;
    const { gap, height, analysis, subject } = editor;
    const nudge = (sign, name, to) =>
      action(sign, `${name} (Shift and an arrow)`, () => editor.move(to), {
        "aria-label": name,
        "aria-disabled": !editor.canMove(to),
      });
    const nameAt = (level) => analysis.levels[level].name;
    const isFree = analysis.segmentAt(height - 1, gap).placed_by === "method";
    return [
      action("Join", "Take this boundary away (J)", () => editor.join()),
      nudge("‹", "A sentence earlier", gap - 1),
      nudge("›", "A sentence later", gap + 1),
      height < analysis.depth &&
      action("Promote", `Start a ${nameAt(height)} here (Shift ↑)`, () => editor.promote(1)),
      height > 1 &&
      action("Demote", `Only a ${nameAt(height - 2)} (Shift ↓)`, () => editor.promote(-1)),
      isFree &&
      subject.canRelease &&
      action("Keep", "Keep it when the settings change (C)", () => editor.cut(height - 1)),
      subject.hasHelp && action("Other places", "The model's next-best places for it", () => {
        this.placesOf = this.placesOf === gap ? null : gap;
        this.draw();
      }, { "aria-expanded": this.placesOf === gap }),
      subject.canWrite && action("Rename", "Type its title (T)", () => editor.rename()),
    ];
  }

  /** The model's next-best places for the chosen boundary. */
  nearby() {
    const { editor } = this;
    const { help, gap, analysis } = editor;
    const list = (...children) => [make("div", { className: "sv-nearby" }, ...children)];
    if (help?.start !== gap) return list(hint("Asking the model…"));
    if (!help.nearby.length) return list(hint("There is no other place between its neighbours."));
    const places = help.nearby.map(([to, score]) => {
      const opening = analysis.sentence(to);
      const signed = `${score < 0 ? "−" : "+"}${Math.abs(score).toFixed(1)}`;
      const chip = action(
        `${to < gap ? "↑" : "↓"}${Math.abs(to - gap)} `,
        opening,
        () => editor.move(to),
      );
      chip.append(
        make("bdi", {}, shortened(opening, OPENING_CHARACTERS)),
        make("small", {}, signed),
      );
      return chip;
    });
    return list(
      ...places,
      hint("Move it there. The score is the model's, against where it is now."),
    );
  }
}

class EditStatus {
  constructor(editor) {
    this.editor = editor;
    this.label = make("b");
    this.message = make("p", { className: "sv-problem", role: "alert" });
    this.undo = action("Undo", "Ctrl+Z", () => editor.undo());
    this.redo = action("Redo", "Ctrl+Y", () => editor.redo());
    this.release = action(
      "Release",
      "Hand your boundaries back to the model. A section with a title or a note keeps its own.",
      () => editor.perform({ kind: "release" }),
    );
    const keys = KEYS.flatMap(([key, what]) => [make("kbd", {}, key), make("span", {}, what)]);
    const how = make(
      "details",
      {},
      make("summary", { className: "sv-action", "aria-label": "How to edit" }, "?"),
      make(
        "div",
        { className: "sv-keys" },
        make("p", {}, "Drag a boundary in the pyramid, or click between two sentences."),
        ...keys,
      ),
    );
    const parts = [this.label, this.undo, this.redo, this.release, how, this.message];
    this.element = make("div", { className: "sv-status" }, ...parts);
  }

  draw() {
    const { outbox, subject, analysis } = this.editor;
    this.label.textContent = `Editing ${subject.label}`;
    // Not `disabled`, which would drop the keyboard's focus.
    this.undo.ariaDisabled = outbox.undos < 1;
    this.redo.ariaDisabled = outbox.redos < 1;
    const hasOwn = analysis.finalRows[0].some(({ placed_by }) => placed_by === "person");
    this.release.hidden = !subject.canRelease || !(hasOwn || outbox.reply.hasJoins);
    this.markWaiting();
  }

  markWaiting() {
    const { outbox } = this.editor;
    const isWaiting = outbox.pending.length > 0;
    this.element.dataset.waiting = isWaiting;
    this.message.textContent = isWaiting
      ? "Not saved yet: waiting for segviz."
      : outbox.reply.problem;
  }
}
