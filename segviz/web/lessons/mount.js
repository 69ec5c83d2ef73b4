// A lesson's board as a Streamlit component.

/** @import { Component } from "../shell/component.js" */
/** @import { Deck, Options, Place } from "./board.js" */
import { kept } from "../shell/component.js";
import { Board } from "./board.js";
import { takeDraft } from "./draft.js";

/** Where each deck was left. @type {Map<string, Place>} */
const places = new Map();

/** @param {Component<Deck>} component */
export default function (component) {
  const [deck] = component.data;
  const draft = takeDraft();
  if (draft) component.setTriggerValue("draft", draft);
  const state = kept(component, () => ({
    element: component.parentElement.appendChild(document.createElement("div")),
    board: /** @type {Board | null} */ (null),
  }));
  /** @type {Options} */
  const options = {
    place: places.get(deck.id),
    onPlace: (place) => places.set(deck.id, place),
    onLink: (place) => component.setTriggerValue("link", place),
  };
  if (state.board?.deck.id === deck.id) {
    state.board.options = options;
  } else {
    state.board?.player.pause();
    state.board = new Board(deck, state.element, options);
  }
}
