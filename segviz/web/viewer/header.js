// The line above the pyramid, and what the controller has to say below it.

/** @import { Remark } from "../channel/protocol.d.ts" */
/** @import { Viewer } from "./viewer.js" */
import { action } from "../common/controls.js";
import { counted } from "../common/wording.js";
import { undoButtons } from "../editor/bar.js";
import { h } from "../vendor/preact.js";

/** @param {Viewer} viewer */
export function header(viewer) {
  return h(
    "div",
    { class: "sv-header" },
    viewer.isReady && viewer.controls && viewer.stage.sliders.menus(viewer.controls),
    viewer.isReady && headline(viewer),
    progress(viewer),
    viewer.isReady && viewer.abilities && undoButtons(viewer.editor, viewer.abilities),
  );
}

/** @param {Viewer} viewer */
function headline({ analysis, abilities }) {
  const { finalRows, levels, sentenceCount, parts } = analysis;
  const counts = finalRows.map((row, level) => counted(row.length, levels[level].name)).reverse();
  const facts = [counted(sentenceCount, "sentence"), ...counts, ...parts.Sections?.facts ?? []];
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
  return h("div", { class: "sv-remarks" }, lost, said, asides);
}
