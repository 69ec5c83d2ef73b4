// A run of training. State n is the weights after n passes, seen through one example.

class Contest {
  constructor() {
    const pace = (played) => Math.max(1500 * 0.8 ** played, 300);
    this.stepper = new Stepper("Pass of the training", () => this.draw(), pace);
    this.canvases = ["The two segmentations", "The margin", "The primal and the dual"].map((name) =>
      make("canvas", { role: "img", "aria-label": name })
    );
    const [arcs, margin, duality] = this.canvases;
    arcs.onpointermove = (event) => this.hover(event);
    const stage = make("div", { className: "sv-stage" }, arcs);
    this.tip = new Tip(stage);
    this.legend = make("div", { className: "sv-keys" });
    this.examples = make("div", { className: "sv-examples" });
    this.which = make("p", { className: "sv-which" });
    const titled = (title, note, ...parts) =>
      make(
        "section",
        {},
        make("h4", {}, title, make("small", {}, note)),
        make("div", { className: "sv-stage" }, ...parts),
      );
    this.element = make(
      "div",
      { className: "sv-viewer sv-arcs" },
      this.stepper.element,
      stage,
      this.legend,
      make(
        "div",
        { className: "sv-plots" },
        titled(
          "The margin",
          "the truth should lead by 1 per wrong break",
          margin,
          this.which,
          this.examples,
        ),
        titled("The duality gap", "the lowest possible cost lies between the lines", duality),
      ),
    );
    new ResizeObserver(() => this.draw()).observe(stage);
  }

  show({ run, isLive }) {
    const identity = JSON.stringify(run.frames.map(({ primal }) => primal));
    if (identity !== this.identity) {
      if (!(this.chosen < run.examples.length) || !isLive) this.chosen = run.first;
      Object.assign(this, { run, identity, isLive });
      this.stepper.load(run.frames.length - 1);
      this.examples.replaceChildren(...run.examples.map(({ place }, index) => {
        const name = `Example ${place + 1}`;
        return button("", () => this.choose(index), { title: name, "aria-label": name });
      }));
    }
    this.element.classList.toggle("sv-live", isLive);
    const { best, rival, bad, neutral } = run.colors;
    this.legend.replaceChildren(
      legendKey("arc", best, "The true paragraphs"),
      legendKey("under", rival, "The most violating"),
      legendKey("dot", bad, "False break"),
      legendKey("ring", bad, "Missed break"),
      legendKey("link", neutral, "Gap barred from competing"),
    );
    this.draw();
  }

  choose(index) {
    this.chosen = index;
    this.draw();
  }

  draw() {
    if (!this.run || !this.element.clientWidth) return;
    const { run, chosen, stepper: { step, last } } = this;
    const [arcs, margin, duality] = this.canvases;
    const [example, contest] = [run.examples[chosen], run.frames[step].contests[chosen]];
    this.row = paintContest(arcs, example, contest, run.colors);
    paintMargin(margin, run, step, chosen);
    paintDuality(duality, run, step);
    [...this.examples.children].forEach((each, index) => (each.ariaPressed = index === chosen));
    const some = run.examples.length < run.total ? `${run.examples.length} of ` : "";
    this.which.textContent = `Shortfall in ${some}${
      counted(run.total, "example")
    }. Click to see one.`;
    const place = this.isLive ? `Pass ${step}.` : `Pass ${step} of ${last}.`;
    this.stepper.tell(step ? place : "Before training.", this.caption(contest));
  }

  caption({ wanted, lead }) {
    if (!wanted) return "Here the true paragraphs lead all others by a full margin.";
    const rival = `The most violating paragraphs get ${counted(wanted, "break")} wrong`;
    if (!this.stepper.step) return `${rival}, yet tie with the truth: every weight is 0.`;
    const by = Math.abs(lead).toFixed(2);
    return lead < 0
      ? `${rival}, yet beat the truth by ${by}.`
      : `${rival}. The truth leads by ${by}, and should by ${wanted}.`;
  }

  hover(event) {
    const index = Math.floor(this.row.place(event.offsetX));
    const sentence = this.run.examples[this.chosen].sentences[index];
    if (sentence) this.tip.show(event, `Sentence ${index + 1}`, shortened(sentence, 200));
    else this.tip.hide();
  }
}
