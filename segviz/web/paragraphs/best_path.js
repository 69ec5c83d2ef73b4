// The decoder at work. State i is Viterbi after i sentences, and one more shows the result, where
// a break can be tried elsewhere.

/** @import { Span } from "./arcs.js" */
/** @import { Alternative, Scene, Trial } from "./scene.js" */
/** @import { Packed } from "./trellis.js" */
/** @import { Hit } from "./trellis_canvas.js" */
import { make, wantsLessMotion } from "../common/dom.js";
import { clamp } from "../common/numbers.js";
import { shortened } from "../common/wording.js";
import { Player } from "../player/player.js";
import { legendKey, signedScore, spanName, Tip } from "./arcs.js";
import { costBars, distance, fillText, searchCaption, stepTable } from "./best_path_panes.js";
import { resultScene, searchScene } from "./scene.js";
import { Trellis } from "./trellis.js";
import { TrellisCanvas } from "./trellis_canvas.js";

/** @typedef {{trellis: Packed, asked: Trial, other: Alternative | null}} PathData */
/** @typedef {Hit & {reach: Span | null, owner: number, x: number, hasMoved: boolean}} Drag */

const SECONDS_FOR_A_TEXT = 45;

export class BestPath {
  /** @param {PathData} data */
  constructor(data) {
    /** @type {(trial: Trial) => void} Must lead to a `show` with that trial as `asked`. */
    this.ask = () => {};
    this.trellis = new Trellis(data.trellis);
    this.asked = data.asked;
    this.other = data.other;
    /** @type {Trial | null} Asked for, and not yet answered. */
    this.pending = null;
    /** @type {Drag | null} */
    this.drag = null;
    /** @type {Span | null} */
    this.hovered = null;
    /** @type {number | null} */
    this.frame = null;
    this.hasNewWords = false;
    this.player = new Player({
      label: "Step of the search",
      onStep: () => this.stepped(),
      // Slow enough to follow at first, then quick enough to reach the end.
      seconds: (_, played) =>
        Math.max(0.9 * 0.9 ** played, clamp(SECONDS_FOR_A_TEXT / this.trellis.count, 0.016, 0.26)),
    });
    this.player.load(this.trellis.count + 1);
    this.back = make("button", { className: "sv-action sv-back", onclick: () => this.goBack() });
    this.player.element.append(this.back);
    const canvas = make("canvas", {
      tabIndex: 0,
      role: "application",
      "aria-label": "Candidate paragraphs. Arrows pick a gap, and with Shift move its break.",
    });
    canvas.onpointerdown = (event) => this.pressed(event);
    canvas.onpointermove = (event) =>
      this.drag ? this.dragged(event, this.drag) : this.hover(event);
    canvas.onpointerup = () => this.released();
    canvas.onpointercancel = () => (this.drag = null);
    canvas.onpointerleave = () => this.highlight(null);
    canvas.onkeydown = (event) => this.typed(event);
    canvas.onwheel = (event) => this.wheeled(event);
    const stage = make("div", { className: "sv-stage" }, canvas);
    this.view = new TrellisCanvas(canvas);
    this.tip = new Tip(stage);
    this.legend = make("div", { className: "sv-keys" });
    this.text = make("div", { className: "sv-passage", tabIndex: 0 });
    this.numbers = make("div", { className: "sv-costs" });
    this.element = make(
      "div",
      { className: "sv-root sv-arcs" },
      this.player.element,
      stage,
      this.legend,
      make("div", { className: "sv-under" }, this.text, this.numbers),
    );
    this.element.style.setProperty("--rival", this.trellis.colors.rival);
    this.element.style.setProperty("--candidate", this.trellis.colors.candidate);
    new ResizeObserver(() => this.resized()).observe(stage);
  }

  /** @param {PathData} data */
  show({ trellis, asked, other }) {
    const isNew = trellis.id !== this.trellis.id;
    const isNewText = trellis.text !== this.trellis.text;
    const hasChanged = isNew || asked.gap !== this.asked.gap || asked.to !== this.asked.to;
    Object.assign(this, { asked, other });
    if (isNew) {
      this.trellis = new Trellis(trellis);
      this.player.load(this.trellis.count + 1);
      this.view.measure(this.trellis.count);
    }
    const { pending } = this;
    if (isNew || (pending?.gap === asked.gap && pending.to === asked.to)) this.pending = null;
    if (hasChanged && !this.drag) this.follow(!isNewText);
    this.draw();
  }

  get scene() {
    const { trellis, player, pending } = this;
    if (!player.isLast) return searchScene(trellis, player.step);
    return resultScene(trellis, pending ?? this.asked, pending !== null, this.other);
  }

  resized() {
    if (!this.element.isConnected) return;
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

  /**
   * Keep the action in view. For less motion, the view turns like a page and otherwise rests.
   * @param {boolean} glides
   */
  follow(glides) {
    const { isDone, focus } = this.scene;
    if (!isDone && !wantsLessMotion()) this.view.look(focus, 0.72, glides);
    else if (!glides || !this.view.shows(focus)) this.view.look(focus, 0.5, glides);
  }

  /** Paint at the browser's next frame, and on for as long as the view glides. */
  draw(withWords = true) {
    this.hasNewWords ||= withWords;
    /** @param {number} now */
    const paint = (now, before = now - 16) => {
      this.frame = null;
      if (!this.element.isConnected) return;
      const { scene } = this;
      if (this.view.glide(now - before)) this.frame = requestAnimationFrame((t) => paint(t, now));
      this.view.paint(scene, this.hovered);
      if (this.hasNewWords) this.write(scene);
      this.hasNewWords = false;
    };
    this.frame ??= requestAnimationFrame(paint);
  }

  /** @param {Scene} scene */
  write(scene) {
    const { trellis, read, isDone, picked } = scene;
    const { other, asked, pending } = this;
    const { colors } = trellis;
    this.player.tell(...searchCaption(scene));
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
    this.numbers.ariaBusy = String(isDone && pending !== null);
    if (!isDone) this.numbers.replaceChildren(...stepTable(trellis, read));
    else if (other) this.numbers.replaceChildren(...costBars(other, asked.to, colors));
    else this.numbers.replaceChildren("There is no other way to break this text.");
    fillText(this.text, scene);
  }

  goBack() {
    if (this.player.isLast) this.pick(0);
    else this.player.jump(this.player.last);
  }

  /**
   * Ask what it costs to decide `gap` the other way, or to move its break `to` another.
   * @param {number} gap
   */
  pick(gap, to = 0) {
    const [now, wanted] = [this.pending ?? this.asked, { gap, to: to === gap ? 0 : to }];
    if (now.gap === wanted.gap && now.to === wanted.to) return;
    this.pending = wanted;
    this.ask(wanted);
    this.draw();
  }

  /** @param {PointerEvent} event */
  pressed(event) {
    if (event.button) return;
    const hit = this.view.hit(event);
    const owner = this.ownerOf(hit.gap);
    const reach = this.player.isLast ? this.trellis.reach(owner) : null;
    this.drag = { ...hit, reach, owner, x: event.offsetX, hasMoved: false };
    this.view.canvas.setPointerCapture(event.pointerId);
    this.tip.hide();
    if (hit.isStrip) this.dragged(event, this.drag);
  }

  /** The break that stands at `gap` now, by its place in the best path. */
  ownerOf(gap = 0) {
    const now = this.pending ?? this.asked;
    return now.to && now.to === gap && this.scene.picked === gap ? now.gap : gap;
  }

  /** @param {PointerEvent} event @param {Drag} drag */
  dragged(event, drag) {
    const { view } = this;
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
    if (hasMoved || gap === undefined || sentence === undefined) return;
    if (!this.player.isLast) this.player.jump(sentence + 1);
    else if (this.trellis.isFree(gap)) this.pick(gap);
  }

  /** @param {WheelEvent} event */
  wheeled(event) {
    const pixels = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (!event.shiftKey && Math.abs(pixels) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    this.view.pan(pixels);
    this.draw(false);
  }

  /** @param {KeyboardEvent} event */
  typed(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") return this.goBack();
    if (!by) return;
    event.preventDefault();
    const { trellis, player, scene: { focus } } = this;
    if (!player.isLast) return player.jump(player.step + by);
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

  /** @param {PointerEvent} event */
  hover(event) {
    const { trellis, player } = this;
    const { isStrip, arc, gap, sentence } = this.view.hit(event);
    const isBreak = player.isLast && trellis.reach(this.ownerOf(gap));
    const isTarget = isStrip || gap !== undefined;
    this.view.canvas.style.cursor = isBreak ? "ew-resize" : isTarget ? "pointer" : "grab";
    this.highlight(arc ? [arc.start, arc.end] : null);
    if (arc) {
      const behind = player.isLast ? arc.overall : arc.behind;
      const [won, lost] = player.isLast
        ? ["It is on the best path.", `The best path through it is ${distance(behind)} behind.`]
        : ["It won its step.", `It lost its step by ${distance(behind)}.`];
      const title = `Paragraph ${spanName(arc.start, arc.end)} scores ${signedScore(arc.score)}`;
      this.tip.show(event, title, behind > 0 ? lost : won);
    } else if (gap !== undefined && sentence !== undefined) {
      const isForced = trellis.forced.has(gap);
      const title = isForced
        ? "A heading or a new speaker fixes this break"
        : `Sentence ${sentence + 1}`;
      this.tip.show(event, title, shortened(trellis.sentences[isForced ? gap : sentence], 200));
    } else this.tip.hide();
  }

  /** @param {Span | null} span */
  highlight(span) {
    if (String(span) === String(this.hovered)) return;
    this.hovered = span;
    this.draw(false);
  }
}
