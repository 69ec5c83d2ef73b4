// What each level expects: a segment's word distribution, and the terms of Equation 3 for a token.

/** @import { Holder, Lexicon } from "../viewer/lexicon.js" */
import { button, hint } from "../common/controls.js";
import { percent, shortened } from "../common/wording.js";
import { h } from "../vendor/preact.js";

const WORDS_IN_A_DISTRIBUTION = 8;

/** @param {Lexicon} lexicon @param {Holder} segment */
function nameWithLevel({ analysis }, { level, number }) {
  return `${analysis.levels[level].name} ${number}`.trim();
}

/** @param {number} chance */
function perThousand(chance) {
  return (1000 * chance).toFixed(chance < 0.01 ? 1 : 0);
}

/**
 * A segment's likeliest words, beside its parent's and the document's, on one scale.
 * @param {Lexicon} lexicon @param {{level: number, start: number}} place
 * @param {(word: number) => void} onWord
 */
export function distributionPane(lexicon, { level, start }, onWord) {
  const chain = lexicon.above(start).slice(level);
  const columns = [...new Set([chain[0], chain[1], chain[chain.length - 1]])].map((segment) => {
    const { counts, total } = lexicon.expected(segment);
    const top = [...counts].sort((a, b) => b[1] - a[1]).slice(0, WORDS_IN_A_DISTRIBUTION);
    return { segment, words: top.map(([word, count]) => [word, lexicon.chance(count, total)]) };
  });
  const highest = Math.max(...columns.map(({ words }) => words[0]?.[1] ?? 0));
  const bar = (/** @type {number[]} */ [word, chance]) =>
    button(
      [h("bdi", null, lexicon.spelling(word)), h("small", null, perThousand(chance))],
      () => onWord(word),
      { style: { "--share": percent(chance / highest) } },
    );
  const drawn = columns.map(({ segment, words }) =>
    h(
      "div",
      { style: { "--color": lexicon.analysis.levels[segment.level].color } },
      h("b", null, nameWithLevel(lexicon, segment)),
      words.map(bar),
    )
  );
  return [
    h("div", { class: "sv-distributions" }, drawn),
    hint("Each one's likeliest words, with their chance in a thousand."),
  ];
}

/**
 * A token's sentence, and how well each segment above it predicts it from its other tokens.
 * @param {Lexicon} lexicon @param {number} token
 */
export function equationTerms(lexicon, token) {
  const { source: { text }, spans, levels } = lexicon.analysis;
  const index = lexicon.sentenceOf(token);
  const [start, end] = lexicon.spans.subarray(2 * token, 2 * token + 2);
  const shares = lexicon.shares(token);
  const rows = lexicon.above(index).reverse().map((segment) => {
    const { counts, total } = lexicon.expected(segment);
    const own = shares[segment.level];
    const same = Math.max(0, (counts.get(lexicon.words[token]) ?? 0) - own);
    const all = Math.max(0, total - own);
    const cells = [
      same.toFixed(1),
      all.toFixed(0),
      perThousand(lexicon.chance(same, all)),
      own.toFixed(2),
    ];
    return h(
      "tr",
      { style: { "--color": levels[segment.level].color, "--share": percent(own) } },
      h("th", null, nameWithLevel(lexicon, segment)),
      cells.map((cell) => h("td", null, cell)),
    );
  });
  const heads = ["", "same word", "all words", "in 1,000", "γ"].map((head) => h("th", null, head));
  return h(
    "div",
    { class: "sv-terms" },
    h(
      "p",
      { dir: "auto" },
      shortened(text.slice(spans[2 * index], start), 90, true),
      h("b", null, text.slice(start, end)),
      shortened(text.slice(end, spans[2 * index + 1]), 90),
    ),
    h("table", null, h("tr", null, heads), rows),
    hint(
      `Chance = (α + same word) / (Wα + all words), with α = ${lexicon.alpha.toPrecision(2)} and ` +
        `W = ${lexicon.vocabularySize.toLocaleString("en")}. A sweep sets γ in proportion.`,
    ),
  );
}
