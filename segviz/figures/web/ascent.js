// The Ascent tab: which run is on show, its objective and alpha, and random starts side by side.

const PLOT_MARGIN = { l: 52, r: 8, t: 18, b: 4 };

class Runs {
  /** `ask({kind, seed, number, outline})` must lead to `receive`. The report offers fewer `kinds`. */
  constructor(viewer, ask, kinds) {
    Object.assign(this, { viewer, ask, kinds, number: 0, awaited: null, endings: null });
    this.choices = make("div", { className: "sv-choices sv-runs" });
    this.plot = make("div", { role: "figure", "aria-label": "Objective and alpha by step" });
    this.future = make("i", { className: "sv-future" });
    this.figure = make("div", { className: "sv-plot" }, this.plot, this.future);
    this.starts = make("div", { className: "sv-starts" });
    this.elements = [this.choices, this.figure, this.starts];
  }

  /** Ask for a run, and say whether one will come. */
  request(kind, seed = 0) {
    if (!this.kinds.includes(kind)) return false;
    this.viewer.player.wait();
    this.awaited = ++this.number;
    this.ask({ kind, seed, number: this.awaited, outline: this.viewer.analysis.current.id });
    return true;
  }

  receive(answer) {
    if (!answer || answer.number !== this.awaited) return;
    const { viewer } = this;
    this.awaited = null;
    this.endings = answer.endings ?? (answer.kind === "random" ? this.endings : null);
    this.showsStarts = Boolean(answer.endings);
    this.isEdited = answer.isEdited ?? this.isEdited;
    viewer.analysis.setRun(answer.steps ? answer : null);
    if (answer.steps) viewer.player.play();
    else viewer.draw();
  }

  forget() {
    Object.assign(this, { awaited: null, endings: null, showsStarts: false });
  }

  choose(kind) {
    const { viewer } = this;
    if (kind !== "fit" && !(kind === "starts" && this.endings)) return this.request(kind);
    viewer.player.pause();
    this.showsStarts = kind === "starts";
    viewer.analysis.setRun(null);
    viewer.draw();
  }

  draw() {
    const { analysis } = this.viewer;
    const choices = [
      { value: "fit", label: "The fit" },
      { value: "cold", label: "Cold start" },
      { value: "here", label: "Run from here" },
      { value: "starts", label: "Random" },
    ].filter(({ value }) => value === "fit" || this.kinds.includes(value));
    const kind = this.showsStarts
      ? "starts"
      : analysis.run?.kind.replace("random", "starts") ?? "fit";
    refill(this.choices, ...choiceButtons(choices, kind, (chosen) => this.choose(chosen)));
    this.figure.hidden = this.showsStarts;
    this.starts.hidden = !this.showsStarts;
    if (this.showsStarts) refill(this.starts, ...this.endingRows());
    else this.drawPlot();
  }

  /** Where each random start ended, with its objective against the fit's. */
  endingRows() {
    const { levels, sentenceCount } = this.viewer.analysis;
    const rows = this.endings.map(({ seed, objective, levels: found }) => {
      const lead = objective - this.endings[0].objective;
      const bars = found.map((ends, level) => {
        const widths = ends.length > 80
          ? [sentenceCount]
          : ends.map((end, i) => end - (ends[i - 1] ?? 0));
        const style = { "--color": levels[level].color };
        return make(
          "span",
          { style },
          ...widths.map((width) => make("i", { style: { flex: width } })),
        );
      });
      const row = button(
        make("b", {}, seed ? `${seed}` : "Fit"),
        () => (seed ? this.request("random", seed) : this.choose("fit")),
        {
          title: `Objective ${objective.toFixed(1)}${seed ? ". Click to play this run." : ""}`,
        },
      );
      const told = seed
        ? `${lead < 0 ? "−" : "+"}${Math.abs(lead).toFixed(1)}`
        : Math.round(objective).toLocaleString("en").replace("-", "−");
      row.append(make("div", {}, ...bars.reverse()), make("small", {}, told));
      return row;
    });
    return [
      ...rows,
      this.isEdited ? hint("These runs ignore your edits, which may bind the fit.") : "",
      hint("Where each start ends, and its objective against the fit's. Click one to play it."),
    ];
  }

  /** Plot the whole run once. A step only moves the veil over what is still to come. */
  drawPlot() {
    const { analysis, theme, plotly } = this.viewer;
    const { steps } = analysis.track;
    const pane = this.figure.parentElement;
    const [width, height] = [pane.clientWidth - 20, Math.max(120, pane.clientHeight - 42)];
    const look = [width, height, theme.text].join();
    if (steps !== this.plotted || look !== this.look) {
      Object.assign(this, { plotted: steps, look });
      plotly.react(this.plot, ...ascentFigure(analysis, steps, theme, width, height));
    }
    const share = Math.min(1, (analysis.step + 0.5) / steps.length);
    this.future.style.left = `${PLOT_MARGIN.l + share * (width - PLOT_MARGIN.l - PLOT_MARGIN.r)}px`;
    this.future.hidden = analysis.isFinal;
  }
}

function ascentFigure(analysis, steps, theme, width, height) {
  const { colors } = analysis;
  const layout = themed(analysis.layout, theme);
  const quiet = { size: 11, color: theme.muted };
  const alphaVaries = steps.some(({ alpha }) => alpha !== steps[0].alpha);
  const { ranAway } = analysis.track;
  const [alphaTop, room] = [
    ranAway ? 0.55 : alphaVaries ? 0.34 : 0.1,
    22 / (height - PLOT_MARGIN.t),
  ];
  const plots = [
    {
      key: "objective",
      title: "Objective (higher is better)",
      domain: [alphaTop + room, 1],
      format: ",.0f",
    },
    {
      key: "alpha",
      title: `Word smoothing (α)${ranAway ? " runs away" : alphaVaries ? "" : ", fixed"}`,
      domain: [0, alphaTop],
      format: ".2~g",
    },
  ];
  const traces = plots.map(({ key, format }, index) => ({
    type: "scatter",
    mode: "lines+markers",
    yaxis: index ? "y2" : "y",
    y: steps.map((each) => each[key]),
    line: { color: colors.accent, width: 2 },
    fill: index && ranAway ? "tozeroy" : "none",
    fillcolor: withOpacity(colors.moved, 0.25),
    marker: {
      size: steps.map(({ kind }) => (kind === (index ? "alpha" : "segment") ? 8 : 3)),
      color: steps.map(({ kind }) => (kind === "segment" && !index ? colors.moved : colors.accent)),
      opacity: 1,
      line: { width: 0 },
    },
    cliponaxis: false,
    hovertemplate: `%{y:${format}}<extra></extra>`,
  }));
  const [upper, lower] = plots.map(({ domain, format }) => ({
    ...layout.yaxis,
    domain,
    automargin: false,
    tickformat: format,
    tickfont: quiet,
    nticks: 3,
    fixedrange: true,
  }));
  const title = ({ title, domain }) => ({
    text: title === plots[0].title
      ? `${title}  <span style="color:${colors.moved}">●</span> a search`
      : title,
    font: { size: 12 },
    xref: "paper",
    yref: "paper",
    x: 0,
    y: domain[1],
    yanchor: "bottom",
    showarrow: false,
  });
  Object.assign(layout, {
    width,
    height,
    margin: { ...PLOT_MARGIN },
    xaxis: { visible: false, range: [-0.5, steps.length - 0.5], fixedrange: true },
    yaxis: upper,
    yaxis2: {
      ...lower,
      ...(alphaVaries ? { rangemode: "tozero" } : { tickvals: [steps[0].alpha] }),
    },
    annotations: plots.map(title),
  });
  const image = { ...analysis.config.toImageButtonOptions, filename: "ascent" };
  return [traces, layout, {
    ...analysis.config,
    modeBarButtons: [["toImage"]],
    toImageButtonOptions: image,
  }];
}
