// The running text, with marks at its gaps. Only the blocks near the view exist in the page,
// so a book costs no more to show than an article.

const BLOCK_CHARACTERS = 1500;
const LEAST_BLOCK_PIXELS = 330;
const LONGEST_BLOCK = 2500; // An edit lays its block out again, which must fit in 100 ms.
const SECONDS_BETWEEN_STAMPS = 60;

class Reader {
  /**
   * `onGap(gap, event)` hears of clicks between sentences, and of Enter; without it, gaps are plain
   * spaces. `onArrow(gap)` hears of the gaps that the arrow keys pass.
   */
  constructor(onGap, onArrow = null) {
    Object.assign(this, { onGap, onArrow });
    this.blocks = [];
    this.highlights = [];
    this.selected = null;
    /** Optional: (start, end) => [{start, end, element}], the words to wrap in that range. */
    this.wordsIn = null;
    const keys = onGap ? " Left and right arrows choose a gap, and Enter opens it." : "";
    this.element = make("div", {
      className: "sv-reader",
      tabIndex: 0,
      role: "region",
      "aria-label": `The text.${keys}`,
      onclick: (event) => this.clicked(event),
      onkeydown: (event) => this.pressed(event),
    });
    this.observer = new IntersectionObserver(
      (entries) => entries.forEach((entry) => this.crossed(entry)),
      { root: this.element, rootMargin: "600px 0px" },
    );
  }

  /** Take the output of `text_data`, and the sentences to show if not all. Call `show` next. */
  setText(source, within = null) {
    if (source.id !== this.source?.id) this.blocks = []; // No place to keep.
    if (source.spans !== this.source?.spans) this.spans = unpack(source.spans);
    this.source = source;
    this.count = this.spans.length / 2;
    [this.first, this.end] = within ?? [0, this.count];
    this.element.dir = source.rightToLeft ? "rtl" : "ltr";
    this.element.lang = source.language;
  }

  /** Lay the text out around `marks`, keeping the place being read. */
  show(marks) {
    const place = this.place();
    this.marks = Map.groupBy(marks, (mark) => mark.gap);
    this.breaks = this.findBreaks(marks);
    this.observer.disconnect();
    this.blocks = this.findBlocks();
    this.element.replaceChildren(...this.blocks.map((block) => block.element));
    if (place) this.scrollTo(place.sentence, place.offset, place.tag);
    else this.scrollTo(this.first);
    for (const block of this.blocks) this.observer.observe(block.element);
  }

  /** Take new marks, and draw again only the blocks in which they differ. */
  update(marks) {
    const before = this.marks;
    this.marks = Map.groupBy(marks, (mark) => mark.gap);
    this.breaks = this.findBreaks(marks);
    const within = (all, { start, end }) =>
      Array.from({ length: end - start }, (_, i) => all.get(start + i) ?? []).flat();
    const differ = (block, look) =>
      JSON.stringify(within(before, block).map(look)) !==
        JSON.stringify(within(this.marks, block).map(look));
    const stale = this.blocks.filter((block) => block.filled && differ(block, (mark) => mark));
    if (!stale.length) return;
    const place = this.place();
    for (const block of stale) {
      if (differ(block, (mark) => (mark.kind === "rule" ? mark.gap : mark))) this.fill(block, true);
      else {
        // Most of an edit's changes are to the numbers of later sections, whose text can stay.
        const rules = within(this.marks, block).filter((mark) => mark.kind === "rule");
        const drawn = block.element.querySelectorAll(".sv-rule");
        rules.forEach((mark, index) => drawn[index].replaceWith(this.rule(mark)));
      }
    }
    if (place) this.scrollTo(place.sentence, place.offset, place.tag);
  }

  /** Draw the visible text again, after a change of highlights or tints. */
  refresh() {
    const top = this.element.scrollTop;
    for (const block of this.blocks) if (block.filled) this.fill(block);
    this.element.scrollTop = top;
  }

  /** Put a sentence, with the marks before it, `offset` pixels below the top. */
  scrollTo(sentence, offset = 8, tag = "") {
    sentence = clamp(sentence, this.first, this.end - 1);
    const index = firstIndex(this.blocks.length, (i) => this.blocks[i].end > sentence);
    const below = Math.ceil((this.element.clientHeight || innerHeight) / LEAST_BLOCK_PIXELS);
    for (const block of this.blocks.slice(Math.max(0, index - 1), index + 1 + below)) {
      if (!block.filled) this.fill(block);
    }
    const target = this.element.querySelector(`${tag}[data-sentence="${sentence}"]`);
    this.element.scrollTop += this.offsetOf(target) - offset;
    if (sentence === this.first && !tag) this.element.scrollTop = 0;
  }

  /** Mark a gap as chosen, and bring it into view if it is not. */
  select(gap, reveals = true) {
    this.selected = gap;
    for (const element of this.element.querySelectorAll("[data-gap]")) {
      element.classList.toggle("sv-selected", Number(element.dataset.gap) === gap);
    }
    if (gap === null || !reveals) return;
    const first = this.element.querySelector(`[data-sentence="${gap}"]`);
    const offset = first ? this.offsetOf(first) : -Infinity;
    const lowest = this.element.clientHeight - 30;
    if (offset < -40 || offset > lowest + 150) this.scrollTo(gap, lowest * 0.4);
    else if (offset < 0 || offset > lowest) this.scrollTo(gap, clamp(offset, 8, lowest));
  }

  /** The first sentence in view and its offset, or null at the very top. */
  place() {
    if (!this.blocks.length || this.element.scrollTop === 0) return null;
    const first = this.sentenceBelow(0);
    if (!first) return null;
    const sentence = Number(first.dataset.sentence);
    // A heading in view holds the place, so that a longer title does not push it out.
    const heading = this.element.querySelector(`[data-sentence="${sentence}"]`);
    const held = this.offsetOf(heading) >= 0 ? heading : first;
    return { sentence, offset: this.offsetOf(held), tag: held === first ? "span" : "*" };
  }

  /** The sentences that begin in view, as a start and an exclusive end. */
  inView() {
    const edges = [0, this.element.clientHeight].map((offset) => this.sentenceBelow(offset));
    return edges.map((element) => Number(element?.dataset.sentence ?? this.end));
  }

  sentenceBelow(offset) {
    const all = this.element.querySelectorAll("span[data-sentence]");
    return all[firstIndex(all.length, (i) => this.offsetOf(all[i]) >= offset)];
  }

  offsetOf(element) {
    return element.getBoundingClientRect().top - this.element.getBoundingClientRect().top;
  }

  findBreaks(marks) {
    const { paragraphs, speakers, times } = this.source;
    const breaks = new Set(paragraphs);
    for (const mark of marks) if (mark.kind !== "badge") breaks.add(mark.gap);
    for (let i = 1, opening = 0; (speakers || times) && i < this.count; i++) {
      const overdue = times && times[i] - times[opening] > SECONDS_BETWEEN_STAMPS;
      if ((speakers && speakers[i] !== speakers[i - 1]) || (overdue && !this.source.reflowed)) {
        breaks.add(i);
      }
      if (breaks.has(i)) opening = i;
    }
    return breaks;
  }

  findBlocks() {
    const blocks = [];
    const perLine = Math.max(30, (this.element.clientWidth || 700) / 7.5);
    for (let start = this.first, end = start + 1; end <= this.end; end++) {
      const size = this.spans[2 * end - 1] - this.spans[2 * start];
      const limit = this.breaks.has(end) ? BLOCK_CHARACTERS : LONGEST_BLOCK;
      if (size < limit && end < this.end) continue;
      const element = make("div", { style: { height: `${Math.ceil(size / perLine) * 30}px` } });
      element.block = { start, end, element, filled: false };
      blocks.push(element.block);
      start = end;
    }
    return blocks;
  }

  crossed({ target, isIntersecting, boundingClientRect }) {
    const { block } = target;
    if (isIntersecting && !block.filled) this.fill(block);
    if (!isIntersecting && block.filled && boundingClientRect.height > 0) {
      target.style.height = `${boundingClientRect.height}px`;
      target.replaceChildren();
      block.filled = false;
    }
  }

  fill(block, keepsSentences = false) {
    const drawn = keepsSentences ? block.element.querySelectorAll("span[data-sentence]") : [];
    const children = [];
    let paragraph;
    for (let i = block.start; i < block.end; i++) {
      const marks = this.marks.get(i) ?? [];
      const rules = marks.filter((mark) => mark.kind === "rule");
      const opens = i === block.start || this.breaks.has(i);
      if (opens) {
        paragraph = make("p");
        children.push(...rules.map((mark) => this.rule(mark)), paragraph);
      }
      if (i > 0 && !rules.length) paragraph.append(this.gap(i, opens));
      for (const mark of marks) {
        if (mark.kind !== "rule" && mark.label) paragraph.append(this.mark("span", "badge", mark));
      }
      if (opens) paragraph.append(this.stamp(i));
      paragraph.append(drawn[i - block.start] ?? this.sentence(i));
    }
    block.element.replaceChildren(...children);
    block.element.style.height = "";
    block.filled = true;
  }

  mark(tag, kind, { gap, label, color, line, title }) {
    const style = { "--color": color, "--line": line };
    const element = make(tag, { className: `sv-${kind}`, title, style }, make("bdi", {}, label));
    return gap > 0 ? this.clickable(element, gap) : element;
  }

  rule(mark) {
    const element = this.mark("div", "rule", mark);
    element.dataset.sentence = mark.gap;
    if (mark.isAutomatic) element.firstChild.className = "sv-automatic";
    if (mark.number) element.prepend(make("b", {}, mark.number));
    if (mark.rank) element.dataset.rank = mark.rank;
    if (mark.level !== undefined) {
      Object.assign(element.dataset, { level: mark.level, by: mark.by });
    }
    if (mark.keywords) {
      element.append(" ", make("bdi", { className: "sv-keywords" }, mark.keywords));
    }
    if (mark.remarks) element.append(make("small", { dir: "auto" }, mark.remarks));
    return element;
  }

  gap(gap, opens) {
    const space = !opens && this.spans[2 * gap] > this.spans[2 * gap - 1] ? " " : "";
    if (!this.onGap) return space;
    const className = opens ? "sv-gap sv-opening" : "sv-gap";
    const title = `The gap before sentence ${gap + 1}`;
    return this.clickable(make("span", { className, title }, space), gap);
  }

  clickable(element, gap) {
    if (this.onGap) element.dataset.gap = gap;
    element.classList.toggle("sv-selected", gap === this.selected);
    return element;
  }

  stamp(sentence) {
    const { times, speakers } = this.source;
    const speaker = speakers?.[sentence];
    if (!times && !speaker) return "";
    const name = speaker ? make("bdi", {}, speaker) : "";
    return make("span", { className: "sv-stamp" }, times ? `${clock(times[sentence])} ` : "", name);
  }

  sentence(index) {
    const { text } = this.source;
    const [start, end] = this.spans.subarray(2 * index, 2 * index + 2);
    const element = make("span", { "data-sentence": index });
    let at = start;
    for (const word of this.wordsIn?.(start, end) ?? this.highlightsIn(start, end)) {
      if (word.start < at) continue;
      word.element.textContent = text.slice(word.start, word.end);
      element.append(text.slice(at, word.start), word.element);
      at = word.end;
    }
    element.append(text.slice(at, end));
    return element;
  }

  highlightsIn(start, end) {
    const all = this.highlights;
    const from = (offset) => firstIndex(all.length, (i) => all[i].start >= offset);
    return all.slice(from(start), from(end)).map((item) => ({
      start: item.start,
      end: Math.min(item.end, end),
      element: make("mark", {
        title: item.title,
        style: { "--color": item.color, "--line": item.line },
      }),
    }));
  }

  clicked(event) {
    const gap = event.target.closest("[data-gap]")?.dataset.gap;
    if (gap === undefined) return;
    this.select(Number(gap));
    this.onGap(Number(gap), event);
  }

  pressed(event) {
    if (!this.onGap || this.count < 2 || event.shiftKey || event.altKey) return;
    const forward = this.source.rightToLeft ? -1 : 1;
    const move = { ArrowRight: forward, ArrowLeft: -forward }[event.key];
    if (move) {
      const from = this.selected ?? this.place()?.sentence ?? this.first;
      this.select(clamp(from + move, Math.max(this.first, 1), this.end - 1));
      this.onArrow?.(this.selected);
      event.preventDefault();
    } else if (event.key === "Enter" && this.selected !== null) this.onGap(this.selected, event);
  }
}
