// What each level expects: a segment's word distribution, and the terms of Equation 3 for a token.

const WORDS_IN_A_DISTRIBUTION = 8;

function nameWithLevel(analysis, { level, number }) {
  return `${analysis.levels[level].name} ${number}`.trim();
}

function perThousand(chance) {
  return (1000 * chance).toFixed(chance < 0.01 ? 1 : 0);
}

/** A segment's likeliest words, beside its parent's and the document's, on one scale. */
function distributionPane(analysis, level, sentence, onWord) {
  const chain = analysis.above(sentence).slice(level);
  const columns = [...new Set([chain[0], chain[1], chain.at(-1)])].map((segment) => {
    const { counts, total } = analysis.expected(segment);
    const top = [...counts].sort((a, b) => b[1] - a[1]).slice(0, WORDS_IN_A_DISTRIBUTION);
    return { segment, words: top.map(([word, count]) => [word, analysis.chance(count, total)]) };
  });
  const highest = Math.max(...columns.map(({ words }) => words[0]?.[1] ?? 0));
  const elements = columns.map(({ segment, words }) =>
    make(
      "div",
      { style: { "--color": analysis.levels[segment.level].color } },
      make("b", {}, nameWithLevel(analysis, segment)),
      ...words.map(([word, chance]) => {
        const bar = button(make("bdi", {}, analysis.spelling(word)), () =>
          onWord(analysis.tokensOf(word)[0]), {
          style: { "--share": percent(chance / highest) },
        });
        bar.append(make("small", {}, perThousand(chance)));
        return bar;
      }),
    )
  );
  return [
    make("div", { className: "sv-distributions" }, ...elements),
    hint("Each one's likeliest words, with their chance in a thousand."),
  ];
}

/** A token's sentence, and how well each segment above it predicts it from its other tokens. */
function equationTerms(analysis, token) {
  const { text } = analysis.source;
  const index = analysis.sentenceOf(token);
  const [start, end] = analysis.tokenSpans.subarray(2 * token, 2 * token + 2);
  const [from, to] = analysis.sentenceSpan(index);
  const sentence = make(
    "p",
    { dir: "auto" },
    shortened(text.slice(from, start), 90, true),
    make("b", {}, text.slice(start, end)),
    shortened(text.slice(end, to), 90),
  );
  const shares = analysis.shares(token);
  const rows = analysis.above(index).reverse().map((segment) => {
    const { counts, total } = analysis.expected(segment);
    const own = shares[segment.level];
    const [same, all] = [counts.get(analysis.tokenWords[token]) - own, total - own].map((n) =>
      Math.max(0, n)
    );
    const style = { "--color": analysis.levels[segment.level].color, "--share": percent(own) };
    const cells = [
      same.toFixed(1),
      all.toFixed(0),
      perThousand(analysis.chance(same, all)),
      own.toFixed(2),
    ];
    return make(
      "tr",
      { style },
      make("th", {}, nameWithLevel(analysis, segment)),
      ...cells.map((cell) => make("td", {}, cell)),
    );
  });
  const heads = ["", "same word", "all words", "in 1,000", "γ"].map((head) => make("th", {}, head));
  const { alpha } = analysis.steps[analysis.step];
  const rule =
    `Chance = (α + same word) / (Wα + all words), with α = ${alpha.toPrecision(2)} and ` +
    `W = ${analysis.fit.vocabularySize.toLocaleString("en")}. A sweep sets γ in proportion.`;
  return [sentence, make("table", {}, make("tr", {}, ...heads), ...rows), hint(rule)];
}
