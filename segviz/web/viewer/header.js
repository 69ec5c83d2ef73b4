// The line above the pyramid, and what the controller has to say below it.

/** @import { Remark } from "../channel/protocol.d.ts" */
/** @import { Viewer } from "./viewer.js" */
import { action, checkbox, chips } from "../common/controls.js";
import { counted } from "../common/wording.js";
import { undoButtons } from "../editor/bar.js";
import { h } from "../vendor/preact.js";

const MODES = /** @type {const} */ ([
  { value: "read", label: "Read" },
  { value: "model", label: "Model" },
]);

/** @param {Viewer} viewer */
export function header(viewer) {
  const { abilities, editor, finder, playback } = viewer;
  if (!viewer.isReady) return h("div", { class: "sv-header" }, progress(viewer));
  return h(
    "div",
    { class: "sv-header" },
    viewer.hasModel && modeSwitch(viewer),
    h("div", { key: "news", class: "sv-news" }, headline(viewer), progress(viewer)),
    headingSwitch(viewer),
    playback.offer(),
    abilities && undoButtons(editor, abilities),
    finder.box(),
  );
}

/** @param {Viewer} viewer */
function modeSwitch({ reading }) {
  return h(
    "div",
    { key: "modes", class: "sv-modes", role: "group", "aria-label": "View" },
    chips([...MODES], reading.mode, (mode) => reading.choose(mode)),
  );
}

/** @param {Viewer} viewer */
function headingSwitch({ controls, link }) {
  const isOn = link.pending("KeepHeadings")?.isOn ?? controls?.keepsHeadings ?? null;
  const help = "They stay as boundaries, with their titles, and the model divides their sections.";
  const choose = (/** @type {boolean} */ isOn) => link.command({ kind: "KeepHeadings", isOn });
  return isOn !== null && checkbox("Keep the file's headings", isOn, choose, help);
}

/** @param {Viewer} viewer */
function headline({ analysis, abilities, reading }) {
  const { finalRows, levels, sentenceCount, parts } = analysis;
  const counts = finalRows.map((row, level) => counted(row.length, levels[level].name)).reverse();
  // A reader has no use for how the fit went.
  const ofFit = reading.mode === "model" ? parts.Sections?.facts ?? [] : [];
  const facts = [counted(sentenceCount, "sentence"), ...counts, ...ofFit];
  const editing = abilities && !abilities.hasModel && `Editing ${abilities.label} `;
  const title = facts.join(" · ");
  return h("p", { class: "sv-headline", title }, editing && h("b", null, editing), title);
}

/** It fades in late, so that quick work never flashes. @param {Viewer} viewer */
function progress({ progress: { label, share }, link, status, isReady, runs }) {
  if (!label || !link.isOpen) return null;
  const isBehind = isReady && status && !status.isCurrent;
  const cancel = () => {
    runs.isAwaited = false;
    link.ask({ kind: "Cancel" });
  };
  return h(
    "div",
    { key: "progress", class: "sv-progress sv-late", role: "status" },
    h("progress", {
      key: share === null,
      "aria-label": label,
      ...share !== null && { value: share },
    }),
    h("span", null, isBehind && h("b", null, "Catching up. "), label),
    action("Cancel", "Stop this work", cancel),
  );
}

/** @param {Viewer} viewer */
export function remarks({ status, link, controls, known }) {
  const unsaved = link.outbox.pending.length
    ? "Your edits are kept in this browser, and will be saved when it is back."
    : "Trying again…";
  const lost = !link.isOpen && h(
    "p",
    { key: "lost", class: "sv-remark sv-problem sv-late", role: "alert" },
    `There is no connection to segviz. ${unsaved}`,
  );
  const follow = (/** @type {NonNullable<Remark["action"]>} */ request) =>
    request.kind === "Resume" ? link.ask(request) : link.command(request);
  const said = (status?.remarks ?? []).map(({ text, isProblem, button, action: request }) =>
    h(
      "p",
      {
        key: text,
        class: `sv-remark${isProblem ? " sv-problem" : ""}`,
        role: isProblem ? "alert" : "status",
      },
      h("span", null, text),
      request && action(button, "", () => follow(request)),
    )
  );
  const notes = controls?.showsParagraphs ? known?.parts.Paragraphs?.notes ?? [] : [];
  const asides = notes.map((note) => h("p", { key: note, class: "sv-hint" }, note));
  return h(
    "div",
    { class: "sv-remarks" },
    lost,
    h("div", { class: "sv-said", tabIndex: said.length > 2 ? 0 : null }, said),
    asides,
  );
}
