// Shows a lesson's deck. Python has drawn every frame and escaped the reader's text (markup.py),
// so this file computes nothing: it chooses a frame and patches the page to match.

/** Make `node`'s children equal to `model`'s, keeping what can stay: no flicker, and moves glide. */
function patch(node, model) {
  const wanted = [...model.childNodes];
  wanted.forEach((twin, index) => {
    const child = node.childNodes[index];
    if (!child) node.append(twin);
    else if (child.isEqualNode(twin)) return;
    else if (child.nodeName !== twin.nodeName || !child.attributes) child.replaceWith(twin);
    else {
      for (const name of child.getAttributeNames()) {
        if (!twin.hasAttribute(name)) child.removeAttribute(name);
      }
      for (const { name, value } of twin.attributes) child.setAttribute(name, value);
      patch(child, twin);
    }
  });
  while (node.childNodes.length > wanted.length) node.lastChild.remove();
}

// By deck, the track and frame last shown. Kept in the tab, so that a step needs no server.
const places = ((window.segviz ??= {}).places ??= new Map());

class Board {
  /** `onLink([track, frame])` is called when the visitor wants to go on in another page. */
  constructor(deck, onLink) {
    this.deck = deck;
    this.picture = make("div", { className: deck.isEdited ? "picture edited" : "picture" });
    this.formula = make("div", { className: "formula" });
    this.caption = make("p", { className: "caption", "aria-live": "polite" });
    this.followPointer();
    const link = button(`${deck.link} →`, () => onLink([this.track, this.frame]), {
      className: "link",
    });
    const working = make("div", { className: "working" }, this.caption, this.formula);
    const symbols = make("p", { className: "symbols key", innerHTML: deck.symbols });
    this.element = make(
      "div",
      { className: "board" },
      make("div", { className: "idea", innerHTML: deck.idea }),
      make("div", { className: "stage" }, this.controls(), this.picture, working),
      make(
        "div",
        { className: "further" },
        symbols,
        make("div", { innerHTML: deck.question }),
        link,
      ),
    );
    this.show(...(places.get(deck.id) ?? [deck.start, deck.tracks[deck.start].start]));
  }

  controls() {
    const { deck } = this;
    this.choices = deck.tracks.map(({ label, start }, track) =>
      button("", () => this.jump(deck.plays ? start : this.frame, track), { innerHTML: label })
    );
    this.slider = make("input", {
      type: "range",
      min: 0,
      "aria-label": deck.slider,
      oninput: () => this.jump(this.slider.valueAsNumber),
    });
    this.value = make("b", { className: deck.plays ? "value short" : "value" });
    this.toggle = button("Play", () => (this.timer ? this.pause() : this.play()), {
      className: "play",
    });
    const stepper = (label, sign, step) =>
      button(sign, () => this.jump(this.frame + step), { "aria-label": label, title: label });
    const before = deck.plays
      ? [this.toggle, stepper("Previous step", "‹", -1), stepper("Next step", "›", 1)]
      : [make("span", {}, deck.slider)];
    const groups = [make("div", { className: "mover" }, ...before, this.slider, this.value)];
    if (deck.tracks.length > 1) {
      const properties = { className: "chooser", role: "group", "aria-label": deck.chooser };
      const chooser = make("div", properties, make("span", {}, deck.chooser), ...this.choices);
      groups.splice(deck.plays ? 0 : 1, 0, chooser);
    }
    return make("div", { className: "controls" }, ...groups);
  }

  followPointer() {
    const follow = (event) => {
      const frame = event.target.closest("[data-frame]")?.dataset.frame;
      if (frame !== undefined) this.jump(Number(frame));
    };
    // A finger that moves is scrolling the page, so only a mouse or a pen drags.
    const drag = (event) => event.buttons === 1 && event.pointerType !== "touch" && follow(event);
    Object.assign(this.picture, { onclick: follow, onpointerdown: drag, onpointermove: drag });
  }

  get last() {
    return this.deck.tracks[this.track].frames.length - 1;
  }

  show(track, frame) {
    const { blocks, tracks } = this.deck;
    this.track = track;
    this.frame = clamp(frame, 0, this.last);
    places.set(this.deck.id, [track, this.frame]);
    const [label, caption, picture, formula] = tracks[track].frames[this.frame];
    const parsed = (numbers) => make("div", { innerHTML: numbers.map((n) => blocks[n]).join("") });
    patch(this.picture, parsed(picture));
    patch(this.formula, parsed(formula));
    this.caption.textContent = caption;
    this.value.textContent = label || `${this.frame + 1} of ${this.last + 1}`;
    Object.assign(this.slider, {
      max: this.last,
      value: this.frame,
      ariaValueText: this.value.textContent,
    });
    this.choices.forEach((choice, index) => (choice.ariaPressed = index === track));
  }

  jump(frame, track = this.track) {
    this.pause();
    this.show(track, frame);
  }

  play() {
    const advance = () => {
      if (!this.element.isConnected) return this.pause();
      this.show(this.track, this.frame === this.last ? 0 : this.frame + 1);
      if (this.frame === this.last) this.pause();
    };
    this.timer = setInterval(advance, this.deck.tracks[this.track].delay);
    this.toggle.textContent = "Pause";
    advance();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.toggle.textContent = "Play";
  }
}

// Streamlit calls this on every run. The board lasts as long as the deck does.
export default function ({ parentElement, data, setTriggerValue }) {
  const state = (parentElement.segviz ??= {});
  state.report = (place) => setTriggerValue("link", place);
  if (state.board?.deck.id === data.id) return;
  const old = state.board;
  state.board = new Board(data, (place) => state.report(place));
  old?.element.remove();
  parentElement.append(state.board.element);
}
