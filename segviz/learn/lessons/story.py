"""The generative story of section 3: draw a text from a pyramid, hide the pyramid, recover it.

The paper draws each box's word distribution from a Dirichlet. Here a box keeps two typical words
of a fit to the lesson's text, so that the pyramid can be read.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from segviz.core.document import Document
from segviz.core.levels import Levels
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.excerpts import Needs
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, on_demand, tag
from segviz.learn.setting import CITY, durations_for, nested_fit, plain_settings
from segviz.learn.shapes import LEVEL_NAMES, across, at, lane, leaning, percent, pyramid, shares
from segviz.learn.words import Box, boxes
from segviz.readers import as_document
from segviz.topics import Result, Step, fit
from segviz.topics.explanation import replay
from segviz.topics.inference.alpha import PAPER_START

SEEDS = (1, 2, 3)
SENTENCE_LENGTH = 10
_SLOW_WORDS = 4
_SWEEPS_SHOWN = 3


@dataclass(frozen=True)
class Drawn:
    """One word, and the box that it came from."""

    word: str
    source: Box


@dataclass(frozen=True)
class Draw:
    """A drawn text, and a fit that was given only its words."""

    sentences: list[list[Drawn]]
    result: Result


@dataclass(frozen=True)
class Story:
    levels: Levels
    pyramid: list[Box]
    draws: tuple[Draw, ...]


def study(document: Document, seeds: Sequence[int] = SEEDS) -> Story:
    source = nested_fit(document)
    writers = boxes(source, source.steps[-1])
    return Story(source.levels, writers, tuple(_draw(document, writers, seed) for seed in seeds))


def _draw(document: Document, writers: list[Box], seed: int) -> Draw:
    random = np.random.default_rng(seed)

    def word(sentence: int) -> Drawn:
        above = [each for each in writers if each.start <= sentence < each.end and each.chances]
        source = above[random.integers(len(above))]
        words, chances = zip(*source.chances.items(), strict=True)
        return Drawn(words[random.choice(len(words), p=chances)], source)

    sentences = [[word(n) for _ in range(SENTENCE_LENGTH)] for n in range(len(document.sentences))]
    written = [" ".join(drawn.word for drawn in words) + "." for words in sentences]
    settings = plain_settings("hierbayes", durations_for(document, 4, 2), alpha=PAPER_START)
    return Draw(sentences, fit(as_document(written, document.language), settings))


def deck(study: Story) -> Deck:
    tracks = [
        Track(
            str(n),
            [*_writing(study, draw), _hidden(draw), *_recovering(study, draw)],
            draw.result.settings,
            draw.result.document,
        )
        for n, draw in enumerate(study.draws, 1)
    ]
    return Deck("Step", tracks, "Draw")


def _writing(study: Story, draw: Draw) -> list[Frame]:
    """Write the first few words one by one, and then a sentence at a time."""
    count, frames = len(draw.sentences), []
    moments = [(0, n) for n in range(1, _SLOW_WORDS + 1)]
    for sentence, size in [*moments, *((n, SENTENCE_LENGTH) for n in range(count))]:
        written = [*draw.sentences[:sentence], draw.sentences[sentence][:size]]
        newest = written[-1][-1] if size < SENTENCE_LENGTH else None
        columns = [[tag(f"span.slot.level-{d.source.level}", d.word) for d in s] for s in written]
        caption = "Each sentence draws only on the three boxes above it, so words cluster."
        if newest:
            level = newest.source.level
            columns[-1][-1] = tag(f"span.slot.newest.level-{level}", newest.word)
            caption = f"The die picks the {LEVEL_NAMES[level]} box, which picks “{newest.word}”."
        picture = join(_pyramid(study.pyramid, sentence, newest), _text(columns, count))
        above = [each for each in study.pyramid if each.start <= sentence < each.end]
        frames.append(Frame(picture, _mixture(above, newest), caption, 1.4 if newest else 0.4))
    return frames


def _hidden(draw: Draw) -> Frame:
    count = len(draw.sentences)
    cover = pyramid([(level, 0, count, tag("span.unknown", "?")) for level in range(3)], "tiers")
    columns = [[tag("span.slot", drawn.word) for drawn in words] for words in draw.sentences]
    caption = "Now hide the pyramid and the colours. The words are all that a reader ever gets."
    return Frame(join(cover, _text(columns, count)), _mixture([], None), caption, 3)


def _recovering(study: Story, draw: Draw) -> list[Frame]:
    result, frames = draw.result, []
    rule = formula(
        r"\text{Find the boundaries }y\text{ that raise }p(w | y) p(y),",
        r"\text{and each word's shares }",
        *(term(f"γ_{{t{n + 1}}}", f"level-{n}", name) for n, name in enumerate(LEVEL_NAMES)),
    )
    for step in replay.frames(result, _SWEEPS_SHOWN, replay.Shown(level_names=LEVEL_NAMES)):
        picture = join(_pyramid(boxes(result, step)), _guesses(result, step))
        caption = f"Round {step.round}. " if step.round else "Now recover it. "
        frames.append(
            Frame(picture, rule, caption + step.summary, 1.1 if step.kind == "gamma" else 2.2)
        )
    count = len(draw.sentences)
    cuts = (
        tag(f"i.true-cut.{'coarse' * (end in study.levels[1])}", style=at(end, count))
        for end in study.levels[0][:-1]
    )
    picture = join(picture, lane("", *cuts, kind="overlay"))
    return [*frames, Frame(picture, rule, _verdict(study.levels, result.levels))]


def _verdict(truth: Levels, found: Levels) -> str:
    if found == truth:
        return "The hidden boundaries, dashed, are exactly the ones recovered from the words alone."
    true, guessed = (
        {(level, end) for level, ends in enumerate(levels) for end in ends[:-1]}
        for levels in (truth, found)
    )
    return (
        f"The hidden boundaries are dashed. Over both levels, the fit finds {len(true & guessed)} "
        f"of those {len(true)}, and adds {len(guessed - true)} of its own."
    )


def _pyramid(shown: list[Box], sentence: int | None = None, newest: Drawn | None = None) -> Html:
    def label(box: Box) -> Html:
        picked = newest.word if newest and newest.source is box else None
        is_away = sentence is not None and not box.start <= sentence < box.end
        chances = (
            tag(
                f"span.chance.{'picked' * (word == picked)}",
                tag("span", word),
                tag("span", tag("i", style=f"width:{percent(chance)}"), on_demand(f"{chance:.0%}")),
            )
            for word, chance in box.chances.items()
        )
        return tag(f"span.{'away' * is_away}", *chances)

    return pyramid([(box.level, box.start, box.end, label(box)) for box in shown], "tiers")


def _text(columns: list[list[Html]], count: int) -> Html:
    """Return a column of words for each sentence, with blanks for those still to be drawn."""
    padded = [*columns, *[[]] * (count - len(columns))]
    blank = tag("span.slot.blank")
    drawn = (
        tag(
            "div.slots",
            *words,
            *[blank] * (SENTENCE_LENGTH - len(words)),
            style=across(n, n + 1, count),
        )
        for n, words in enumerate(padded)
    )
    return lane("sentences, read down", *drawn, kind="grow")


def _guesses(result: Result, step: Step) -> Html:
    tokens, text = result.tokens, result.document.text
    words = [
        tag(f"span.slot.shared.{leaning(gamma)}", text[start:end], style=shares(gamma))
        for start, end, gamma in zip(tokens.starts, tokens.ends, step.gamma.tolist(), strict=True)
    ]
    starts = tokens.sentence_starts
    count = tokens.sentence_count
    return _text([words[starts[n] : starts[n + 1]] for n in range(count)], count)


def _mixture(above: list[Box], newest: Drawn | None) -> Html:
    chances = {each.level: each.chances.get(newest.word, 0.0) for each in above if newest}
    parts: list[str] = []
    for level, name in enumerate(LEVEL_NAMES):
        value = f"{chances[level]:.0%}" if chances else ""
        parts += ["+", term(f"θ^{{({level + 1})}}(w_t)", f"level-{level}", f"{name} box", value)]
    return formula(r"p(w_t) = \frac{1}{3} [", *parts[1:], "]")


LESSON = Lesson(
    name="Story",
    title="A pyramid writes a text",
    source="Eisenstein (2009), section 3",
    idea=(
        "The model imagines that a text is written by a pyramid of boxes, each with its own "
        "favourite words. For every word, a die picks one of the three boxes above it, and that "
        "box picks the word.",
        "Segmenting is this story backwards: from the words alone, find the pyramid.",
    ),
    symbols="w_{t} is the word at place t, and θ is a box's word distribution. The boxes' words "
    "come from a fit to the lesson's text.",
    task="Press Play, and watch the pyramid write, vanish and come back.",
    question=Question(
        "Does the pyramid always come back exactly?",
        "No: only about every other draw. By chance a sentence can take few words from its own "
        "subtopic, and then little ties it to its box.",
    ),
    general_question=Question(
        "Why might the pyramid not come back exactly?",
        "By chance a sentence can take few words from its own subtopic, and then little ties it"
        " to its box. Boxes that share their words are hard to tell apart too.",
    ),
    text=CITY,
    needs=Needs(4, 16),
    study=study,
    draw=deck,
)
