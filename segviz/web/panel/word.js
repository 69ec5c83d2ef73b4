// The Word tab: where a word occurs, and which level claims it.

/** @import { Analysis } from "../viewer/analysis.js" */
/** @import { Lexicon } from "../viewer/lexicon.js" */
import { button, hint } from "../common/controls.js";
import { indexOfGreatest } from "../common/numbers.js";
import { percent } from "../common/wording.js";
import { h } from "../vendor/preact.js";

const MOST_OCCURRENCES = 100;
const CONTEXT_CHARACTERS = 40;

/** @param {Lexicon} lexicon @param {number} word @param {(sentence: number) => void} onSentence */
export function wordPane(lexicon, word, onSentence) {
  const { analysis, gamma } = lexicon;
  const tokens = lexicon.tokensOf(word);
  const times = tokens.length === 1 ? "once" : `${tokens.length.toLocaleString("en")} times`;
  const means = lexicon.meanShares(tokens);
  const claim = gamma &&
    ` The ${analysis.levels[indexOfGreatest(means)].name} level claims most of it.`;
  return [
    h("p", null, h("b", null, lexicon.word(tokens[0])), ` occurs ${times}.`, claim),
    gamma && shareBars(analysis, means),
    tokens.slice(0, MOST_OCCURRENCES).map((token) => occurrence(lexicon, token, onSentence)),
    tokens.length > MOST_OCCURRENCES && hint(`These are the first ${MOST_OCCURRENCES}.`),
  ];
}

/** @param {Lexicon} lexicon @param {number} token @param {(sentence: number) => void} onSentence */
function occurrence(lexicon, token, onSentence) {
  const { analysis, gamma } = lexicon;
  const sentence = lexicon.sentenceOf(token);
  const [start, end] = lexicon.spans.subarray(2 * token, 2 * token + 2);
  const level = analysis.levels[gamma ? lexicon.claimant(token) : analysis.levelCount];
  const parts = [
    h("b", null, analysis.segmentAt(0, sentence).number),
    h(
      "span",
      null,
      h("bdi", null, `${analysis.source.text.slice(start, end + CONTEXT_CHARACTERS)}…`),
    ),
    gamma && h("small", null, level.name),
  ];
  const style = { "--color": level.color, "--indent": 0 };
  return button(parts, () => onSentence(sentence), { class: "sv-entry", style });
}

/**
 * One bar per level, coarsest first, as in the pyramid.
 * @param {Analysis} analysis @param {number[]} shares
 */
export function shareBars({ levels }, shares) {
  const rows = levels.map(({ name, color }, level) => [
    h("span", null, name),
    h("i", { style: { background: color, width: percent(shares[level]) } }),
    h("span", null, shares[level].toFixed(2)),
  ]);
  return h("div", { class: "sv-shares" }, rows.reverse());
}
