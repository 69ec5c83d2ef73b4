// Correcting a sentence, or who says it. Only Escape and Cancel drop what has been typed.

/** @import { Viewer } from "../viewer/viewer.js" */
import { action, checkbox } from "../common/controls.js";
import { h } from "../vendor/preact.js";

/**
 * @typedef {object} Draft
 * @property {number} sentence
 * @property {string} before
 * @property {string} text
 * @property {string} speakerBefore
 * @property {string} speaker
 * @property {boolean | null} isEverywhere Null until the person has said.
 */

export class Correction {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {Draft | null} */
    this.draft = null;
  }

  /** The other editors' marks are placed by the sentences, so the text is corrected on Explore. */
  get isOffered() {
    return Boolean(this.viewer.abilities?.hasModel);
  }

  /** @param {number} sentence @param {"textarea" | "input"} field Gets the cursor. */
  open(sentence, field = "textarea") {
    const { viewer } = this;
    if (!this.isOffered) return;
    viewer.editor.chooseGap(sentence);
    const text = viewer.analysis.sentence(sentence);
    const speaker = viewer.analysis.source.speakers?.[sentence] ?? "";
    const before = { before: text, speakerBefore: speaker };
    this.draft = { sentence, text, speaker, isEverywhere: null, ...before };
    viewer.drawNow();
    viewer.text.reader.reveal(sentence);
    const box = viewer.element.querySelector(`.sv-correction ${field}`);
    if (box instanceof HTMLElement) box.focus({ preventScroll: true });
    if (box instanceof HTMLInputElement) box.select();
  }

  /** A new name replaces the old in every turn. Another speaker's name only takes this turn. */
  isEverywhere(/** @type {Draft} */ { isEverywhere, speaker, speakerBefore }) {
    const name = speaker.trim();
    const isTaken = name !== speakerBefore && this.viewer.analysis.source.speakers?.includes(name);
    return Boolean(speakerBefore) && (isEverywhere ?? !isTaken);
  }

  save() {
    const { draft, viewer: { editor } } = this;
    this.draft = null;
    if (!draft) return;
    const { sentence, before, text, speaker: name, speakerBefore } = draft;
    // The speaker goes first, since new words may split the sentence or delete it.
    if (name.trim() !== speakerBefore) {
      editor.perform({
        kind: "NameSpeaker",
        sentence,
        name,
        isEverywhere: this.isEverywhere(draft),
      });
    }
    if (text !== before) editor.perform({ kind: "Reword", sentence, before, text });
  }

  /** @param {boolean} isKept */
  end(isKept) {
    const { editor, text } = this.viewer;
    if (!isKept) this.draft = null;
    editor.close();
    text.reader.element.focus({ preventScroll: true });
  }

  /** @param {Draft} draft */
  view(draft) {
    const { viewer } = this;
    const change = (/** @type {Partial<Draft>} */ changes) => {
      Object.assign(draft, changes);
      viewer.draw();
    };
    const pressed = (/** @type {KeyboardEvent} */ event) => {
      const isEnter = event.key === "Enter" && !(event.target instanceof HTMLButtonElement);
      if (event.isComposing || !(isEnter || event.key === "Escape")) return;
      event.preventDefault();
      this.end(isEnter);
    };
    return h(
      "div",
      {
        class: "sv-correction",
        role: "group",
        "aria-label": "Correct the text",
        onkeydown: pressed,
      },
      h("textarea", {
        "aria-label": "The sentence",
        placeholder: "Saved empty, the sentence is deleted",
        dir: "auto",
        lang: viewer.analysis.source.language,
        value: draft.text,
        oninput: ({ currentTarget }) => change({ text: currentTarget.value }),
      }),
      viewer.analysis.source.speakers && h("input", {
        "aria-label": "Speaker",
        placeholder: "Speaker",
        dir: "auto",
        value: draft.speaker,
        oninput: ({ currentTarget }) => change({ speaker: currentTarget.value }),
      }),
      draft.speakerBefore &&
        checkbox(
          "in every turn",
          this.isEverywhere(draft),
          (isEverywhere) => change({ isEverywhere }),
        ),
      action("Cancel", "Escape", () => this.end(false), { key: "cancel" }),
      action("Save", "Enter", () => this.end(true), { key: "save", class: "sv-action sv-strong" }),
    );
  }
}
