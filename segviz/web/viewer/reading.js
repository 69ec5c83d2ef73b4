// How and where the person is reading: the view, the section and the zoom. All are remembered.

/** @import { Segment } from "./analysis.js" */
/** @import { Viewer } from "./viewer.js" */

/** @typedef {"read" | "model"} Mode */
/**
 * @typedef {object} Place
 * @property {number} sentence
 * @property {[number, number] | null} [range] The zoom.
 * @property {boolean} [isSought] Set if another text led here, and true if that was by a search.
 */

const MODE_KEY = "segviz.mode";

export class Reading {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    const { store, text } = viewer.home;
    this.placeKey = `segviz.place.${text}`;
    const modes = [new URLSearchParams(location.search).get("mode"), store?.getItem(MODE_KEY)];
    /** @type {Mode} */
    this.chosenMode = modes.find((mode) => mode === "read" || mode === "model") ?? "model";
    this.remember(MODE_KEY, this.chosenMode);
    /** Where to go once the text has been laid out. @type {Place | null} */
    this.awaited = JSON.parse(store?.getItem(this.placeKey) ?? "null");
    /** The section last gone to. @type {{level: number, start: number} | null} */
    this.visited = null;
    /** The sentences in view. */
    this.first = this.end = 0;
  }

  /** An editor with no model has only the one layout. @returns {Mode} */
  get mode() {
    return this.viewer.hasModel ? this.chosenMode : "read";
  }

  /** @param {Mode} mode */
  choose(mode) {
    const { viewer } = this;
    if (mode === this.mode) return;
    this.chosenMode = mode;
    this.holdPlace();
    this.remember(MODE_KEY, mode);
    viewer.home.onMode?.(mode);
    viewer.runs.showFinal();
    viewer.panel.open("text");
  }

  /** Come back to this sentence after the text is laid out anew. */
  holdPlace() {
    this.awaited ??= { sentence: this.first };
  }

  arrive() {
    const { awaited, viewer } = this;
    this.awaited = null;
    if (!awaited) return;
    const { sentence, range, isSought } = awaited;
    if (range) viewer.stage.zoom.show((range[0] + range[1]) / 2, range[1] - range[0]);
    viewer.text.reader.scrollTo(sentence);
    this.moved();
    if (isSought) viewer.finder.search(viewer.finder.typed, sentence);
    if (isSought === undefined) return;
    viewer.showText();
    const box = isSought && viewer.element.querySelector(".sv-finder input");
    // Enter then goes on through this text. On a phone, a keyboard would hide it.
    const takesKeys = box instanceof HTMLElement && matchMedia("(pointer: fine)").matches;
    (takesKeys ? box : viewer.text.reader.element).focus({ preventScroll: true });
  }

  /** The section being edited or last gone to, while it is in view, or else the one at the top. */
  get section() {
    const { visited, first, end, viewer: { analysis, editor } } = this;
    const held = [editor.section, visited && analysis.segmentAt(visited.level, visited.start)]
      .find((section) => section && section.end > first && section.start <= end);
    return analysis.listedAs(held ?? analysis.segmentAt(0, first));
  }

  /**
   * Go to a section. Going to it again opens it for editing, and returns true.
   * @param {Segment} section
   */
  visit(section) {
    const { viewer, visited } = this;
    const isAgain = visited?.level === section.level && visited.start === section.start &&
      section.start >= this.first && section.start <= this.end;
    // While the editor is open, or is what the page is for, it comes along.
    if (isAgain || viewer.editor.choice || !viewer.hasModel) viewer.editor.chooseSection(section);
    else viewer.readAt(section.start);
    this.visited = section;
    viewer.draw();
    return isAgain || !viewer.hasModel;
  }

  /** Take note of what is in view now. */
  moved() {
    const { stage, text } = this.viewer;
    [this.first, this.end] = text.reader.inView();
    this.remember(this.placeKey, JSON.stringify({ sentence: this.first, range: stage.zoom.range }));
  }

  /** @param {string} key @param {string} value */
  remember(key, value) {
    const { store } = this.viewer.home;
    try {
      if (store?.getItem(key) !== value) store?.setItem(key, value);
    } catch {
      // The browser's storage is full, which must not stop anyone reading.
    }
  }
}
