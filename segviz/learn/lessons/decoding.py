"""The semi-Markov dynamic program: the tables T and R fill in, and R leads back.

The slides' g(j, i) also holds the cost that training adds. Here it is the plain score.
"""

from dataclasses import dataclass, replace

from segviz.core.document import Document
from segviz.core.wording import counted
from segviz.learn.claims import leaders
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, number, scripted
from segviz.learn.paragraphing import (
    NEEDS,
    SOURCE,
    TEXT,
    Model,
    Passage,
    error_marks,
    paragraph_lane,
    read_passage,
    train,
)
from segviz.learn.shapes import Arc, Scale, across, arcs, cards, lane, nodes, weighted_arcs


@dataclass(frozen=True, eq=False)
class Viterbi:
    passage: Passage
    model: Model

    def options(self, end: int) -> dict[int, float]:
        """Return T[j] + g(j, end) for every start j."""
        best, scores = self.model.decoding.best, self.model.scores
        return {start: best[start] + scores.paragraph(start, end) for start in range(end)}

    def start(self, end: int) -> int:
        """Return R[end]."""
        return int(self.model.decoding.previous[end])

    def path(self, end: int) -> list[tuple[int, int]]:
        """Return the best paragraphs up to `end`, last first."""
        return [(self.start(end), end), *self.path(self.start(end))] if end else []


def study(document: Document) -> Viterbi:
    passage = read_passage(document)
    return Viterbi(passage, train(passage))


def deck(study: Viterbi) -> Deck:
    count = study.passage.count
    filling = [_fill_frame(study, end) for end in range(1, count + 1)]
    path = study.path(count)
    back = [_back_frame(study, path[: n + 1]) for n in range(len(path))]
    return Deck("Step", [Track("Fill", filling), Track("Way back", back)], "Stage", "stages")


def _fill_frame(study: Viterbi, end: int) -> Frame:
    start = study.start(end)
    tried = weighted_arcs(end, study.options(end), "purple.faint", 2)
    tried[start] = replace(tried[start], kind="purple", weight=1.0)
    before = [Arc(*span, "blue") for span in study.path(start)]
    picture = _picture(study, end, end, [*tried, *before], study.path(end))
    return Frame(picture, _formula(study, end), _choice(study, end), 1.6)


def _choice(study: Viterbi, end: int) -> str:
    start, tied = study.start(end), len(leaders(list(study.options(end).values()), 2))
    if end == 1:
        return "Only one arc leads into gap 1, so keep it."
    if tied > 1:
        return f"Of {end} arcs into gap {end}, {tied} tie for best. Keep the one from {start}."
    return f"Of {end} arcs into gap {end}, keep the best: the one from {start}."


def _back_frame(study: Viterbi, found: list[tuple[int, int]]) -> Frame:
    start, end = found[-1]
    drawn = [Arc(*span, "purple", 1.0) for span in found]
    flags = [] if start else error_marks(study.passage, study.model.decoding.ends)
    picture = _picture(study, study.passage.count, end, drawn, found, *flags)
    caption = f"The arc kept at gap {end} leads back to {start}. "
    errors = counted(study.model.errors, "error")
    caption += "Follow the next." if start else f"No path scores higher, and this has {errors}."
    return Frame(picture, _formula(study, end), caption, 2)


def _picture(
    study: Viterbi,
    filled: int,
    end: int,
    drawn: list[Arc],
    chosen: list[tuple[int, int]],
    *flags: Html,
) -> Html:
    passage, best, start = study.passage, study.model.decoding.best, study.start(end)
    count, scale = passage.count, Scale.of(best)
    kept = (
        Arc(study.start(n), n, "purple" if (study.start(n), n) in chosen else "grey", 0.2)
        for n in range(1, filled + 1)
    )
    colors = {start: "blue", end: "plain"}
    columns = (
        scale.column(
            0, x, across(n - 0.2, n + 0.2, count), colors.get(n, "grey.faint"), number(x, 2)
        )
        for n, x in enumerate(best[: filled + 1])
    )
    return join(
        arcs("last paragraph", drawn, count, "grow"),
        nodes("gap", count, {start: "blue", end: "now"}),
        arcs(scripted("R_{i}: arc kept"), kept, count, "hanging"),
        lane(scripted("T_{i}: best score"), scale.rule(), *columns, kind="signed.short"),
        paragraph_lane("best path", passage, chosen, "purple", *flags),
        cards(passage.document),
    )


def _formula(study: Viterbi, end: int) -> Html:
    best, start = study.model.decoding.best, study.start(end)
    last = study.model.scores.paragraph(start, end)
    return formula(
        term("T_i", "plain", "best up to i", number(best[end], 2)),
        "= max_{j < i}",
        term("T_j", "blue", "best up to j", number(best[start], 2)),
        "+",
        term("g(j, i)", "purple", "one more paragraph", number(last, 2)),
        r"\text{   and }R_i\text{ is that }j",
    )


LESSON = Lesson(
    name="Decoding",
    title="Finding the best paragraphs",
    source=SOURCE,
    idea=(
        "Every possible paragraph is an arc from gap to gap, and a segmentation is a path of "
        "arcs. The best path to a gap is the best path to an earlier gap, plus one arc.",
        "So fill in the best score for each gap from left to right, keep the arc that won, and "
        "follow the kept arcs back from the end.",
    ),
    symbols="g(j, i) scores the paragraph from j to i: its break and its length. A thicker arc "
    "gives a higher total.",
    task="Press Play: the table fills, and the path is traced back.",
    question=Question(
        "Ten sentences can be broken in 512 ways. How many arcs does the search try?",
        "55: one for each pair of gaps. With paragraphs of at most M sentences, N sentences "
        "need at most M × N.",
    ),
    general_question=Question(
        "N sentences can be broken in 2^{N−1} ways. How many arcs does the search try?",
        "N (N + 1) / 2: one for each pair of gaps. With paragraphs of at most M sentences, it "
        "needs at most M × N.",
    ),
    text=TEXT,
    needs=NEEDS,
    study=study,
    draw=deck,
    link="paragraphs",
)
