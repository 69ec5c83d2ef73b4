// The channel of a file that needs no server. export/recording.py wrote its answers.

/** @import * as P from "./protocol.d.ts" */
/** @import { Channel, Listener } from "./socket.js" */
import { indexOfGreatest, unpackBytes } from "../common/numbers.js";

/** @typedef {{values: number[], fit: string}} Stop */
/** @typedef {{updates: P.Update[], notes: string[], explanations: P.Explanation[], run: P.Run | null}} Fit */
/**
 * @typedef {object} Recording
 * @property {P.Update[]} updates
 * @property {number[][]} sliders
 * @property {Stop[]} stops
 * @property {P.Controls["alphaMode"]} alphaMode
 * @property {boolean} explains
 * @property {boolean} showsParagraphs
 */

const UNEXPLAINED = "<p>This page explains boundaries only, and in a long text the coarsest " +
  "first. The segviz app explains any gap.</p>";

/** @param {string} base64 */
export function decompressed(base64) {
  const stream = new Blob([unpackBytes(base64)]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).text();
}

/**
 * The stop at which one slider has a value, and the others have had to give way the least.
 * @param {Stop[]} stops @param {Stop} from @param {number} slider @param {number} value
 */
export function stopFor(stops, from, slider, value) {
  const reached = stops.filter(({ values }) => values[slider] === value);
  const nearness = (/** @type {Stop} */ { values }) =>
    -values.reduce((sum, each, at) => sum + Math.abs(Math.log(each / from.values[at])), 0);
  return reached[indexOfGreatest(reached.map(nearness))] ?? from;
}

/** @implements {Channel} */
export class RecordedChannel {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.stop = recording.stops[0];
    /** Where the present drag began, so that a level which gave way comes back. */
    this.gesture = { name: "", from: this.stop };
    /** @type {Fit | null} */
    this.fit = null;
    /** @type {P.Explain | null} */
    this.question = null;
    /** @type {Listener | null} */
    this.listener = null;
  }

  /** @param {Listener} listener */
  async open(listener) {
    this.listener = listener;
    listener.connected(true);
    for (const update of this.recording.updates) listener.hear(update);
    await this.show({});
  }

  /** @param {P.Request} request */
  send(request) {
    if (request.kind === "Commands") this.obey(request.commands);
    if (request.kind === "Rerun" && this.fit?.run) this.listener?.hear(this.fit.run);
    if (request.kind !== "Explain") return;
    this.question = request;
    this.explain();
  }

  /** The outbox sends no more until these are answered. @param {P.Numbered[]} commands */
  obey(commands) {
    const { stops, sliders } = this.recording;
    for (const { command, gesture } of commands) {
      if (command.kind !== "SetLength" && command.kind !== "SetAlpha") continue;
      if (gesture !== this.gesture.name) this.gesture = { name: gesture, from: this.stop };
      const slider = command.kind === "SetLength" ? command.level : sliders.length - 1;
      this.stop = stopFor(stops, this.gesture.from, slider, Number(command.value));
    }
    this.show(Object.fromEntries(commands.map(({ sender, number }) => [sender, number])));
  }

  /** @param {Record<string, number>} applied */
  async show(applied) {
    /** @type {Fit} */
    const fit = JSON.parse(await decompressed(this.stop.fit));
    this.fit = fit;
    const sections = fit.updates.find((update) => update.kind === "Sections");
    const ascent = fit.updates.find((update) => update.kind === "Ascent");
    for (const update of fit.updates) {
      if (update.kind === "Words") update.gamma ??= ascent?.track.gammas.at(-1) ?? null;
      this.listener?.hear(update);
    }
    this.listener?.hear(this.controls(sections?.rows.length ?? 0));
    this.explain();
    this.listener?.hear({
      kind: "Status",
      applied,
      saved: applied,
      undos: 0,
      redos: 0,
      isCurrent: true,
      remarks: fit.notes.map((text) => ({ text, isProblem: false, button: "", action: null })),
      address: {},
    });
  }

  /** @param {number} levelCount @returns {P.Controls} */
  controls(levelCount) {
    const { recording: { sliders, stops, alphaMode, showsParagraphs }, stop: { values } } = this;
    const all = sliders.map((offered, at) => ({
      stops: offered.filter((value) => stops.some((stop) => stop.values[at] === value)),
      value: values[at],
    }));
    return {
      kind: "Controls",
      lengths: { sentences: all.slice(0, levelCount) },
      durations: values.slice(0, levelCount),
      hasCounts: false,
      alpha: all[levelCount] ?? null,
      alphaMode: values[levelCount] === stops[0].values[levelCount] ? alphaMode : "set",
      showsParagraphs,
      keepsHeadings: null,
    };
  }

  explain() {
    const { gap = null, level = 0 } = this.question ?? {};
    if (gap === null) return;
    const known = this.fit?.explanations.find((each) => each.gap === gap && each.level === level);
    this.listener?.hear(
      known ?? { kind: "Explanation", gap, level, html: UNEXPLAINED, highlights: [] },
    );
  }

  close() {}
}
