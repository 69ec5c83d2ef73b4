// The contents of the side panel's tabs. Each function returns the elements to show.

const MOST_OUTLINE_ENTRIES = 3000;
const MOST_OCCURRENCES = 100;
const CONTEXT_CHARACTERS = 26;

function hint(text) {
  return make("p", { className: "sv-hint" }, text);
}

function outlinePane(analysis, onSentence) {
  const { depth, levels, source } = analysis;
  let segments = analysis.outline();
  let finest = 0;
  while (segments.length > MOST_OUTLINE_ENTRIES && finest < depth - 1) {
    finest += 1;
    segments = segments.filter((segment) => segment.level >= finest);
  }
  const isDialogue = analysis.speakersOf({ start: 0 }).length > 1;
  const entries = segments.slice(0, MOST_OUTLINE_ENTRIES).map((segment) => {
    const { start, level, number, keywords } = segment;
    const speakers = analysis.speakersOf(segment).slice(0, 3).join(" · ");
    const entry = button(make("b", {}, number), () => onSentence(start), {
      className: level === depth - 1 ? "sv-entry sv-top" : "sv-entry",
      title: `${keywords.join(", ")}\n${analysis.extent(segment)}`,
      style: { "--color": levels[level].color, "--indent": depth - 1 - level },
    });
    const words = make("span", {}, make("bdi", {}, nameOf(segment, 4)));
    if (isDialogue && speakers) words.append(make("small", {}, make("bdi", {}, speakers)));
    entry.append(words, make("small", {}, source.times ? clock(source.times[start]) : ""));
    entry.segment = segment;
    return entry;
  });
  const isCut = finest > 0 || entries.length < segments.length;
  return isCut
    ? [hint("This outline is shortened. A download has all of it."), ...entries]
    : entries;
}

/** `focus` is the explanation that the server sent, if any. `ask(gap, level)` asks for another. */
function whyPane(analysis, focus, ask) {
  const help = hint("Click any gap between two sentences, or a mark on the pyramid.");
  if (!focus) return [help];
  const { gap, level } = focus;
  const cuts = analysis.cuts(level);
  const neighbour = (sign, title, target) =>
    button(sign, () => ask(target, level), {
      className: "sv-chip sv-arrow",
      disabled: !target,
      title,
      "aria-label": title,
    });
  const levels = analysis.levels
    .slice(0, -1)
    .map(({ name, color }, value) => ({ value, label: name, color }));
  const controls = [
    ...choiceButtons(levels, level, (other) => ask(gap, other)),
    neighbour(
      "‹",
      "Previous boundary",
      cuts.findLast((cut) => cut < gap),
    ),
    neighbour(
      "›",
      "Next boundary",
      cuts.find((cut) => cut > gap),
    ),
  ];
  const evidence = make("div", { innerHTML: focus.html }); // Made, and escaped, by evidence.py.
  return [make("div", { className: "sv-choices" }, ...controls), evidence, help];
}

/** Where the word of `tokens` occurs, and which level claims it. */
function wordPane(analysis, tokens, onSentence) {
  if (!tokens.length) {
    return [hint("Click a word in the text, or type one. Stop words are not modelled.")];
  }
  const times = tokens.length === 1 ? "once" : `${tokens.length.toLocaleString("en")} times`;
  const summary = make("p", {}, make("b", {}, analysis.word(tokens[0])), ` occurs ${times}.`);
  const entries = tokens
    .slice(0, MOST_OCCURRENCES)
    .map((token) => occurrence(analysis, token, onSentence));
  if (tokens.length > entries.length) entries.push(hint(`These are the first ${entries.length}.`));
  if (!analysis.gamma) return [summary, ...entries];
  const each = tokens.map((token) => analysis.shares(token));
  const means = each[0].map((_, at) => each.reduce((sum, row) => sum + row[at], 0) / each.length);
  const { name } = analysis.levels[means.indexOf(Math.max(...means))];
  summary.append(` The ${name} level claims most of it. The γ strip marks each place.`);
  return [summary, shareBars(analysis, means), ...entries];
}

function occurrence(analysis, token, onSentence) {
  const { text } = analysis.source;
  const sentence = analysis.sentenceOf(token);
  const [start, end] = analysis.tokenSpans.subarray(2 * token, 2 * token + 2);
  const level = analysis.levels[analysis.gamma ? analysis.claimant(token) : analysis.depth];
  const number = make("b", {}, analysis.segmentAt(0, sentence).number);
  const entry = button(number, () => onSentence(sentence), {
    className: "sv-entry",
    style: { "--color": level.color, "--indent": 0 },
  });
  const context = text.slice(start, end + CONTEXT_CHARACTERS);
  entry.append(make("span", {}, make("bdi", {}, `${context}…`)));
  if (analysis.gamma) entry.append(make("small", {}, level.name));
  return entry;
}

/** One bar per level, coarsest first, as in the pyramid. */
function shareBars(analysis, shares) {
  const rows = analysis.levels.map(({ name, color }, level) => [
    make("span", {}, name),
    make("i", { style: { background: color, width: percent(shares[level]) } }),
    make("span", {}, shares[level].toFixed(2)),
  ]);
  return make("div", { className: "sv-shares" }, ...rows.reverse().flat());
}
