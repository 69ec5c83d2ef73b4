// The editor's buttons: those for the chosen gap, and those that are always there.

/** @import { Abilities } from "../channel/protocol.d.ts" */
/** @import { Choice, Editor } from "./editor.js" */
import { action, disclosure, hint } from "../common/controls.js";
import { shortened, signed } from "../common/wording.js";
import { h } from "../vendor/preact.js";

const OPENING_CHARACTERS = 60;

/** The keys that this editor has, with what they do. @param {Editor} editor @param {Abilities} abilities */
function keysOf({ viewer: { analysis }, correction }, { canWrite, hasHelp }) {
  return [
    ["Ctrl F, /", "Find; Enter goes on to the next match"],
    ["← →", "Choose a gap in the text"],
    ["N, P", "Next, previous boundary"],
    ["C", "Cut here"],
    ["J, Delete", "Join"],
    ["Shift ← →", "Move the boundary"],
    analysis.levelCount > 1 && ["Shift ↑ ↓", "Promote, demote"],
    hasHelp && ["S", "Split at the best place"],
    canWrite && ["T", "Type the title; Enter goes on to the next. In the outline, just type"],
    canWrite && hasHelp && ["1 to 4", "Take a suggested title; while you type one, ↓ and ↑"],
    correction.isOffered && ["E", "Correct the sentence after the gap"],
    analysis.source.times && ["H, Space", "Hear the seconds around the gap; play or pause"],
    ["Ctrl Z, Ctrl Y", "Undo, redo"],
  ].filter((each) => Array.isArray(each));
}

/** @param {Editor} editor @param {Abilities} abilities */
export function undoButtons(editor, abilities) {
  const { finalRows, parts } = editor.viewer.analysis;
  const hasOwn = parts.Sections?.hasJoins ||
    finalRows[0].some((each) => each.placedBy === "person");
  // Not `disabled`, which would drop the keyboard's focus.
  const travel = (/** @type {"Undo" | "Redo"} */ kind, /** @type {string} */ keys) =>
    action(kind, keys, () => editor.travel(kind), { "aria-disabled": !editor.canTravel(kind) });
  return h(
    "div",
    { key: "undo", class: "sv-undo" },
    abilities.canRelease && hasOwn && action(
      "Release",
      "Hand your boundaries back to the model. A section with a title or a note keeps its own.",
      () => editor.perform({ kind: "Release" }),
    ),
    travel("Undo", "Ctrl+Z"),
    travel("Redo", "Ctrl+Y"),
    disclosure("?", "How to edit", "sv-shortcuts", [
      h("p", null, "Drag a boundary in the pyramid, or click between two sentences."),
      keysOf(editor, abilities).map(([key, what]) => [h("kbd", null, key), h("span", null, what)]),
    ]),
  );
}

/** @param {Editor} editor @param {Choice} choice @param {Abilities} abilities */
export function gapBar(editor, choice, abilities) {
  const { viewer } = editor;
  const { gap, height } = choice;
  // The pressed button may go, and the keys must go on working.
  const keepFocus = () =>
    requestAnimationFrame(() => {
      if (document.activeElement !== document.body) return;
      viewer.text.reader.element.focus({ preventScroll: true });
    });
  return h(
    "div",
    {
      class: "sv-gap-bar",
      role: "toolbar",
      "aria-label": "Edit the chosen gap",
      onclick: keepFocus,
    },
    h("span", null, viewer.analysis.placeName(gap)),
    gap > 0 && (height ? boundaryActions(editor, choice, abilities) : cutActions(editor)),
    editor.correction.isOffered &&
      action(
        "Correct",
        "Correct this sentence or its speaker (E)",
        () => editor.correction.open(gap),
        { key: "correct" },
      ),
    viewer.playback.url &&
      action("Hear", "The seconds around this gap (H)", () => viewer.playback.playAround(gap), {
        key: "hear",
      }),
    gap > 0 && viewer.home.explains &&
      action("Why?", "The evidence here (Enter)", () => viewer.panel.explain(gap), { key: "why" }),
    action("×", "Close (Escape)", () => editor.close(), { key: "close", "aria-label": "Close" }),
    editor.showsPlaces && h("div", { class: "sv-floating sv-nearby" }, nearby(editor, gap)),
  );
}

/** @param {Editor} editor */
function cutActions(editor) {
  return editor.viewer.analysis.levels.slice(0, -1).map(({ name, color }, level) =>
    action(`New ${name}`, `Cut here${level ? "" : " (C)"}`, () => editor.cut(level), {
      key: name,
      class: "sv-action sv-swatch",
      style: { "--color": color },
    })
  );
}

/** @param {Editor} editor @param {Choice} choice @param {Abilities} abilities */
function boundaryActions(editor, { gap, height }, { canRelease, hasHelp }) {
  const { viewer } = editor;
  const { levels, levelCount } = viewer.analysis;
  const nudge = (
    /** @type {string} */ sign,
    /** @type {string} */ name,
    /** @type {number} */ to,
  ) =>
    action(sign, `${name} (Shift and an arrow)`, () => editor.move(to), {
      "aria-label": name,
      "aria-disabled": !editor.canMove(to),
    });
  const isFree = viewer.analysis.segmentAt(height - 1, gap).placedBy === "method";
  const togglePlaces = () => {
    editor.showsPlaces = !editor.showsPlaces;
    viewer.draw();
  };
  return [
    action("Join", "Take this boundary away (J)", () => editor.join()),
    nudge("‹", "A sentence earlier", gap - 1),
    nudge("›", "A sentence later", gap + 1),
    height < levelCount &&
    action("Promote", `Start a ${levels[height].name} here (Shift ↑)`, () => editor.promote(1)),
    height > 1 &&
    action("Demote", `Only a ${levels[height - 2].name} (Shift ↓)`, () => editor.promote(-1)),
    isFree && canRelease &&
    action("Keep", "Keep it when the settings change (C)", () => editor.cut(height - 1)),
    hasHelp && action("Other places", "The model's next-best places for it", togglePlaces, {
      "aria-expanded": editor.showsPlaces,
    }),
  ];
}

/** The model's next-best places for the chosen boundary. @param {Editor} editor @param {number} gap */
function nearby(editor, gap) {
  const { suggestions, viewer: { analysis } } = editor;
  if (suggestions?.start !== gap) return hint("Asking the model…");
  if (!suggestions.nearby.length) return hint("There is no other place between its neighbours.");
  const places = suggestions.nearby.map(([to, score]) => {
    const label = [
      `${to < gap ? "↑" : "↓"}${Math.abs(to - gap)} `,
      h("bdi", null, shortened(analysis.sentence(to), OPENING_CHARACTERS)),
      h("small", null, signed(score)),
    ];
    return action(label, analysis.sentence(to), () => editor.move(to));
  });
  return [places, hint("Move it there. The score is the model's, against where it is now.")];
}
