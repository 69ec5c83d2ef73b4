// The three parts of the picture of training. Each paints one frame of `recording_data`.

const CONTEST = { height: 196, top: 88, above: 78, below: 72, inset: 10 };
const PLOT_HEIGHT = 168;

/** The frames that set the scales. The start dwarfs the rest, so it counts only while on show. */
function framesToFit(frames, step) {
  return step ? frames.slice(1) : [frames[0]];
}

/** The true paragraphs over the sentences, and the most violating ones under them. */
function paintContest(canvas, { sentences, ends, barred }, { rival }, colors) {
  const sheet = new Sheet(canvas, CONTEST.height);
  const pitch = Math.min((sheet.width - 2 * CONTEST.inset) / sentences.length, 90);
  const row = new Row(sheet, { ...CONTEST, left: CONTEST.inset, pitch });
  for (const span of spansOf(ends)) row.boldArc(...span, colors.best);
  row.rivalArcs(spansOf(rival), spansOf(ends), colors.rival);
  for (const gap of barred) {
    sheet.box(row.x(gap) - 3, row.top + 8, 6, 6, { fill: withOpacity(colors.neutral, 0.9) }, 1);
  }
  sentences.forEach((_, i) => row.sentence(i, withOpacity(colors.best, 0.26), sheet.ink));
  for (let gap = 1; gap < sentences.length; gap++) {
    const isTrue = ends.includes(gap);
    if (isTrue === rival.includes(gap)) continue;
    const [x, y] = [row.x(gap), isTrue ? row.top - 4 : row.bottom + 4];
    const { bad } = colors;
    sheet.dot(x, y, 5, isTrue ? { fill: sheet.paper, color: bad, width: 2 } : { fill: bad });
  }
  return row;
}

/** The truth's lead beside the lead that it needs, and below it what every example lacks. */
function paintMargin(canvas, { frames, colors }, step, chosen) {
  const sheet = new Sheet(canvas, PLOT_HEIGHT);
  const [fitted, { contests }] = [framesToFit(frames, step), frames[step]];
  const all = fitted.map((frame) => frame.contests[chosen]);
  const { lead, wanted, slack } = contests[chosen];
  const low = Math.min(0, ...all.map((each) => each.lead));
  const high = Math.max(1, ...all.map((each) => each.wanted));
  const [left, right] = [86, sheet.width - 44];
  const x = (score) => left + ((score - low) / (high - low)) * (right - left);
  const bars = [
    ["Lead needed", 0, wanted, withOpacity(colors.neutral, 0.55), `${wanted}`],
    ["Lead won", 0, lead, colors.best, signed(lead)],
    ["Shortfall", lead, wanted, colors.bad, Math.abs(slack).toFixed(2)],
  ];
  bars.forEach(([name, from, to, fill, value], i) => {
    const [y, a, b] = [4 + 23 * i, x(Math.min(from, to)), x(Math.max(from, to))];
    sheet.write(name, 0, y + 9, { align: "left", size: 13 });
    sheet.box(a, y, Math.max(b - a, 1), 17, { fill }, 3);
    sheet.write(value, b + 6, y + 9, { align: "left", size: 13, weight: 600 });
  });
  sheet.line([[x(0), 1], [x(0), 70]], { color: sheet.muted });

  const tallest = Math.max(1, ...fitted.flatMap((frame) => frame.contests.map((c) => c.slack)));
  const [pitch, floor, room] = [sheet.width / contests.length, PLOT_HEIGHT - 3, 48];
  contests.forEach((contest, i) => {
    const height = Math.max((room * contest.slack) / tallest, 1);
    const fill = withOpacity(colors.bad, i === chosen ? 1 : 0.4);
    sheet.box(i * pitch + 3, floor - height, pitch - 6, height, { fill }, 2);
    if (i !== chosen && contest.slack < Math.max(...contests.map((each) => each.slack))) return;
    const label = Math.abs(contest.slack).toFixed(1);
    sheet.write(label, (i + 0.5) * pitch, floor - height - 7, { color: sheet.muted, size: 11 });
  });
}

/** The primal and the dual up to `step`, with the gap between them shaded. */
function paintDuality(canvas, { frames, colors }, step) {
  const sheet = new Sheet(canvas, PLOT_HEIGHT);
  const [left, right, top, floor] = [8, sheet.width - 104, 8, PLOT_HEIGHT - 20];
  const last = frames.length - 1;
  const scale = 1.25 * Math.max(...framesToFit(frames, step).map(({ primal }) => primal));
  const x = (pass) => left + (pass / Math.max(last, 1)) * (right - left);
  const y = (value) => floor - (value / (scale || 1)) * (floor - top);
  const [primal, dual] = ["primal", "dual"].map((name) =>
    frames.slice(0, step + 1).map((frame, pass) => [x(pass), y(frame[name])])
  );
  sheet.line([[left, floor], [right, floor]], { color: withOpacity(colors.neutral, 0.5) });
  for (let pass = 0; pass <= last; pass += last > 10 ? 5 : 1) {
    sheet.write(pass, x(pass), floor + 12, { color: sheet.muted, size: 11.5 });
  }
  sheet.write("passes", right + 14, floor + 12, { color: sheet.muted, size: 11.5, align: "left" });
  const between = step ? [...primal, ...dual.toReversed()] : [];
  sheet.line(between, { fill: withOpacity(colors.neutral, 0.2) });
  const middle = clamp((primal[step][1] + dual[step][1]) / 2, top + 8, floor - 14);
  const lines = [
    [primal, colors.bad, "Primal", Math.min(primal[step][1], middle - 8)],
    [dual, colors.candidate, "Dual", clamp(dual[step][1], middle + 8, floor - 7)],
  ];
  for (const [points, color, name, height] of lines) {
    sheet.line(points, { color, width: 2.2, dash: name === "Dual" ? [5, 4] : [] });
    sheet.dot(...points[step], 4, { fill: color });
    const value = frames[step][name.toLowerCase()];
    const label = `${name} ${value.toFixed(value < 100 ? 2 : 0)}`;
    sheet.write(label, x(step) + 10, height, { align: "left", size: 13, weight: 600, color });
  }
}
