// A lesson as a page of the static site; see site/pages.py.

import { Board } from "../lessons/board.js";
import { fragmentOf, placeIn } from "./place.js";

// Browsers refuse to rewrite the address as often as a drag or a quick Play would.
const QUIET_MS = 350;

const deck = JSON.parse(document.getElementById("deck")?.textContent ?? "");
const element = document.createElement("div");
document.getElementById("board")?.shadowRoot?.append(element);

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

const board = new Board(deck, element, {
  place: placeIn(location.hash),
  onPlace() {
    clearTimeout(timer);
    timer = setTimeout(writePlace, QUIET_MS);
  },
});

/** Frames add nothing to the history, so Back leaves the lesson. */
function writePlace() {
  const fragment = fragmentOf(board.place);
  if (fragment !== location.hash) history.replaceState(null, "", fragment);
}

for (const end of ["click", "keyup", "pointerup"]) addEventListener(end, writePlace);
addEventListener("hashchange", () => board.open(placeIn(location.hash)));
