// The one editor, for an outline, a reference and paragraph breaks: what is chosen, and the
// commands that the buttons, the keys and the pyramid's handles share. The controller makes the edits.

/** @import { Command, Suggestions, Write } from "../channel/protocol.d.ts" */
/** @import { Segment } from "../viewer/analysis.js" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { closest } from "../common/dom.js";
import { Correction } from "./correction.js";
import { stepped } from "./suggested.js";

/**
 * A gap, and the section that it opens or lies in. A command moves the choice at once, so that the
 * next key need not wait for the controller's answer.
 * @typedef {object} Choice
 * @property {number} gap 0 for the first section, which no boundary opens.
 * @property {number} height How many levels cut there.
 * @property {number} level
 * @property {number} start
 * @property {number[]} between The boundaries on its two sides.
 */

export class Editor {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {Choice | null} */
    this.choice = null;
    /** @type {Suggestions | null} */
    this.answer = null;
    /** The last thing typed, with the spaces that the controller leaves out. @type {Write | null} */
    this.typed = null;
    this.choices = 0;
    this.wantsSplit = false;
    /** A step through the suggested titles that waits for them to arrive. */
    this.wantedStep = 0;
    /** The title that such steps replaced. */
    this.ownTitle = "";
    this.showsPlaces = false;
    this.isNaming = false;
    /** The cursor is in the card's tags. */
    this.isTagging = false;
    /** @type {Correction} */
    this.correction = new Correction(viewer);
  }

  /** The chosen section, once the controller has it. */
  get section() {
    const { choice, viewer: { analysis } } = this;
    const section = choice && analysis.isFinal && analysis.segmentAt(choice.level, choice.start);
    return section && section.start === choice.start ? section : null;
  }

  /** The model's suggestions, if they are for the chosen section as it stands. */
  get suggestions() {
    const { section, answer } = this;
    const isSame = answer?.level === section?.level && answer?.start === section?.start;
    return section && isSame && answer?.end === section.end ? answer : null;
  }

  /** @param {number} gap @param {number | null} level By default, the coarsest that cuts there. */
  chooseGap(gap, level = null) {
    const { viewer } = this;
    this.correction.save();
    viewer.runs.showFinal();
    this.choices += 1;
    this.wantsSplit = this.showsPlaces = false;
    this.wantedStep = 0;
    this.ownTitle = "";
    this.place(gap, level);
    viewer.text.reader.select(gap || null);
    viewer.draw();
  }

  /** @param {Segment} segment */
  chooseSection({ level, start }) {
    this.viewer.readAt(start);
    this.chooseGap(start, level);
  }

  /** @param {number} gap @param {number | null} level */
  place(gap, level) {
    const { analysis, abilities, link } = this.viewer;
    const height = gap ? analysis.height(gap) : 0;
    const section = analysis.segmentAt(level ?? Math.max(0, height - 1), gap);
    const { start, level: found } = section;
    const isSame = this.choice?.level === found && this.choice.start === start;
    this.choice = { gap, height, level: found, start, between: analysis.neighbours(gap) };
    if (abilities?.hasHelp && !(isSame && this.suggestions)) {
      link.ask({ kind: "Suggest", level: found, start });
    }
  }

  /** Check the choice against the sections, now that they reflect every command. */
  follow() {
    const { choice, viewer: { analysis } } = this;
    if (choice && analysis.isFinal) this.place(choice.gap, choice.level);
  }

  close() {
    this.correction.save();
    this.choice = null;
    this.isNaming = false;
    this.viewer.text.reader.select(null);
    this.viewer.draw();
  }

  /** @param {Suggestions} answer */
  takeSuggestions(answer) {
    this.answer = answer;
    if (this.wantsSplit) this.split();
    if (this.wantedStep) this.stepTitle(this.wantedStep);
  }

  /** @param {Command} command @param {Partial<Choice>} [expected] What becomes of the choice. */
  perform(command, expected) {
    const { viewer } = this;
    viewer.runs.showFinal();
    viewer.link.command(command);
    if (expected && this.choice) {
      const { gap, level } = Object.assign(this.choice, expected);
      viewer.text.reader.select(gap);
      if (viewer.panel.tab === "why") viewer.panel.ask(gap, level);
    }
    viewer.draw();
  }

  cut(level = 0) {
    if (!this.choice?.gap) return;
    const { gap, height } = this.choice;
    const expected = { height: Math.max(height, level + 1), level, start: gap };
    this.perform({ kind: "Cut", gap, level }, expected);
  }

  join() {
    if (!this.choice?.height) return;
    const { gap, between: [start] } = this.choice;
    this.perform({ kind: "Join", gap }, { height: 0, level: 0, start });
  }

  /** @param {number} to */
  canMove(to) {
    if (!this.choice?.height) return false;
    const { gap, between: [before, after] } = this.choice;
    return before < to && to < after && to !== gap;
  }

  /** @param {number} to */
  move(to) {
    if (!this.choice || !this.canMove(to)) return;
    const { gap, start } = this.choice;
    this.perform({ kind: "Move", gap, to }, { gap: to, start: start === gap ? to : start });
  }

  /** Promote the chosen boundary, or with -1 demote it. @param {number} by */
  promote(by) {
    if (!this.choice?.height) return;
    const { gap, height } = this.choice;
    const level = height - 1 + by;
    if (level < 0 || level >= this.viewer.analysis.levelCount) return;
    this.perform({ kind: "Promote", gap, level }, { height: level + 1, level, start: gap });
  }

  /** Cut the chosen section at its best place, as soon as the model has named it. */
  split() {
    const { suggestions } = this;
    this.wantsSplit = !suggestions && Boolean(this.choice && this.viewer.abilities?.hasHelp);
    if (!suggestions?.split) return;
    this.chooseGap(suggestions.split);
    this.cut(suggestions.level);
  }

  /** @param {"Undo" | "Redo"} kind */
  canTravel(kind) {
    const { status, link } = this.viewer;
    return !link.outbox.isApplied || Boolean(kind === "Undo" ? status?.undos : status?.redos);
  }

  /** @param {"Undo" | "Redo"} kind */
  travel(kind) {
    if (this.canTravel(kind)) this.perform({ kind });
  }

  /**
   * Send a field at every key, so that nothing typed is ever only in the page.
   * @param {Write["field"]} field @param {string} text
   * @param {"typed" | "suggested"} how Each is a step of undo, so a suggestion loses no typing.
   */
  write(field, text, how = "typed") {
    if (!this.choice) return;
    const { start, level } = this.choice;
    this.wantedStep = 0;
    this.typed = { kind: "Write", start, level, field, text };
    this.viewer.link.command(this.typed, `${this.choices} ${level} ${start} ${field} ${how}`);
    this.viewer.draw();
  }

  /** The title's field, while the card is shown. */
  get titleField() {
    const field = this.viewer.element.querySelector(".sv-card input");
    return field instanceof HTMLInputElement ? field : null;
  }

  /** Take the next suggested title, or with -1 the one before. @param {number} by */
  stepTitle(by) {
    const { suggestions, titleField: field } = this;
    this.wantedStep = suggestions ? 0 : by;
    if (!suggestions?.titles.length || !field) return;
    const { title, own } = stepped(suggestions.titles, field.value, this.ownTitle, by);
    this.ownTitle = own;
    this.write("title", field.value = title, "suggested");
  }

  /** Take a suggested title that the card shows. @param {number} index */
  takeTitle(index) {
    const title = this.suggestions?.titles[index];
    if (title && this.titleField) this.write("title", title, "suggested");
  }

  /** Put the cursor in the chosen section's title, before the next key arrives. */
  rename() {
    const { viewer } = this;
    if (!viewer.abilities?.canWrite) return;
    if (!this.choice) this.chooseSection(viewer.reading.section);
    this.isNaming = true;
    viewer.drawNow();
    this.titleField?.focus({ preventScroll: true });
    this.titleField?.select();
  }

  /** Go on to name the next section, or with -1 the one before. @param {number} by */
  renameNext(by) {
    const { choice } = this;
    if (!choice) return;
    const order = (/** @type {Segment} */ { start, level }) =>
      Math.sign(start - choice.start || choice.level - level);
    const others = this.viewer.panel.outline.sections().filter((each) => order(each) === by);
    const next = others.at(by > 0 ? 0 : -1);
    if (next) this.chooseSection(next);
    this.rename();
  }

  /** Choose the next boundary, or with -1 the one before. @param {number} by */
  jump(by) {
    const cuts = this.viewer.analysis.cuts(0, null);
    const from = this.choice?.gap ?? this.viewer.text.reader.place()?.sentence ?? 0;
    const gap = by > 0 ? cuts.find((cut) => cut > from) : cuts.findLast((cut) => cut < from);
    if (gap) this.chooseGap(gap);
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    const { target } = event;
    if (!this.viewer.abilities || !(target instanceof Element) || event.altKey) return;
    if (this.correction.draft && closest(event, ".sv-correction")) return;
    const isOurs = target.matches("body, .sv-viewer *, :has(.sv-viewer)");
    const hasControl = event.ctrlKey || event.metaKey;
    // The card's fields serve every section, so the browser's own undo would mix them up.
    const isTyping = target.matches("input:not([type=range], [type=checkbox]), textarea") &&
      !(hasControl && target.matches(".sv-card *"));
    if (!isOurs || isTyping || (target.matches("select") && !hasControl)) return;
    if (event.key === "Escape" && closest(event, ".sv-viewer")) this.close();
    if (target.matches(".sv-outline *") && event.key.length === 1 && !hasControl) return;
    const name = (hasControl ? "ctrl+" : "") + (event.shiftKey ? "shift+" : "") + event.key;
    const command = this.keys()[name.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    event.stopPropagation(); // Streamlit has keys of its own.
    command();
  }

  /** @returns {Record<string, (() => void) | undefined>} */
  keys() {
    const gap = this.choice?.gap ?? 0;
    const forward = this.viewer.analysis.source.isRightToLeft ? -1 : 1;
    // Some keyboards type digits with Shift.
    const digits = [0, 1, 2, 3].flatMap((index) =>
      ["", "shift+"].map((shift) => [`${shift}${index + 1}`, () => this.takeTitle(index)])
    );
    return {
      ...Object.fromEntries(digits),
      "ctrl+z": () => this.travel("Undo"),
      "ctrl+shift+z": () => this.travel("Redo"),
      "ctrl+y": () => this.travel("Redo"),
      c: () => this.cut(),
      j: () => this.join(),
      delete: () => this.join(),
      backspace: () => this.join(),
      "shift+arrowright": () => this.move(gap + forward),
      "shift+arrowleft": () => this.move(gap - forward),
      "shift+arrowup": () => this.promote(1),
      "shift+arrowdown": () => this.promote(-1),
      n: () => this.jump(1),
      p: () => this.jump(-1),
      s: () => this.split(),
      t: () => this.rename(),
      f2: () => this.rename(),
      e: () => this.choice && this.correction.open(gap),
      h: () => this.choice && this.viewer.playback.playAround(gap),
    };
  }
}
