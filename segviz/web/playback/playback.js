// A transcript's recording. The browser plays it from the person's disk, and nothing is uploaded.

/** @import { Viewer } from "../viewer/viewer.js" */
import { action } from "../common/controls.js";
import { closest, make } from "../common/dom.js";
import { firstIndex } from "../common/numbers.js";
import { clock } from "../common/wording.js";
import { offset } from "../pyramid/pyramid.js";
import { h } from "../vendor/preact.js";

const SECONDS_AROUND_A_BOUNDARY = 4;
const HELP = "Choose this transcript's audio or video file. It plays from your disk, and is " +
  "never uploaded.";

/** By text, until the page is closed: a browser keeps no file longer. @type {Map<string, File>} */
const files = new Map();

/**
 * The place in the text, in sentences, at a time of the recording.
 * @param {number[]} times When each sentence starts. @param {number} seconds
 */
export function placeAt(times, seconds) {
  const next = firstIndex(times.length, (i) => times[i] > seconds + 0.01);
  if (!next || next === times.length) return Math.max(0, next - 1);
  return next - 1 + Math.max(0, seconds - times[next - 1]) / (times[next] - times[next - 1]);
}

export class Playback {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.url = this.problem = "";
    /** Where playing pauses by itself. */
    this.stopAt = Infinity;
    /** The sentence being spoken. @type {number | null} */
    this.sentence = null;
    /** On the pyramid. */
    this.head = make("i", { className: "sv-playhead", hidden: true });
    this.picker = make("input", { type: "file", accept: "audio/*,video/*", hidden: true });
    this.picker.addEventListener("change", () => {
      this.load(this.picker.files?.[0]);
      viewer.text.reader.element.focus({ preventScroll: true });
    });
    this.load(files.get(viewer.home.text));
  }

  get media() {
    return /** @type {HTMLMediaElement | null} */ (this.viewer.element.querySelector(".sv-media"));
  }

  /** @param {File | undefined} file With none, the last is put away. */
  load(file) {
    const { viewer } = this;
    this.close();
    this.url = file ? URL.createObjectURL(file) : "";
    if (file) files.set(viewer.home.text, file);
    else files.delete(viewer.home.text);
    this.picker.value = this.problem = "";
    this.sentence = null;
    viewer.draw();
  }

  close() {
    this.media?.pause();
    URL.revokeObjectURL(this.url);
  }

  /** Play from a sentence on. @param {number} sentence */
  playFrom(sentence, before = 0, after = Infinity) {
    const { media, viewer: { analysis: { source: { times } } } } = this;
    if (!media || !times) return;
    const isTooShort = times[sentence] - before > media.duration;
    this.problem = isTooShort
      ? `The recording ends at ${clock(media.duration)}, before this. Is it the right one?`
      : "";
    this.viewer.draw();
    if (isTooShort) return;
    this.stopAt = times[sentence] + after;
    media.currentTime = Math.max(0, times[sentence] - before);
    media.play().catch(() => {}); // A pause overtook it, or `failed` tells why.
  }

  /** @param {number} gap */
  playAround(gap) {
    this.playFrom(gap, SECONDS_AROUND_A_BOUNDARY, SECONDS_AROUND_A_BOUNDARY);
    this.viewer.text.reader.element.focus({ preventScroll: true }); // Where Space pauses.
  }

  /** Space plays and pauses, unless it is pressing a control. @param {KeyboardEvent} event */
  pressed(event) {
    const { media } = this;
    const controls = "button:not(.sv-entry), summary, input, textarea, select, .sv-media";
    if (!media || event.key !== " " || closest(event, controls)) return;
    event.preventDefault();
    if (media.paused) media.play().catch(() => {});
    else media.pause();
  }

  /** Show the place. The text follows it, unless the person has scrolled away. */
  paint() {
    const { media, viewer: { analysis, reading, stage, text: { reader } } } = this;
    const { times } = analysis.source;
    const place = media?.currentTime && times ? placeAt(times, media.currentTime) : null;
    const { view } = stage.zoom;
    this.head.hidden = place === null || place < view.from || place > view.to;
    this.head.style.left = offset(view, place ?? 0);
    const [before, now] = [this.sentence, place === null ? null : Math.floor(place)];
    if (now === before) return;
    reader.light("sv-spoken", this.sentence = now);
    const isFollowed = before === null || (before >= reading.first - 1 && before <= reading.end);
    if (now !== null && isFollowed) reader.reveal(now);
  }

  /** @param {HTMLMediaElement} media */
  advanced(media) {
    if (media.currentTime >= this.stopAt) media.pause();
    this.paint();
  }

  failed() {
    const name = files.get(this.viewer.home.text)?.name;
    this.load(undefined);
    this.problem = `This browser cannot play ${name}. Choose an MP3, MP4 or WebM file.`;
  }

  /** The button that asks for the file. */
  offer() {
    const isOffered = this.viewer.analysis.source.times && !this.url;
    return isOffered && action("Add recording", HELP, () => this.picker.click(), { key: "media" });
  }

  view() {
    const file = files.get(this.viewer.home.text);
    if (!file && !this.problem) return null;
    const player = file && h(file.type.startsWith("audio") ? "audio" : "video", {
      key: this.url,
      class: "sv-media",
      src: this.url,
      controls: true,
      playsInline: true,
      "aria-label": file.name,
      ontimeupdate: ({ currentTarget }) => this.advanced(currentTarget),
      onpause: () => (this.stopAt = Infinity),
      onerror: () => this.failed(),
    });
    return h(
      "div",
      { key: "playback", class: "sv-playback" },
      player,
      !this.problem
        ? h("p", { class: "sv-hint" }, "Click a sentence to hear it. Space plays and pauses.")
        : h("p", { class: "sv-remark sv-problem", role: "alert" }, this.problem),
      action("×", "Put the recording away", () => this.load(undefined), {
        "aria-label": "Put the recording away",
      }),
    );
  }
}
