// The contents of the side panel's tabs. Each function returns the elements to show.

const MOST_OUTLINE_ENTRIES = 3000;
const MOST_OCCURRENCES = 100;
const CONTEXT_CHARACTERS = 26;

function hint(text) {
  return make("p", { className: "sv-hint" }, text);
}

/** The outline's entries. One that has not changed is kept, so that an edit redraws few. */
class OutlineList {
  /** `onChoose(segment, event)` hears of clicks. */
  constructor(onChoose) {
    this.onChoose = onChoose;
    this.kept = new Map();
  }

  /** `card`, if given, stands in for the entry of its own segment. */
  entries(analysis, card) {
    let segments = analysis.outline();
    let finest = 0;
    while (segments.length > MOST_OUTLINE_ENTRIES && finest < analysis.depth - 1) {
      finest += 1;
      segments = segments.filter((segment) => segment.level >= finest || segment === card?.segment);
    }
    const known = analysis.text === this.text && analysis.depth === this.depth ? this.kept : null;
    Object.assign(this, { kept: new Map(), text: analysis.text, depth: analysis.depth });
    const isDialogue = analysis.speakersOf({ start: 0 }).length > 1;
    const shown = segments.filter((each, i) => i < MOST_OUTLINE_ENTRIES || each === card?.segment);
    const entries = shown.map((segment) => {
      if (segment === card?.segment) return card;
      const { level, start, end, title, automatic, keywords, note, tags } = segment;
      const key = [level, start, end, title, automatic, keywords, note, tags].join("\n");
      const entry = known?.get(key) ?? this.entry(analysis, segment, isDialogue);
      if (entry.segment?.number !== segment.number) entry.firstChild.textContent = segment.number;
      this.kept.set(key, Object.assign(entry, { segment }));
      return entry;
    });
    const isCut = finest > 0 || entries.length < segments.length;
    return isCut
      ? [hint("This outline is shortened. A download has all of it."), ...entries]
      : entries;
  }

  entry(analysis, segment, isDialogue) {
    const { depth, levels, source } = analysis;
    const { start, level, title, note } = segment;
    const entry = button(make("b"), (event) => this.onChoose(entry.segment, event), {
      tabIndex: -1, // One entry is a stop for Tab, and the arrows reach the others.
      className: level === depth - 1 ? "sv-entry sv-top" : "sv-entry",
      title: [nameOf(segment), keywordsBeside(segment), analysis.extent(segment), note].filter(
        Boolean,
      )
        .join("\n"),
      style: { "--color": levels[level].color, "--indent": depth - 1 - level },
    });
    const words = make(
      "span",
      {},
      make("bdi", { className: title ? "sv-titled" : "sv-automatic" }, nameOf(segment, 4)),
      " ",
      make("bdi", { className: "sv-keywords" }, keywordsBeside(segment)),
    );
    const remarks = remarksOn(segment);
    const speakers = isDialogue ? analysis.speakersOf(segment).slice(0, 3).join(" · ") : "";
    if (remarks || speakers) words.append(make("small", {}, make("bdi", {}, remarks || speakers)));
    entry.append(words, make("small", {}, source.times ? clock(source.times[start]) : ""));
    return entry;
  }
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
    return [
      hint(
        "Click a word in the text or type one; stop words are not modelled. Or click a segment of the pyramid for its word distribution.",
      ),
    ];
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
  summary.append(` The ${name} level claims most of it.`);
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
