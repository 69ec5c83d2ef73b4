// What the picture of the decoder shows in one state.

/** @import { Trellis } from "./trellis.js" */

/**
 * A gap that was picked, and where its break was moved to. 0 stands for none.
 * @typedef {{gap: number, to: number}} Trial
 */

/**
 * Other paragraphs than the best; see `alternative_data` in paragraph_play.py.
 * @typedef {object} Alternative
 * @property {"runner-up" | "added" | "removed" | "moved"} kind
 * @property {number} gap
 * @property {number[]} ends
 * @property {number} change
 * @property {[theme: string, change: number, features: [string, number][]][]} themes
 */

/**
 * @typedef {object} Scene
 * @property {Trellis} trellis
 * @property {number} read How many sentences the search has taken in.
 * @property {boolean} isDone
 * @property {number[]} ends The best path so far.
 * @property {number[] | null} rival The path under the sentences.
 * @property {number} picked A gap, or 0.
 * @property {number} focus The gap to keep in view.
 */

/** @param {Trellis} trellis @param {number} read @returns {Scene} */
export function searchScene(trellis, read) {
  const [ends, rival] = [trellis.pathTo(read), trellis.secondTo(read)];
  return { trellis, read, isDone: false, ends, rival, picked: 0, focus: read };
}

/**
 * While the cost of a trial is awaited, a dragged break is already in its place.
 * @param {Trellis} trellis @param {Trial} trial @param {boolean} isAwaited
 * @param {Alternative | null} other The last answer.
 * @returns {Scene}
 */
export function resultScene(trellis, { gap, to }, isAwaited, other) {
  const { count: read, ends } = trellis;
  const isMoved = isAwaited ? to > 0 : other?.kind === "moved";
  const rival = isMoved ? ends.map((end) => (end === gap ? to : end)) : other?.ends ?? null;
  const picked = isMoved ? to : trellis.isFree(gap) ? gap : 0;
  return { trellis, read, isDone: true, ends, rival, picked, focus: picked || (other?.gap ?? 0) };
}
