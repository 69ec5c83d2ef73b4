// The tags and the note of one error. The first nine tags have a digit each.

/** @import { Note } from "./notes.js" */
import { make } from "../common/dom.js";

export class Tagger {
  /**
   * @param {(before: Note, after: Note, isTyping: boolean) => void} onChange
   * @param {() => void} onLeave Hears of the end of typing.
   */
  constructor(onChange, onLeave) {
    this.onChange = onChange;
    this.onLeave = onLeave;
    /** @type {string[]} */
    this.offered = [];
    /** @type {Note} */
    this.note = { tags: [], text: "" };
    this.buttons = make("div", { className: "sv-tags", role: "group", "aria-label": "Tags" });
    /** @type {HTMLInputElement} */
    this.newTag = make("input", {
      placeholder: "New tag (t)",
      "aria-label": "New tag",
      maxLength: 60,
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.typed(event, () => this.addTag()),
    });
    /** @type {HTMLTextAreaElement} */
    this.text = make("textarea", {
      placeholder: "Note (n)",
      "aria-label": "Note",
      dir: "auto",
      oninput: () => this.change({ text: this.text.value }, true),
      onchange: () => this.change({}),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.typed(event),
    });
    const keys = make("small", {}, "j and k, or ↓ and ↑, step. A digit tags. Enter ends typing.");
    this.element = make(
      "div",
      { className: "sv-tagger" },
      this.buttons,
      this.newTag,
      this.text,
      keys,
    );
  }

  /**
   * Add to the tags on offer. None is taken away, so that each keeps its digit.
   * @param {string[]} tags
   */
  offer(tags) {
    for (const tag of new Set(tags.filter((each) => !this.offered.includes(each)))) {
      const digit = this.offered.push(tag);
      const key = digit <= 9 ? [make("kbd", {}, String(digit))] : [];
      this.buttons.append(make("button", { onclick: () => this.toggle(tag) }, ...key, tag));
    }
    this.drawPressed();
  }

  /** @param {Note} note */
  show(note) {
    this.note = note;
    this.text.value = note.text;
    this.drawPressed();
  }

  /**
   * Show what another tab has added to the note. Saving trims it, which must not disturb typing.
   * @param {Note} note
   */
  catchUp(note) {
    const isSameText = note.text.trim() === this.note.text.trim();
    if (!isSameText) this.text.value = note.text;
    this.note = { tags: note.tags, text: this.text.value };
    this.drawPressed();
  }

  drawPressed() {
    this.offered.forEach((tag, index) => {
      this.buttons.children[index].ariaPressed = String(this.note.tags.includes(tag));
    });
  }

  /** @param {Partial<Note>} fields */
  change(fields, isTyping = false) {
    const before = this.note;
    this.note = { ...before, ...fields };
    this.drawPressed();
    this.onChange(before, this.note, isTyping);
  }

  /** @param {string} tag */
  toggle(tag) {
    const others = this.note.tags.filter((each) => each !== tag);
    this.change({ tags: others.length < this.note.tags.length ? others : [...others, tag] });
  }

  /** A comma parts tags, as it does in the CSV. */
  addTag() {
    const tags = this.newTag.value.split(",").map((tag) => tag.trim().replace(/\s+/g, " "));
    const added = [...new Set(tags.filter(Boolean))];
    this.newTag.value = "";
    this.offer(added);
    if (added.length) this.change({ tags: [...new Set([...this.note.tags, ...added])] });
  }

  /** @param {KeyboardEvent} event @param {() => void} [onEnter] */
  typed(event, onEnter) {
    event.stopPropagation(); // Streamlit has shortcuts of its own, and cannot see this field.
    const isEnter = event.key === "Enter" && !event.shiftKey;
    if (event.isComposing || !(isEnter || event.key === "Escape")) return;
    event.preventDefault();
    if (isEnter) onEnter?.();
    this.onLeave();
  }

  /**
   * Act on a key pressed outside any field. Return whether it was one of ours.
   * @param {string} key
   */
  pressed(key) {
    const tag = /^[1-9]$/.test(key) && this.offered[Number(key) - 1];
    const field = { t: this.newTag, n: this.text }[key];
    if (tag) this.toggle(tag);
    field?.focus();
    return Boolean(tag || field);
  }
}
