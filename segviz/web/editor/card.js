// Where the chosen section's title, note and tags are typed. It never moves in the page, so no
// redraw takes the cursor.

/** @import { Abilities, Write } from "../channel/protocol.d.ts" */
/** @import { Choice, Editor } from "./editor.js" */
import { action, button } from "../common/controls.js";
import { h } from "../vendor/preact.js";
import { completions } from "./tags.js";

/** @param {string} text */
const oneLine = (text) => text.trim().split(/\s+/).join(" ");

/** What the controller makes of each field, so that its echo never eats a space or a comma. */
export const TIDIED = {
  title: oneLine,
  note: (/** @type {string} */ text) => text.trim(),
  tags: (/** @type {string} */ text) =>
    [...new Set(text.split(",").map(oneLine))].filter(Boolean).join(", "),
};

/** @param {Editor} editor @param {Choice} choice @param {Write["field"]} field */
function valueOf({ section, typed, viewer }, { start, level }, field) {
  const isHere = (/** @type {Write} */ write) =>
    write.start === start && write.level === level && write.field === field;
  const waiting = viewer.link.outbox.pending.map(({ command }) => command)
    .filter((command) => command.kind === "Write").findLast(isHere);
  const known = (field === "tags" ? section?.tags.join(", ") : section?.[field]) ?? "";
  if (waiting) return waiting.text;
  return typed && isHere(typed) && TIDIED[field](typed.text) === known ? typed.text : known;
}

/** @param {Editor} editor @param {Choice} choice @param {Abilities} abilities */
export function card(editor, choice, { hasHelp }) {
  const { section, suggestions, viewer } = editor;
  const field = (/** @type {Write["field"]} */ name, /** @type {string} */ label) => ({
    "aria-label": label,
    dir: "auto",
    value: valueOf(editor, choice, name),
    oninput: (/** @type {{currentTarget: {value: string}}} */ event) =>
      editor.write(name, event.currentTarget.value),
  });
  const take = (/** @type {string} */ title) => {
    editor.write("title", title, "suggested");
    editor.rename();
  };
  const goOn = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && !event.isComposing) editor.renameNext(event.shiftKey ? -1 : 1);
  };
  const inTitle = (/** @type {KeyboardEvent & {currentTarget: HTMLInputElement}} */ event) => {
    if (event.isComposing) return;
    goOn(event);
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by && !(event.shiftKey || event.altKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      editor.stepTitle(by);
    }
    // To change the automatic title without typing it all.
    if (event.key === "ArrowRight" && !event.currentTarget.value && section?.automatic) {
      editor.write("title", event.currentTarget.value = section.automatic);
    }
  };
  const known = () => [...viewer.analysis.tags(), ...viewer.tags];
  const tags = editor.isTagging ? completions(valueOf(editor, choice, "tags"), known()) : [];
  const inTags = (/** @type {KeyboardEvent & {currentTarget: HTMLInputElement}} */ event) => {
    const { currentTarget: box, key } = event;
    const isUnfinished = /[^,\s]\s*$/.test(box.value) && !event.shiftKey && !event.isComposing;
    if (key === "Enter" && isUnfinished) return editor.write("tags", box.value += ", ");
    goOn(event);
    const [first] = completions(box.value, known());
    const takes = key === "ArrowDown" ||
      (key === "ArrowRight" && box.selectionStart === box.value.length);
    if (first && takes && !event.isComposing) editor.write("tags", box.value = first.text);
  };
  const tagging = (/** @type {boolean} */ isTagging) => () => {
    editor.isTagging = isTagging;
    viewer.draw();
  };
  const leave = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    editor.isNaming = false;
    viewer.text.reader.element.focus({ preventScroll: true });
    viewer.draw();
  };
  const titles = suggestions?.titles ?? [];
  const taken = titles.indexOf(valueOf(editor, choice, "title"));
  const { color } = viewer.analysis.levels[choice.level];
  return h(
    "div",
    { class: "sv-card", style: { "--color": color }, onkeydown: leave },
    h(
      "div",
      null,
      h("b", null, section?.number ?? "…"),
      h("input", {
        ...field("title", "Title"),
        placeholder: section?.automatic || "Title",
        enterKeyHint: "next",
        onkeydown: inTitle,
      }),
    ),
    h(
      "div",
      null,
      h("textarea", { ...field("note", "Note"), placeholder: "Note", rows: 1 }),
      h("input", {
        ...field("tags", "Tags"),
        placeholder: "Tags, with commas",
        enterKeyHint: "next",
        autocomplete: "off",
        onkeydown: inTags,
        onfocus: tagging(true),
        onblur: tagging(false),
      }),
    ),
    tags.length > 0 && h(
      "div",
      { key: "tags", class: "sv-others", role: "group", "aria-label": "Tags in use" },
      tags.map(({ tag, text }, index) =>
        button([!index && "→ ", h("bdi", null, tag)], () => editor.write("tags", text), {
          key: tag,
          tabIndex: -1,
          onpointerdown: (/** @type {Event} */ event) => event.preventDefault(), // The cursor stays.
        })
      ),
    ),
    hasHelp && !tags.length && h(
      "div",
      { class: "sv-others", role: "group", "aria-label": "Suggestions" },
      action("Split at best place", "Where the model would cut it (S)", () => editor.split(), {
        "aria-disabled": !section || section.end - section.start < 2,
      }),
      titles.map((title, index) =>
        button(h("bdi", null, title), () => take(title), {
          key: title,
          title: `Use this title (${index + 1}; while you type a title, ↓ and ↑)`,
          "aria-pressed": index === taken,
          "data-digit": index + 1,
          "data-arrow": { 1: "↓", [-1]: "↑" }[index - taken] ?? "",
        })
      ),
    ),
  );
}
