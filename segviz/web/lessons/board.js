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

// Kept in the tab, so that neither needs the server: each deck's last track and frame, and
// whether the reader has asked for the numbers.
const reader = ((window.segviz ??= {}).learner ??= { places: new Map(), wantsNumbers: false });

// With reduced motion nothing glides (shapes.css), and no frame is shown for less than this.
const CALM_SECONDS = 1.5;

class Board {
  /** `onLink([track, frame])` is called when the visitor wants to go on in another page. */
  constructor(deck, onLink) {
    this.deck = deck;
    this.picture = make("div", { className: "picture" });
    this.formula = make("div", { className: "formula" });
    this.caption = make("p", { className: "caption", "aria-live": "polite" });
    this.followPointer();
    const link = button(`${deck.link} →`, () => onLink([this.track, this.frame]), {
      className: "link",
    });
    this.numbers = button("Numbers", () => this.showNumbers(!reader.wantsNumbers));
    const working = make("div", { className: "working" }, this.caption, this.numbers, this.formula);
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
    this.showNumbers(reader.wantsNumbers);
    this.show(...(reader.places.get(deck.id) ?? [deck.start, 0]));
  }

  showNumbers(isWanted) {
    reader.wantsNumbers = this.numbers.ariaPressed = isWanted;
    this.element.classList.toggle("numbers", isWanted);
  }

  controls() {
    const { deck } = this;
    this.choices = deck.tracks.map(({ label }, track) =>
      button(label, () => this.jump(deck.kind === "settings" ? this.frame : 0, track))
    );
    this.slider = make("input", {
      type: "range",
      min: 0,
      "aria-label": deck.slider,
      oninput: () => this.jump(this.slider.valueAsNumber),
    });
    this.value = make("b", { className: deck.tracks[0].frames[0].label ? "value" : "value short" });
    this.toggle = button("Play", () => (this.timer ? this.pause() : this.play()), {
      className: "play",
    });
    const stepper = (label, sign, step) =>
      button(sign, () => this.step(step), { "aria-label": label, title: label });
    const buttons = [this.toggle, stepper("Previous step", "‹", -1), stepper("Next step", "›", 1)];
    const groups = [make("div", { className: "mover" }, ...buttons, this.slider, this.value)];
    if (deck.tracks.length > 1) {
      const properties = { className: "chooser", role: "group", "aria-label": deck.chooser };
      groups.push(make("div", properties, make("span", {}, deck.chooser), ...this.choices));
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
    reader.places.set(this.deck.id, [track, this.frame]);
    const { label, caption, picture, formula } = tracks[track].frames[this.frame];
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
    this.keepInView();
  }

  /** A reader's long text scrolls inside the picture. Only the picture moves, never the page. */
  keepInView() {
    const lit = this.picture.querySelector("[aria-current]");
    if (!lit) return;
    const [own, view] = [lit, this.picture].map((each) => each.getBoundingClientRect());
    const bottom = own.bottom + parseFloat(getComputedStyle(lit).scrollMarginBottom || 0);
    this.picture.scrollTop += Math.min(own.top - view.top, 0) + Math.max(bottom - view.bottom, 0);
  }

  /** The place one step on (1) or back (-1), which may be in another stage. Null past the ends. */
  neighbour(step) {
    const frame = this.frame + step;
    if (frame >= 0 && frame <= this.last) return [this.track, frame];
    const next = this.deck.kind === "stages" && this.deck.tracks[this.track + step];
    return next ? [this.track + step, step > 0 ? 0 : next.frames.length - 1] : null;
  }

  step(step) {
    const [track, frame] = this.neighbour(step) ?? [this.track, this.frame];
    this.jump(frame, track);
  }

  jump(frame, track = this.track) {
    this.pause();
    this.show(track, frame);
  }

  play() {
    if (!this.element.isConnected) return this.pause();
    this.show(...(this.neighbour(1) ?? [this.deck.kind === "stages" ? 0 : this.track, 0]));
    if (!this.neighbour(1)) return this.pause();
    const { seconds } = this.deck.tracks[this.track].frames[this.frame];
    const least = wantsLessMotion() ? CALM_SECONDS : 0;
    this.timer = setTimeout(() => this.play(), 1000 * Math.max(seconds, least));
    this.toggle.textContent = "Pause";
  }

  pause() {
    clearTimeout(this.timer);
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
  state.board.keepInView();
}
