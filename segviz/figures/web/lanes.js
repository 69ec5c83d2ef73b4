// The thin rows under the pyramid: gamma by level, or who speaks when.

const LANE = 15;
const PIXELS_PER_BIN = 5;
const MOST_SPEAKERS = 7;
// In a sans-serif face, gamma looks like a y.
const GAMMA = '<i style="font-family:serif;font-size:15px">γ</i>';

/** One cell per word if there is room, else per run of words. `chosenTokens` get a stroke. */
function addGamma(pyramid, chosenTokens) {
  const { analysis } = pyramid;
  const first = analysis.sentenceStarts[Math.floor(pyramid.from)];
  const count = analysis.sentenceStarts[Math.ceil(pyramid.to)] - first;
  const binCount = Math.min(count, Math.floor(pyramid.width / PIXELS_PER_BIN));
  const edges = Array.from(
    { length: binCount + 1 },
    (_, bin) => first + Math.round((bin * count) / Math.max(binCount, 1)),
  );
  const bins = edges.slice(1).map((end, bin) => ({
    shares: analysis.shares(edges[bin], end),
    name: end - edges[bin] > 1
      ? `${end - edges[bin]} words from “${escapeLabel(analysis.word(edges[bin]))}”`
      : `“${escapeLabel(analysis.word(edges[bin]))}”`,
  }));
  const strokes = [];
  for (let level = analysis.depth; level >= 0; level--) {
    const { name, color } = analysis.levels[level];
    const middle = pyramid.addRow(`${GAMMA} ${name}`, LANE);
    const [top, bottom] = [middle - LANE / 2 + 1, middle + LANE / 2 - 1];
    for (const token of chosenTokens.filter((each) => analysis.claimant(each) === level)) {
      const x = analysis.position(token);
      strokes.push([x, top, x, bottom]);
    }
    if (!bins.length) continue;
    pyramid.traces.push({
      type: "heatmap",
      x: edges.map((token) => analysis.position(token)),
      y: [top, bottom],
      z: [bins.map((bin) => bin.shares[level])],
      text: [bins.map((bin) => bin.name)],
      zmin: 0,
      zmax: 1,
      colorscale: [
        [0, withOpacity(color, 0)],
        [0.75, color],
        [1, color],
      ],
      showscale: false,
      hovertemplate: `%{text}<br>%{z:.0%} explained by the ${name}<extra></extra>`,
    });
  }
  pyramid.addStrokes(strokes, pyramid.theme.text, 2);
}

function addSpeakers(pyramid) {
  const { source, colors, sentenceCount } = pyramid.analysis;
  const names = pyramid.analysis.speakersOf({ start: 0, end: sentenceCount });
  const lanes = names.slice(0, MOST_SPEAKERS).map((name) => [name, [name]]);
  if (names.length > MOST_SPEAKERS) lanes.push(["Others", names.slice(MOST_SPEAKERS)]);
  for (const [label, members] of lanes) {
    const short = shortened(label, 11);
    const y = pyramid.addRow(escapeLabel(short), LANE);
    const turns = [];
    for (let i = Math.floor(pyramid.from); i < pyramid.to; i++) {
      if (!members.includes(source.speakers[i])) continue;
      if (turns.at(-1)?.[2] === i) turns.at(-1)[2] = i + 1;
      else turns.push([i, y, i + 1, y]);
    }
    pyramid.addStrokes(turns, colors.neutral, LANE - 5);
  }
}
