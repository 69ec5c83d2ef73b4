// The whole picture of one text. Its parts hold what the person has chosen, and every change ends
// in `draw`, which has Preact bring the page up to date.

/** @import * as P from "../channel/protocol.d.ts" */
/** @import { Outbox, Store } from "../channel/outbox.js" */
/** @import { Channel } from "../channel/socket.js" */
/** @import { Mode } from "./reading.js" */
import { Link } from "../channel/link.js";
import { closeDisclosures } from "../common/controls.js";
import { make } from "../common/dom.js";
import { Editor } from "../editor/editor.js";
import { Alike } from "../finder/alike.js";
import { Finder } from "../finder/finder.js";
import { Panel } from "../panel/panel.js";
import { Runs } from "../panel/runs.js";
import { Playback } from "../playback/playback.js";
import { Stage } from "../stage/stage.js";
import { h, render } from "../vendor/preact.js";
import { Analysis } from "./analysis.js";
import { header, remarks } from "./header.js";
import { Reading } from "./reading.js";
import { TextView } from "./text.js";
import { Tooltip } from "./tooltip.js";

/**
 * @typedef {object} Home What differs between the app and a file.
 * @property {string} text The id of the text.
 * @property {Store | null} store Where the view and the place are remembered.
 * @property {() => Promise<any>} plotly
 * @property {boolean} explains
 * @property {(P.Run["start"] | "several")[]} runs The runs of the ascent that can be asked for.
 * @property {(address: P.Status["address"]) => void} [onAddress]
 * @property {(mode: Mode) => void} [onMode]
 * @property {(text: string, sentence: number) => void} [openText] Goes to another of the person's
 *   texts. Without it, there are no others to search.
 */

const MILLISECONDS_BEFORE_THE_REST_FOLLOWS = 150;
const NEWS_THAT_CAN_WAIT = ["Progress", "Status", "Controls"];

export class Viewer {
  /** @param {Channel} channel @param {Outbox} outbox @param {Home} home */
  constructor(channel, outbox, home) {
    this.home = home;
    this.element = make("div", { className: "sv-root sv-viewer" });
    /** @type {Link} */
    this.link = new Link(channel, outbox, (update) => this.hear(update));
    /** Null in a file, where nothing can be edited. @type {P.Abilities | null} */
    this.abilities = null;
    /** @type {P.Controls | null} */
    this.controls = null;
    /** @type {P.Status | null} */
    this.status = null;
    /** @type {P.Progress} */
    this.progress = { kind: "Progress", label: "", share: null };
    /** @type {Analysis | null} */
    this.known = null;
    /** A corrected text, until its sections are here too. @type {Analysis | null} */
    this.next = null;
    /** Those of all the person's texts. @type {string[]} */
    this.tags = [];
    this.isGone = false;
    this.frame = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.textTimer = undefined;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.newsTimer = undefined;
    this.tooltip = new Tooltip();
    /** @type {Reading} */
    this.reading = new Reading(this);
    /** @type {Finder} */
    this.finder = new Finder(this);
    /** @type {Alike} */
    this.alike = new Alike(this);
    /** @type {Playback} */
    this.playback = new Playback(this);
    /** @type {TextView} */
    this.text = new TextView(this);
    /** @type {Editor} */
    this.editor = new Editor(this);
    /** @type {Runs} */
    this.runs = new Runs(this);
    /** @type {Panel} */
    this.panel = new Panel(this);
    /** @type {Stage} */
    this.stage = new Stage(this);
    this.closing = new AbortController();
    const options = { signal: this.closing.signal, capture: true };
    addEventListener("keydown", (event) => this.isReady && this.pressed(event), options);
    addEventListener("pointerdown", (event) => this.pointed(event), options);
    addEventListener("beforeunload", (event) => this.beforeLeaving(event), options);
  }

  /** @param {ParentNode} parent */
  open(parent) {
    parent.append(this.element);
    this.link.open();
    this.drawNow();
  }

  close() {
    this.editor.correction.save();
    this.playback.close();
    this.link.close();
    this.closing.abort();
    this.runs.player.pause();
    this.element.remove();
  }

  /** @param {PointerEvent} event */
  pointed(event) {
    closeDisclosures(this.element, event);
    // The page's downloads must have it.
    if (this.editor.correction.draft && !event.composedPath().includes(this.element)) {
      this.editor.close();
    }
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    closeDisclosures(this.element, event);
    this.finder.pressed(event);
    this.playback.pressed(event);
    this.editor.pressed(event);
  }

  /** @param {BeforeUnloadEvent} event */
  beforeLeaving(event) {
    this.editor.correction.save();
    this.link.flush(true);
    const isEdit = (/** @type {P.Numbered} */ { command }) => !command.kind.startsWith("Set");
    if (this.link.outbox.pending.some(isEdit)) event.preventDefault();
  }

  get isReady() {
    return Boolean(this.known?.levelCount) && !this.isGone;
  }

  /** Only for use once the viewer `isReady`. */
  get analysis() {
    return /** @type {Analysis} */ (this.known);
  }

  get hasModel() {
    return this.abilities?.hasModel ?? true;
  }

  /** @param {P.Update | null} update */
  hear(update) {
    if (update) this.take(update);
    else this.runs.isAwaited = false;
    // In a drag, a frame that shows no new sections would only hold up the one that does.
    if (update && NEWS_THAT_CAN_WAIT.includes(update.kind) && this.stage.sliders.isHeld) {
      this.newsTimer ??= setTimeout(() => this.draw(), MILLISECONDS_BEFORE_THE_REST_FOLLOWS);
    } else this.draw();
  }

  /** @param {P.Update} update */
  take(update) {
    switch (update.kind) {
      case "Abilities":
        this.abilities = update;
        break;
      case "Text":
        this.takeText(update);
        break;
      case "Controls":
        this.controls = update;
        break;
      case "Status":
        this.takeStatus(update);
        break;
      case "Progress":
        this.progress = update;
        break;
      case "Explanation":
        this.panel.answer = update;
        break;
      case "Suggestions":
        this.editor.takeSuggestions(update);
        break;
      case "Found":
        this.finder.found = update;
        break;
      case "Alike":
        this.alike.here = update;
        break;
      case "AlikeElsewhere":
        this.alike.elsewhere = update;
        break;
      case "Tags":
        this.tags = update.tags;
        break;
      case "Run":
      case "Endings":
        this.runs.take(update);
        break;
      case "Gone":
        this.isGone = true;
        break;
      default:
        (this.next ?? this.known)?.take(update);
        if (this.next?.levelCount) this.takeNext(this.next);
        this.runs.follow();
    }
  }

  /** The same text comes again with every reconnection, and must disturb nothing. */
  takeText(/** @type {P.Text} */ text) {
    const isSame = JSON.stringify(text.source) === JSON.stringify(this.known?.source);
    this.next = isSame ? null : new Analysis(text);
  }

  /** @param {Analysis} next */
  takeNext(next) {
    if (this.known) this.reading.holdPlace();
    if (this.known && next.sentenceCount !== this.known.sentenceCount) this.editor.close();
    [this.known, this.next] = [next, null];
    this.stage.zoom.keepWithinText();
  }

  /** @param {P.Status} status */
  takeStatus(status) {
    this.status = status;
    if (!this.link.outbox.isApplied) return;
    if (this.isReady) this.editor.follow();
    if (!this.stage.sliders.isHeld) this.home.onAddress?.(status.address);
  }

  /** A click on a gap chooses it. Enter, or an open "Why?" tab, explains it too. */
  openGap(/** @type {number} */ gap, isByKey = false) {
    const wantsWhy = isByKey || !this.abilities || this.panel.tab === "why";
    if (wantsWhy && this.home.explains) this.panel.explain(gap);
    else this.editor.chooseGap(gap);
  }

  /** @param {number} sentence */
  readAt(sentence) {
    this.text.reader.scrollTo(sentence);
    this.reading.moved();
    this.showText();
  }

  /** On a phone the text is far from the pyramid and the lists. */
  showText() {
    const { element } = this.text.reader;
    const { top } = element.getBoundingClientRect();
    if (top < 0 || top > innerHeight - 160) element.scrollIntoView({ block: "nearest" });
  }

  readerMoved() {
    // A text that has left the page has nothing in view, which is no place to remember.
    if (!this.isReady || this.reading.awaited || !this.text.reader.element.clientHeight) return;
    this.tooltip.hide();
    this.reading.moved();
    this.stage.showPlace();
    this.panel.showPlace();
    this.alike.follow();
  }

  /** Draw in the next frame, once, whatever else changes before it. */
  draw() {
    this.frame ||= requestAnimationFrame(() => this.drawNow());
  }

  drawNow() {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.newsTimer);
    this.frame = 0;
    this.newsTimer = undefined;
    const { element, link, status, progress } = this;
    render(this.isReady ? this.whole() : this.waiting(), element);
    element.classList.toggle("sv-editing", !this.hasModel);
    element.classList.toggle("sv-audible", Boolean(this.playback.url));
    element.classList.toggle("sv-correctable", this.editor.correction.isOffered);
    element.dataset.mode = this.reading.mode;
    element.classList.toggle("sv-finding", this.isReady && this.text.showsMatches);
    // For tests and benchmarks to wait on.
    element.dataset.saved = String(link.outbox.pending.length === 0);
    element.dataset.busy = String(Boolean(progress.label) || !link.outbox.isApplied);
    element.dataset.current = String(Boolean(status?.isCurrent) && link.outbox.isApplied);
    if (!this.isReady) return;
    this.stage.paint();
    this.runs.paint();
    const drawText = () => {
      this.text.draw();
      this.reading.arrive();
      this.readerMoved();
      this.playback.paint();
    };
    // Laying the text out would hold up the next frame of a drag.
    clearTimeout(this.textTimer);
    if (!this.stage.sliders.isHeld) drawText();
    else this.textTimer = setTimeout(drawText, MILLISECONDS_BEFORE_THE_REST_FOLLOWS);
  }

  whole() {
    const loose = [this.tooltip.element, this.playback.picker];
    return h(
      "div",
      { key: "whole", class: "sv-whole" },
      header(this),
      this.stage.view(remarks(this)),
      this.panel.view(),
      h("div", { ref: (place) => place?.firstChild ?? place?.append(...loose) }),
    );
  }

  waiting() {
    const gone = "This text is no longer here. Choose another, or add it again.";
    if (this.isGone) return h("p", { class: "sv-remark", role: "alert" }, gone);
    return h("div", { key: "waiting", class: "sv-waiting" }, header(this), remarks(this));
  }
}
