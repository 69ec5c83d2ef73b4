// The pyramid's Plotly layout. Its x axis counts sentences, and is labelled by time if it can be.

const TIME_STEPS = [5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 18000, 86400];

/** Ticks at round times, placed at the sentence then being spoken. */
function timeTicks(pyramid) {
  const { times } = pyramid.analysis.source;
  const [start, end] = [times[Math.floor(pyramid.from)], times[Math.ceil(pyramid.to) - 1]];
  const least = (end - start) / Math.max(2, pyramid.width / 110);
  const step = TIME_STEPS.find((seconds) => seconds >= least) ?? least;
  const ticks = new Map();
  for (let time = Math.ceil(start / step) * step; time <= end; time += step) {
    const next = firstIndex(times.length, (i) => times[i] >= time);
    const late = next > 0 ? (times[next] - time) / (times[next] - times[next - 1] || 1) : 0;
    if (!ticks.has(next)) ticks.set(next, [next - late, clock(time)]);
  }
  const found = ticks.size ? [...ticks.values()] : [[pyramid.from, clock(start)]];
  return { tickvals: found.map(([x]) => x), ticktext: found.map(([, label]) => label) };
}

function pyramidLayout(pyramid) {
  const { layout, source, sentenceCount } = pyramid.analysis;
  const axis = { showgrid: false, zeroline: false, automargin: false };
  const quiet = { size: 12, color: pyramid.theme.muted };
  const caption = { xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "right", yanchor: "top" };
  return {
    ...themed(layout, pyramid.theme),
    width: pyramid.outerWidth,
    height: pyramid.top + 2 + pyramid.margin.t + pyramid.margin.b,
    margin: { ...pyramid.margin },
    barmode: "overlay",
    hovermode: "closest",
    hoverdistance: 6,
    // On a touch screen a drag should scroll the page.
    dragmode: pyramid.element.layout?.dragmode ??
      (matchMedia("(pointer: coarse)").matches ? false : "zoom"),
    annotations: [
      {
        ...caption,
        text: source.times ? "Time" : "Sentence",
        font: quiet,
        showarrow: false,
        xshift: -14,
        yshift: -2,
      },
    ],
    xaxis: {
      ...axis,
      range: [pyramid.from, pyramid.to],
      minallowed: 0,
      maxallowed: sentenceCount,
      tickfont: quiet,
      tickformat: ",d",
      ticks: "outside",
      ticklen: 3,
      tickcolor: pyramid.theme.muted,
      ...(pyramid.to - pyramid.from < 12 && { dtick: 1 }),
      ...(source.times && timeTicks(pyramid)),
    },
    yaxis: {
      ...axis,
      range: [pyramid.top + 2, 0],
      fixedrange: true,
      ticks: "",
      tickfont: quiet,
      ticklabelstandoff: 6,
      tickvals: pyramid.ticks.map((tick) => tick.middle),
      ticktext: pyramid.ticks.map((tick) => tick.label),
    },
  };
}

/** The shared base layout in the page's own colours, so that a saved image looks the same. */
function themed(layout, theme) {
  return {
    ...structuredClone(layout),
    showlegend: false,
    paper_bgcolor: theme.background,
    font: { ...layout.font, color: theme.text },
    hoverlabel: {
      align: "left",
      bgcolor: theme.background,
      bordercolor: theme.muted,
      font: { ...layout.font, color: theme.text },
    },
  };
}
