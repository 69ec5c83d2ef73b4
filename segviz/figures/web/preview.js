// What an edit will look like, to draw at once. The server makes the real one (core/edits.py),
// and its answer, with new titles, keywords and gamma, replaces this a moment later.

const UNWRITTEN = { title: "", note: "", tags: [], titled_by: "method" };

/** Each takes one level's sections and returns the new ones; `renumbered` mends the rest. */
const PREVIEWS = {
  cut(row, at, { gap, level }) {
    if (at > level) return row;
    const old = row.find(({ start }) => start === gap) ??
      { ...UNWRITTEN, start: gap, keywords: [] };
    return [
      ...row.filter(({ start }) => start < gap),
      { ...old, placed_by: "person" },
      ...row.filter(({ start }) => start > gap),
    ];
  },
  join: (row, _, { gap }) => row.filter(({ start }) => start !== gap),
  move: (row, _, { gap, to }) =>
    row.map((each) => (each.start === gap ? { ...each, start: to, placed_by: "person" } : each)),
  write: (row, at, { gap, level, writing }) =>
    row.map((each) => (at === level && each.start === gap ? { ...each, ...writing } : each)),
  level(row, at, { gap, level }, rows) {
    if (at > level) return PREVIEWS.join(row, at, { gap });
    const top = rows.flatMap((each) => each.filter(({ start }) => start === gap)).at(-1);
    const cut = PREVIEWS.cut(row, at, { gap, level });
    if (!top || (at !== level && at !== top.level)) return cut;
    const { title, note, tags } = at === level ? top : UNWRITTEN;
    return PREVIEWS.write(cut, at, { gap, level: at, writing: { title, note, tags } });
  },
};

function previewed(rows, edit) {
  if (!PREVIEWS[edit.kind]) return edit.restores ?? rows;
  const changed = rows.map((row, at) => PREVIEWS[edit.kind](row, at, edit, rows));
  return renumbered(changed, rows[0].at(-1).end);
}

function renumbered(rows, sentenceCount) {
  const done = [];
  for (let level = rows.length - 1; level >= 0; level--) {
    const parents = new Map(done[0]?.map(({ start, number }) => [start, `${number}.`]));
    let [parent, place] = ["", 0];
    const row = rows[level].map((section, index, all) => {
      if (parents.has(section.start)) [parent, place] = [parents.get(section.start), 0];
      const end = all[index + 1]?.start ?? sentenceCount;
      return { ...section, level, end, number: parent + ++place };
    });
    done.unshift(row);
  }
  return done;
}
