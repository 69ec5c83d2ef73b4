// Around the arcs: the caption, the text at the place in question, and the numbers of the state.

/** @import { Colors } from "./arcs.js" */
/** @import { Alternative, Scene } from "./scene.js" */
/** @import { Trellis } from "./trellis.js" */
import { make } from "../common/dom.js";
import { counted, shortened } from "../common/wording.js";
import { signedScore, spanName } from "./arcs.js";

const SENTENCES_AROUND = 14;

/**
 * A score's distance from a better one. The closest calls of a text are very close.
 * @param {number} value
 */
export function distance(value) {
  return Math.abs(value) < 0.005 ? "less than 0.01" : Math.abs(value).toFixed(2);
}

/**
 * Where the search stands, and what happened there.
 * @param {Scene} scene @returns {[place: string, what: string]}
 */
export function searchCaption({ trellis, read, isDone, ends }) {
  if (isDone) {
    const [found, score] = [counted(ends.length, "paragraph"), signedScore(trellis.best[read])];
    return ["The best path.", `${found}, for a score of ${score}. Play to see it found.`];
  }
  if (!read) return ["The start.", "Each step asks: if a paragraph ends here, where did it begin?"];
  const [first, second] = trellis.candidates(read);
  const place = `Sentence ${read} of ${trellis.count}.`;
  if (!second) return [place, "Only one paragraph can end here."];
  const choice = `A paragraph that ends here best starts at ${first.start + 1}.`;
  return [place, `${choice} Next best is ${second.start + 1}.`];
}

/**
 * Fill `pane` with the best paragraphs around `focus`, marked where the rival parts from them.
 * @param {HTMLElement} pane @param {Scene} scene
 */
export function fillText(pane, { trellis, read, isDone, ends, rival, focus }) {
  const [own, others] = [new Set(ends), new Set(rival ?? ends)];
  const first = Math.max(focus - SENTENCES_AROUND, 0);
  const blocks = [];
  let anchor = null;
  for (let gap = first; gap < Math.min(focus + SENTENCES_AROUND, read); gap++) {
    const mark = own.has(gap) === others.has(gap)
      ? ""
      : make("mark", {}, own.has(gap) ? "no break" : "¶ break");
    if (own.has(gap) || gap === first) blocks.push(make("p", { dir: "auto" }));
    const sentence = make(
      "span",
      { className: !isDone && gap === read - 1 ? "sv-newest" : "" },
      make("sup", {}, `${gap + 1}`),
      shortened(trellis.sentences[gap], 600),
    );
    blocks[blocks.length - 1].append(mark, sentence, " ");
    if (gap === focus) anchor = sentence;
  }
  pane.replaceChildren(...blocks);
  pane.scrollTop = anchor ? anchor.offsetTop - pane.clientHeight / 2 + 12 : pane.scrollHeight;
}

/**
 * One step of the recurrence, as a table.
 * @param {Trellis} trellis @param {number} end
 */
export function stepTable(trellis, end) {
  const { colors, best } = trellis;
  /** @param {"th" | "td"} tag @param {string[]} texts */
  const cells = (tag, ...texts) => texts.map((text) => make(tag, {}, text));
  const rows = trellis.candidates(end).map(({ start, score, behind }, rank) =>
    make(
      "tr",
      { style: { "--color": [colors.best, colors.rival][rank] ?? "transparent" } },
      ...cells("th", spanName(start, end)),
      ...cells("td", signedScore(best[start]), signedScore(score), signedScore(best[end] - behind)),
      ...cells("td", rank ? behind.toFixed(2) : "wins"),
    )
  );
  const head = cells("th", "Last paragraph", "Best before it", "+ its score", "= total", "Behind");
  const more = trellis.counts[end - 1] - rows.length;
  return [
    make("table", { className: "sv-step" }, make("tr", {}, ...head), ...rows),
    make("p", { className: "sv-hint" }, more > 0 ? `${more} more further behind.` : ""),
  ];
}

/** @param {Alternative} other @param {number} to */
function nameOfAlternative({ kind, gap }, to) {
  return {
    "runner-up": "The runner-up",
    added: `Breaking after sentence ${gap}`,
    removed: `Not breaking after sentence ${gap}`,
    moved: `Breaking after sentence ${to} instead of ${gap}`,
  }[kind];
}

/**
 * What other paragraphs cost, as a bar for each theme that opens into its features.
 * @param {Alternative} other @param {number} to @param {Colors} colors
 */
export function costBars(other, to, colors) {
  const longest = Math.max(...other.themes.map(([, change]) => Math.abs(change)), 0.01);
  /** @param {"summary" | "div"} tag @param {string} name @param {number} change */
  const line = (tag, name, change) => {
    const style = {
      "--color": change < 0 ? colors.bad : colors.good,
      "--share": `${Math.min(Math.abs(change) / longest, 1) * 50}%`,
    };
    return make(
      tag,
      { title: name },
      make("bdi", {}, name),
      make("i", { className: change < 0 ? "sv-loses" : "sv-gains", style }),
      make("data", { value: change }, signedScore(change)),
    );
  };
  const title = `${nameOfAlternative(other, to)} costs ${distance(other.change)}`;
  return [
    make("h4", {}, title),
    ...other.themes.map(([theme, change, features]) =>
      make(
        "details",
        {},
        line("summary", theme, change),
        ...features.map((feature) => line("div", ...feature)),
      )
    ),
    make(
      "p",
      { className: "sv-hint" },
      "Each row is a change in score. Open one for its features.",
    ),
  ];
}
