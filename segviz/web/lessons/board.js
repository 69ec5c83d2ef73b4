// Shows a lesson's deck. Python has drawn every frame, so this file only chooses one.

import { button, embedded } from "../common/controls.js";
import { closest } from "../common/dom.js";
import { Player } from "../player/player.js";
import { h, render } from "../vendor/preact.js";
import { parsed } from "./markup.js";

/**
 * @typedef {object} Frame `picture` and `formula` are numbers of the deck's blocks of markup.
 * @property {number[]} picture
 * @property {number[]} formula
 * @property {string} caption
 * @property {string} label
 * @property {number} seconds
 * @property {Place & {label: string}} [offer]
 */
/**
 * @typedef {object} Deck From learn/board.py. learn/deck.py explains the fields.
 * @property {string} id
 * @property {"runs" | "stages" | "settings"} kind
 * @property {{label: string, frames: Frame[]}[]} tracks
 * @property {number} start
 * @property {string[]} blocks
 * @property {string} slider
 * @property {string} chooser
 * @property {string} idea
 * @property {string} symbols
 * @property {string} question
 * @property {string} link
 * @property {Record<string, string>} colors
 */
/** @typedef {{track: number, frame: number}} Place */
/**
 * @typedef {object} Options
 * @property {Place} [place] Where it opens. One that the deck lacks is ignored.
 * @property {(place: Place) => void} onPlace Hears of every frame that is shown.
 * @property {(place: Place) => void} [onLink] Opens the text in another page, which needs the app.
 */

let showsNumbers = false;

export class Board {
  /** @param {Deck} deck @param {HTMLElement} element @param {Options} options */
  constructor(deck, element, options) {
    this.deck = deck;
    this.element = element;
    this.options = options;
    this.place = { track: deck.start, frame: 0 };
    /** What the player runs through. @type {Place[]} */
    this.steps = [];
    this.player = new Player({
      label: deck.slider,
      invitation: "Play",
      onStep: (step) => this.show(this.steps[step]),
      seconds: () => this.frame.seconds,
    });
    this.open(options.place);
  }

  get frame() {
    return this.deck.tracks[this.place.track].frames[this.place.frame];
  }

  /** Go to a place, or to the start if the deck has no such place. @param {Place} [place] */
  open(place) {
    const exists = place && this.deck.tracks[place.track]?.frames[place.frame];
    this.jump(exists ? place : { track: this.deck.start, frame: 0 });
  }

  /**
   * Stages are played as one run. Any other track is a run of its own.
   * @param {Place} place
   */
  jump({ track, frame }) {
    const { tracks, kind } = this.deck;
    this.steps = tracks
      .flatMap(({ frames }, track) => frames.map((_, frame) => ({ track, frame })))
      .filter((step) => kind === "stages" || step.track === track);
    this.player.load(this.steps.length - 1);
    this.player.jump(this.steps.findIndex((step) => step.track === track) + frame);
  }

  /** @param {Place} place */
  show(place) {
    this.place = place;
    this.options.onPlace(place);
    this.player.tell(this.frame.label || `${this.player.step + 1} of ${this.steps.length}`, "");
    this.draw();
  }

  draw() {
    const { id, idea, symbols, question, link, colors } = this.deck;
    const { onLink } = this.options;
    const further = h(
      "div",
      { class: "further" },
      h("p", { class: "symbols key" }, parsed(symbols)),
      parsed(question),
      onLink && button(`${link} →`, () => onLink(this.place), { class: "link" }),
    );
    const board = h(
      "div",
      { key: id, class: `board${showsNumbers ? " numbers" : ""}`, style: colors },
      h("div", { class: "idea" }, parsed(idea)),
      h("div", { class: "stage" }, this.controls(), this.picture(), this.working()),
      further,
    );
    render(board, this.element);
    this.keepInView();
  }

  controls() {
    const { tracks, chooser, kind } = this.deck;
    const frame = kind === "settings" ? this.place.frame : 0;
    const choices = tracks.map(({ label }, track) =>
      button(label, () => this.jump({ track, frame }), {
        "aria-pressed": track === this.place.track,
      })
    );
    const group = { class: "chooser", role: "group", "aria-label": chooser };
    return h(
      "div",
      { class: "controls" },
      embedded(this.player.element, this.frame.label ? "mover" : "mover short"),
      tracks.length > 1 && h("div", group, h("span", null, chooser), choices),
    );
  }

  picture() {
    const follow = (/** @type {Event} */ event) => {
      const frame = closest(event, "[data-frame]")?.dataset.frame;
      if (frame) this.jump({ track: this.place.track, frame: Number(frame) });
    };
    // A finger that moves is scrolling the page, so only a mouse or a pen drags.
    const drag = (/** @type {PointerEvent} */ event) => {
      if (event.buttons === 1 && event.pointerType !== "touch") follow(event);
    };
    return h(
      "div",
      // It takes the focus so that the keys can scroll it. The slider reaches every frame.
      {
        class: "picture",
        tabIndex: 0,
        role: "group",
        "aria-label": "The lesson's picture",
        onclick: follow,
        onpointerdown: drag,
        onpointermove: drag,
      },
      this.joined(this.frame.picture),
    );
  }

  working() {
    const toggle = () => {
      showsNumbers = !showsNumbers;
      this.draw();
    };
    return h(
      "div",
      { class: "working" },
      h("p", { class: "caption", "aria-live": "polite" }, this.frame.caption, this.offer()),
      button("Numbers", toggle, { "aria-pressed": showsNumbers }),
      h("div", { class: "formula" }, this.joined(this.frame.formula)),
    );
  }

  offer() {
    const { offer } = this.frame;
    if (!offer) return null;
    const take = () => {
      this.jump(offer);
      this.player.scrubber.focus(); // The button has gone.
    };
    return button(offer.label, take, { class: "offer" });
  }

  /** @param {number[]} blocks */
  joined(blocks) {
    return parsed(blocks.map((number) => this.deck.blocks[number]).join(""));
  }

  /** A reader's long text scrolls inside the picture. Only the picture moves, never the page. */
  keepInView() {
    const picture = this.element.querySelector(".picture");
    const lit = picture?.querySelector("[aria-current]");
    if (!picture || !lit) return;
    const [own, view] = [lit, picture].map((each) => each.getBoundingClientRect());
    const bottom = own.bottom + parseFloat(getComputedStyle(lit).scrollMarginBottom);
    picture.scrollTop += Math.min(own.top - view.top, 0) + Math.max(bottom - view.bottom, 0);
  }
}
