// Which words get a row of the gamma map: those typical of the segments in view, level by level.
// They go by the final outline, so that rows stay put while the ascent is played.

const DOCUMENT_SHARE_OF_ROWS = 0.16;

/** Return one group of words per level, coarsest first, each in the order of the text. */
function mapGroups(analysis, pyramid, rowCount, added) {
  const used = new Set(added);
  const take = (words, most) => {
    const fresh = (words ?? []).filter((word) => !used.has(word)).slice(0, most);
    for (const word of fresh) used.add(word);
    return fresh;
  };
  const forDocument = Math.max(2, Math.round(rowCount * DOCUMENT_SHARE_OF_ROWS));
  const byLevel = { [analysis.depth]: take(analysis.current.documentWords, forDocument) };
  const inView = analysis.finalRows.map((row) => pyramid.visible(row));
  const weights = inView.map((row) => row.length ** 0.5);
  for (let level = analysis.depth - 1; level >= 0; level--) {
    const share = weights[level] / weights.slice(0, level + 1).reduce((a, b) => a + b);
    // A few topics all get a row, even if that leaves fewer for the subtopics.
    const least = level && inView[level].length <= 0.4 * rowCount ? inView[level].length : 1;
    const quota = Math.max(least, Math.round((rowCount - used.size) * share));
    const segments = inView[level].filter(({ typical }) => typical?.length);
    // Evenly along the axis, so that a long segment is not left out among many short ones.
    const spread = (_, i) => {
      const at = pyramid.from + ((i + 0.5) * (pyramid.to - pyramid.from)) / quota;
      return segments.find(({ end }) => end > at) ?? segments.at(-1);
    };
    const chosen = segments.length > quota ? Array.from({ length: quota }, spread) : segments;
    byLevel[level] = chosen.flatMap(({ typical }) =>
      take(typical, Math.floor(quota / chosen.length))
    );
  }
  for (const word of added) byLevel[levelOfWord(analysis, word)].push(word);
  const [first, end] = [Math.floor(pyramid.from), Math.ceil(pyramid.to)].map((at) =>
    analysis.sentenceStarts[at]
  );
  return analysis.levels.map((_, level) => {
    const rows = byLevel[level].map((word) => {
      const tokens = analysis.tokensOf(word).filter((token) => token >= first && token < end);
      const xs = tokens.map((token) => pyramid.pixel(analysis.position(token, 0.5)));
      return { word, tokens, xs, label: analysis.spelling(word), isAdded: added.includes(word) };
    });
    const middle = ({ xs }) => xs[xs.length >> 1] ?? 0;
    return { level, rows: rows.sort((a, b) => middle(a) - middle(b)) };
  }).filter(({ rows }) => rows.length).reverse();
}

/** The level that explains most of a word, in the final gamma. */
function levelOfWord(analysis, word) {
  const { bytes } = analysis.finalGamma;
  const sums = analysis.levels.map((_, level) =>
    analysis.tokensOf(word).reduce(
      (sum, token) => sum + bytes[token * (analysis.depth + 1) + level],
      0,
    )
  );
  return sums.indexOf(Math.max(...sums));
}
