// Which words get a row of the gamma map: those typical of the segments in view, level by level.
// They go by the final outline, so that rows stay put while the ascent is played.

/** @import { Words } from "../channel/protocol.d.ts" */
/** @import { View } from "../pyramid/pyramid.js" */
import { visible } from "../pyramid/pyramid.js";

const DOCUMENT_SHARE_OF_ROWS = 0.16;

/**
 * Return each level's words, finest first and the document's last. None is among those `taken`.
 * @param {Pick<Words, "ends" | "typical">} words @param {View} view
 * @param {number} rowCount @param {number[]} taken
 */
export function mapWords({ ends, typical }, view, rowCount, taken) {
  const used = new Set(taken);
  const take = (/** @type {number[]} */ offered, /** @type {number} */ most) => {
    const fresh = offered.filter((word) => !used.has(word)).slice(0, most);
    for (const word of fresh) used.add(word);
    return fresh;
  };
  /** @type {number[][]} */
  const byLevel = [];
  const forDocument = Math.max(2, Math.round(rowCount * DOCUMENT_SHARE_OF_ROWS));
  byLevel[ends.length] = take(typical[ends.length][0], forDocument);
  const inView = ends.map((row, level) =>
    visible(view, row.map((end, i) => ({ start: row[i - 1] ?? 0, end, words: typical[level][i] })))
  );
  const weights = inView.map((row) => row.length ** 0.5);
  for (let level = ends.length - 1; level >= 0; level--) {
    const share = weights[level] / weights.slice(0, level + 1).reduce((a, b) => a + b);
    // A few topics all get a row, even if that leaves fewer for the subtopics.
    const least = level && inView[level].length <= 0.4 * rowCount ? inView[level].length : 1;
    const quota = Math.max(least, Math.round((rowCount - used.size) * share));
    const segments = inView[level].filter(({ words }) => words.length);
    // Evenly along the axis, so that a long segment is not left out among many short ones.
    const spread = (/** @type {unknown} */ _, /** @type {number} */ i) => {
      const at = view.from + ((i + 0.5) * (view.to - view.from)) / quota;
      return segments.find(({ end }) => end > at) ?? segments[segments.length - 1];
    };
    const chosen = segments.length > quota ? Array.from({ length: quota }, spread) : segments;
    byLevel[level] = chosen.flatMap(({ words }) => take(words, Math.floor(quota / chosen.length)));
  }
  return byLevel;
}
