// The decoder at work. State i is Viterbi after i sentences, and one more shows the result, where
// a break can be tried elsewhere.

const MILLISECONDS_FOR_A_TEXT = 45000;

class BestPath {
  /** `ask({gap, to})` must lead to a `show` with that as `asked`. 0 stands for none. */
  constructor(ask) {
    Object.assign(this, { ask, pending: null, drag: null, hovered: null, frame: null });
    // Slow enough to follow at first, then quick enough to reach the end.
    const quickest = () => clamp(MILLISECONDS_FOR_A_TEXT / this.trellis.count, 16, 260);
    const pace = (played) => Math.max(900 * 0.9 ** played, quickest());
    this.stepper = new Stepper("Step of the search", () => this.stepped(), pace);
    this.back = button("", () => this.goBack(), { className: "sv-back" });
    this.stepper.element.append(this.back);
    const canvas = make("canvas", {
      tabIndex: 0,
      role: "application",
      "aria-label": "Candidate paragraphs. Arrows pick a gap, and with Shift move its break.",
      onpointerdown: (event) => this.pressed(event),
      onpointermove: (event) => (this.drag ? this.dragged(event) : this.hover(event)),
      onpointerup: (event) => this.released(event),
      onpointercancel: () => (this.drag = null),
      onpointerleave: () => this.highlight(null),
      onkeydown: (event) => this.typed(event),
      onwheel: (event) => this.wheeled(event),
    });
    const stage = make("div", { className: "sv-stage" }, canvas);
    this.view = new TrellisCanvas(canvas);
    this.tip = new Tip(stage);
    this.legend = make("div", { className: "sv-keys" });
    this.text = make("div", { className: "sv-passage", tabIndex: 0 });
    this.numbers = make("div", { className: "sv-pane sv-costs" });
    this.element = make(
      "div",
      { className: "sv-viewer sv-arcs" },
      this.stepper.element,
      stage,
      this.legend,
      make("div", { className: "sv-under" }, this.text, this.numbers),
    );
    new ResizeObserver(() => this.resized()).observe(stage);
  }

  show({ trellis, asked, other }) {
    const isNew = trellis.id !== this.trellis?.id;
    const isNewText = trellis.text !== this.trellis?.text;
    const hasChanged = isNew || asked.gap !== this.asked.gap || asked.to !== this.asked.to;
    Object.assign(this, { asked, other });
    if (isNew) {
      this.trellis = new Trellis(trellis);
      this.stepper.load(this.trellis.count + 1);
      this.view.measure(this.trellis.count);
      this.element.style.setProperty("--rival", trellis.colors.rival);
      this.element.style.setProperty("--candidate", trellis.colors.candidate);
    }
    const { pending } = this;
    if (isNew || (pending?.gap === asked.gap && pending.to === asked.to)) this.pending = null;
    if (hasChanged && !this.drag) this.follow(!isNewText);
    this.draw();
  }

  /** The state on show. While an answer is awaited, a dragged break is already in its place. */
  get scene() {
    const { trellis, stepper, other, pending, hovered } = this;
    if (!stepper.isLast) {
      const read = stepper.step;
      const [ends, rival] = [trellis.pathTo(read), trellis.secondTo(read)];
      return { trellis, hovered, read, isDone: false, ends, rival, focus: read };
    }
    const { count: read, ends } = trellis;
    const { gap, to } = pending ?? this.asked;
    const isMoved = pending ? to > 0 : other?.kind === "moved";
    const rival = isMoved ? ends.map((end) => (end === gap ? to : end)) : other?.ends;
    const picked = isMoved ? to : trellis.isFree(gap) ? gap : 0;
    const focus = picked || (other?.gap ?? 0);
    return { trellis, hovered, read, isDone: true, ends, rival, focus, picked };
  }

  resized() {
    if (!this.trellis || !this.element.isConnected) return;
    this.view.measure(this.trellis.count);
    this.view.look(this.scene.focus, 0.5, false);
    this.draw();
  }

  stepped() {
    this.hovered = null;
    this.tip.hide();
    this.follow(true);
    this.draw();
  }

  /** Keep the action in view. For less motion, the view turns like a page and otherwise rests. */
  follow(glides) {
    const { isDone, focus } = this.scene;
    if (!isDone && !wantsLessMotion()) this.view.look(focus, 0.72, glides);
    else if (!glides || !this.view.shows(focus)) this.view.look(focus, 0.5, glides);
  }

  /** Paint at the browser's next frame, and on for as long as the view glides. */
  draw(withWords = true) {
    this.hasNewWords ||= withWords;
    const paint = (now, before = now - 16) => {
      this.frame = null;
      if (!this.element.isConnected) return;
      const { scene } = this;
      if (this.view.glide(now - before)) this.frame = requestAnimationFrame((t) => paint(t, now));
      this.view.paint(scene);
      if (this.hasNewWords) this.write(scene);
      this.hasNewWords = false;
    };
    this.frame ??= requestAnimationFrame(paint);
  }

  write(scene) {
    const { trellis, read, isDone, picked } = scene;
    const { other, asked, pending } = this;
    const { colors } = trellis;
    this.stepper.tell(...searchCaption(scene));
    this.back.textContent = isDone ? "Back to the runner-up" : "Back to the result";
    this.back.hidden = isDone && !picked;
    const rival = !isDone ? "Runner-up of this step" : picked ? "Your change" : "Runner-up";
    const hint = isDone ? "Drag a break, or click any gap, to see what the change costs." : "";
    this.legend.replaceChildren(
      legendKey("arc", colors.best, isDone ? "Best path, with scores" : "Best path so far"),
      legendKey("thin", colors.candidate, "Candidates: the bolder, the closer to winning"),
      legendKey("under", colors.rival, rival),
      make("small", {}, hint),
    );
    this.numbers.ariaBusy = isDone && pending !== null;
    if (!isDone) this.numbers.replaceChildren(...stepTable(trellis, read));
    else if (other) this.numbers.replaceChildren(...costBars(other, asked.to, colors));
    else this.numbers.replaceChildren("There is no other way to break this text.");
    fillText(this.text, scene);
  }

  goBack() {
    if (this.stepper.isLast) this.pick(0);
    else this.stepper.jump(this.stepper.last);
  }

  /** Ask what it costs to decide `gap` the other way, or to move its break `to` another. */
  pick(gap, to = 0) {
    const [now, wanted] = [this.pending ?? this.asked, { gap, to: to === gap ? 0 : to }];
    if (now.gap === wanted.gap && now.to === wanted.to) return;
    this.pending = wanted;
    this.ask(wanted);
    this.draw();
  }

  pressed(event) {
    if (event.button) return;
    const hit = this.view.hit(event);
    const reach = this.stepper.isLast ? this.trellis.reach(this.ownerOf(hit.gap)) : null;
    this.drag = { ...hit, reach, owner: this.ownerOf(hit.gap), x: event.offsetX, hasMoved: false };
    event.target.setPointerCapture(event.pointerId);
    this.tip.hide();
    if (hit.isStrip) this.dragged(event);
  }

  /** The break that stands at `gap` now, by its place in the best path. */
  ownerOf(gap) {
    const now = this.pending ?? this.asked;
    return now.to && now.to === gap && this.scene.picked === gap ? now.gap : gap;
  }

  dragged(event) {
    const { drag, view } = this;
    drag.hasMoved ||= Math.abs(event.offsetX - drag.x) > 3;
    if (drag.isStrip) view.lookAtStrip(event);
    else if (!drag.hasMoved) return;
    else if (drag.reach) {
      this.pick(drag.owner, clamp(Math.round(view.row.place(event.offsetX)), ...drag.reach));
    } else view.pan(drag.x - event.offsetX);
    drag.x = event.offsetX;
    this.draw(false);
  }

  released() {
    const { gap, sentence, hasMoved } = this.drag ?? {};
    this.drag = null;
    if (hasMoved || gap === undefined) return;
    if (!this.stepper.isLast) this.stepper.jump(sentence + 1);
    else if (this.trellis.isFree(gap)) this.pick(gap);
  }

  wheeled(event) {
    const pixels = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (!event.shiftKey && Math.abs(pixels) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    this.view.pan(pixels);
    this.draw(false);
  }

  typed(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") return this.goBack();
    if (!by) return;
    event.preventDefault();
    const { trellis, stepper, scene: { focus } } = this;
    if (!stepper.isLast) return stepper.jump(stepper.step + by);
    const owner = this.ownerOf(focus);
    if (event.shiftKey) {
      const reach = trellis.reach(owner);
      if (reach) this.pick(owner, clamp(focus + by, ...reach));
    } else {
      let gap = focus + by;
      while (trellis.forced.has(gap)) gap += by;
      if (trellis.isFree(gap)) this.pick(gap);
    }
    this.follow(true);
  }

  hover(event) {
    if (!this.view.row) return;
    const { trellis, stepper } = this;
    const { isStrip, arc, gap, sentence } = this.view.hit(event);
    const isBreak = stepper.isLast && trellis.reach(this.ownerOf(gap));
    const isTarget = isStrip || gap !== undefined;
    event.target.style.cursor = isBreak ? "ew-resize" : isTarget ? "pointer" : "grab";
    this.highlight(arc ? [arc.start, arc.end] : null);
    if (arc) {
      const behind = stepper.isLast ? arc.overall : arc.behind;
      const [won, lost] = stepper.isLast
        ? ["It is on the best path.", `The best path through it is ${distance(behind)} behind.`]
        : ["It won its step.", `It lost its step by ${distance(behind)}.`];
      const title = `Paragraph ${spanName(arc.start, arc.end)} scores ${signed(arc.score)}`;
      this.tip.show(event, title, behind > 0 ? lost : won);
    } else if (sentence !== undefined) {
      const isForced = trellis.forced.has(gap);
      const title = isForced
        ? "A heading or a new speaker fixes this break"
        : `Sentence ${sentence + 1}`;
      this.tip.show(event, title, shortened(trellis.sentences[isForced ? gap : sentence], 200));
    } else this.tip.hide();
  }

  highlight(span) {
    if (String(span) === String(this.hovered)) return;
    this.hovered = span;
    this.draw(false);
  }
}
