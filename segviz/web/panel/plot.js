// The objective and alpha, step by step, drawn by Plotly.

/** @import { Text, Track } from "../channel/protocol.d.ts" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { make, themeOf, withOpacity } from "../common/dom.js";

const MARGIN = { l: 52, r: 8, t: 18, b: 4 };
const HEIGHT = 200;

export class AscentPlot {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.chart = make("div", { role: "img", "aria-label": "Objective and alpha by step" });
    this.future = make("i", { className: "sv-future" });
    const style = { height: `${HEIGHT}px` };
    this.element = make("div", { className: "sv-plot", style }, this.chart, this.future);
    /** What the chart was last plotted from. @type {unknown[]} */
    this.plotted = [];
  }

  /** Plot the whole run once. A step only moves the veil over what is still to come. */
  async paint() {
    const { analysis: { track, step, text }, element, home } = this.viewer;
    if (!track || !this.element.isConnected) return;
    const [theme, width] = [themeOf(element), this.element.clientWidth];
    const share = ((step ?? 0) + 0.5) / track.steps.length;
    this.future.style.left = `${MARGIN.l + share * (width - MARGIN.l - MARGIN.r)}px`;
    this.future.hidden = step === null;
    const looks = [track, width, theme.text];
    if (looks.every((each, index) => each === this.plotted[index])) return;
    this.plotted = looks;
    const toolbar = { ...text.toolbar, modeBarButtons: [["toImage"]] };
    (await home.plotly()).react(this.chart, ...figure(text, track, theme, width), toolbar);
  }
}

/** @param {Text} text @param {Track} track @param {ReturnType<typeof themeOf>} theme @param {number} width */
function figure({ colors, layout }, { steps, ranAway }, theme, width) {
  const alphaVaries = steps.some(({ alpha }) => alpha !== steps[0].alpha);
  const alphaTop = ranAway ? 0.55 : alphaVaries ? 0.34 : 0.1;
  const plots = [
    {
      values: steps.map((step) => step.objective),
      title: `Objective (higher is better)  <span style="color:${colors.moved}">●</span> a search`,
      domain: [alphaTop + 22 / (HEIGHT - MARGIN.t), 1],
      format: ",.0f",
      marked: "segment",
    },
    {
      values: steps.map((step) => step.alpha),
      title: `Word smoothing (α)${ranAway ? " runs away" : alphaVaries ? "" : ", fixed"}`,
      domain: [0, alphaTop],
      format: ".2~g",
      marked: "alpha",
    },
  ];
  const traces = plots.map(({ values, format, marked }, index) => ({
    type: "scatter",
    mode: "lines+markers",
    yaxis: index ? "y2" : "y",
    y: values,
    line: { color: colors.accent, width: 2 },
    fill: index && ranAway ? "tozeroy" : "none",
    fillcolor: withOpacity(colors.moved, 0.25),
    marker: {
      size: steps.map(({ kind }) => (kind === marked ? 8 : 3)),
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
    tickfont: { size: 11, color: theme.muted },
    nticks: 3,
    fixedrange: true,
  }));
  const font = { ...layout.font, color: theme.text };
  const onPaper = { xref: "paper", yref: "paper", x: 0, yanchor: "bottom", showarrow: false };
  return [traces, {
    ...structuredClone(layout),
    width,
    height: HEIGHT,
    font,
    showlegend: false,
    paper_bgcolor: theme.background,
    hoverlabel: { bgcolor: theme.background, bordercolor: theme.muted, font },
    margin: { ...MARGIN },
    xaxis: { visible: false, range: [-0.5, steps.length - 0.5], fixedrange: true },
    yaxis: upper,
    yaxis2: {
      ...lower,
      ...(alphaVaries ? { rangemode: "tozero" } : { tickvals: [steps[0].alpha] }),
    },
    annotations: plots.map(({ title, domain }) => ({
      ...onPaper,
      text: title,
      font: { size: 12 },
      y: domain[1],
    })),
  }];
}
