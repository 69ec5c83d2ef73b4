// Replaying the ascent: play, pause, step and scrub, and the plot of objective and alpha.

const MILLISECONDS_PER_STEP = 1400;
const ICONS = {
  play: "M5 3l9 5-9 5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
};

class Player {
  /** `onStep(step)` must show that step, and call `draw`. */
  constructor(onStep) {
    this.onStep = onStep;
    this.toggle = this.control("Play", "play", () => (this.timer ? this.pause() : this.play()));
    this.toggle.classList.add("sv-primary");
    this.scrubber = make("input", {
      type: "range",
      min: 0,
      "aria-label": "Step of the ascent",
      oninput: () => this.jump(this.scrubber.valueAsNumber),
    });
    this.caption = make("p", { className: "sv-caption", "aria-live": "polite" });
    this.element = make(
      "div",
      { className: "sv-player" },
      this.toggle,
      this.control("Previous step", "back", () => this.jump(this.analysis.step - 1)),
      this.control("Next step", "forward", () => this.jump(this.analysis.step + 1)),
      this.scrubber,
      this.caption,
    );
  }

  control(label, icon, onclick) {
    return this.dress(button("", onclick, { className: "sv-round" }), label, icon);
  }

  dress(control, label, icon) {
    control.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${
      ICONS[icon]
    }"/></svg>`;
    control.title = control.ariaLabel = label;
    return control;
  }

  draw(analysis) {
    this.analysis = analysis;
    const { step, lastStep } = analysis;
    this.element.hidden = lastStep === 0;
    if (lastStep === 0) return;
    const { round, summary } = analysis.steps[step];
    const place = `Step ${step + 1} of ${lastStep + 1}${round ? `, round ${round}` : ""}.`;
    Object.assign(this.scrubber, { max: lastStep, value: step, ariaValueText: place });
    this.caption.replaceChildren(make("b", {}, place), ` ${summary}`);
  }

  jump(step) {
    this.pause();
    this.onStep(clamp(step, 0, this.analysis.lastStep));
  }

  play() {
    const advance = () => {
      this.onStep(this.analysis.isFinal ? 0 : this.analysis.step + 1);
      if (this.analysis.isFinal) this.pause();
    };
    this.timer = setInterval(advance, MILLISECONDS_PER_STEP);
    this.dress(this.toggle, "Pause", "pause");
    advance();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.dress(this.toggle, "Play", "play");
  }
}

/** Plot the objective and alpha by step, with the current step ringed. */
function drawAscent(plotly, element, analysis, theme) {
  const { steps, step, colors } = analysis;
  const layout = themed(analysis.layout, theme);
  const quiet = { size: 11, color: theme.muted };
  const plots = [
    {
      key: "objective",
      title: "Objective (higher is better)",
      axis: "y",
      domain: [0.47, 1],
      format: ",.0f",
    },
    { key: "alpha", title: "Word smoothing (α)", axis: "y2", domain: [0, 0.27], format: ".3~g" },
  ];
  const traces = plots.map(({ key, axis, format }) => ({
    type: "scatter",
    mode: "lines+markers",
    yaxis: axis,
    x: steps.map((_, index) => index + 1),
    y: steps.map((each) => each[key]),
    line: { color: colors.accent, width: 2 },
    marker: {
      size: steps.map((_, index) => (index === step ? 12 : 5)),
      color: steps.map((_, index) => (index === step ? colors.moved : colors.accent)),
      opacity: 1,
      line: { width: 0 },
    },
    hovertemplate: `Step %{x}: %{y:${format}}<extra></extra>`,
  }));
  const [upper, lower] = plots.map(({ domain, format }) => ({
    ...layout.yaxis,
    domain,
    tickformat: format,
    tickfont: quiet,
    nticks: 4,
    fixedrange: true,
  }));
  Object.assign(layout, {
    width: element.clientWidth,
    height: Math.max(200, element.parentElement.clientHeight - 12),
    margin: { l: 8, r: 8, t: 26, b: 34 },
    xaxis: {
      ...layout.xaxis,
      anchor: "y2",
      title: { text: "Step", font: quiet, standoff: 2 },
      tickfont: quiet,
      dtick: Math.ceil(steps.length / 10),
      range: [0.5, steps.length + 0.5],
      fixedrange: true,
    },
    yaxis: upper,
    yaxis2: { ...lower, rangemode: "tozero" },
    annotations: plots.map(({ title, domain }) => ({
      text: title,
      xref: "paper",
      yref: "paper",
      x: 0,
      y: domain[1],
      yanchor: "bottom",
      showarrow: false,
    })),
  });
  const image = { ...analysis.config.toImageButtonOptions, filename: "ascent" };
  const config = { ...analysis.config, modeBarButtons: [["toImage"]], toImageButtonOptions: image };
  return plotly.react(element, traces, layout, config);
}
