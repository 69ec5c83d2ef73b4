"""Words repeat at different scales, and the pyramid has a level for each."""

from dataclasses import dataclass

from segviz.core.document import Document
from segviz.core.wording import listed
from segviz.learn.claims import leaders
from segviz.learn.deck import Deck, Frame, Track
from segviz.learn.excerpts import Needs
from segviz.learn.formulas import formula, term
from segviz.learn.lesson import Lesson, Question
from segviz.learn.markup import Html, join, number, tag
from segviz.learn.setting import CITY, nested_fit
from segviz.learn.shapes import LEVEL_NAMES, leaning, sentence
from segviz.learn.words import Word, clearest, repeated_words, word_pyramid, word_row
from segviz.topics import Result


@dataclass(frozen=True)
class Cohesion:
    """A fit, its repeated words from local to widespread, and the clearest one of each box."""

    result: Result
    words: list[Word]
    examples: list[Word]


def study(document: Document) -> Cohesion:
    result = nested_fit(document)
    words = repeated_words(result)
    return Cohesion(result, words, clearest(result, words))


def deck(study: Cohesion) -> Deck:
    boxes = word_pyramid(study.result, study.result.steps[-1])
    frames = [
        Frame(
            join(boxes, _map(study, word), _text(study, word)),
            _formula(word),
            _caption(word),
            label=word.text,
        )
        for word in study.words
    ]
    return Deck("Word", [Track("", frames, study.result.settings)])


def _caption(word: Word) -> str:
    most = [LEVEL_NAMES[level] for level in leaders(word.counts, 1)]
    verdict = (
        f"the {most[0]} level explains the largest share of them"
        if len(most) == 1
        else f"the {listed(most)} levels tie for the largest share of them"
    )
    return f"“{word.text}” occurs {len(word.tokens)} times, and {verdict}."


def _map(study: Cohesion, chosen: Word) -> Html:
    """Return a row for each example, widespread first, and a last one for the chosen word."""
    last = study.result.steps[-1]

    def row(word: Word, kind: str = "", **more: object) -> Html:
        frame = study.words.index(word)
        return word_row(study.result, word, last.levels, last.gamma, kind, data_frame=frame, **more)

    examples = sorted(study.examples, key=lambda word: -word.level)
    return join(*map(row, examples), row(chosen, "lit", aria_current="true"))


def _text(study: Cohesion, chosen: Word) -> Html:
    result = study.result
    frames = {token: n for n, word in enumerate(study.words) for token in word.tokens}

    def dress(token: int, written: str) -> str:
        if token not in frames:
            return written
        kind = f"chosen.{leaning(chosen.counts, 1) or 'grey'}" if token in chosen.tokens else ""
        return tag(f"span.word.{kind}", written, data_frame=frames[token])

    count = len(result.document.sentences)
    lines = (sentence(result.document, result.tokens, index, dress) for index in range(count))
    return tag("div.text", *(tag("div.inline", line) for line in lines))


def _formula(word: Word) -> Html:
    parts: list[str] = []
    for level, count in enumerate(word.counts):
        notation = f"∑_t γ_{{t{level + 1}}}"
        parts += ["+", term(notation, f"level-{level}", LEVEL_NAMES[level], number(count))]
    return formula(
        term("x_i", "plain", f"uses of “{word.text}”", str(len(word.tokens))), "=", *parts[1:]
    )


LESSON = Lesson(
    name="Cohesion",
    title="Words repeat at several scales",
    source="Eisenstein (2009), sections 1 and 3",
    idea=(
        "Some words stay within one subtopic, some spread over a topic, and some run "
        "through the whole text.",
        "So each level of the pyramid has words to explain. We cannot see which box a word came "
        "from, so gamma (γ) holds the chance of each level: the slices of each dot.",
    ),
    symbols="x_{i} counts word i, and each sum runs over its places t. Stop words such as “the” "
    "are left out.",
    task="Slide from local words to widespread ones, or click a word in the text.",
    question=Question(
        "“Bus” and “city” both occur six times. Which one helps to place a boundary?",
        "“Bus”: it stops where its subtopic stops. “City” is everywhere, so the top box "
        "takes most of it, and little is left to tie the smaller boxes together.",
    ),
    general_question=Question(
        "Two words occur equally often. What makes one of them better for placing a boundary?",
        "Its uses lie close together, so a small box can hold them all. A word that is spread "
        "evenly fits any boundary about as well as any other.",
    ),
    text=CITY,
    needs=Needs(4, 16),
    study=study,
    draw=deck,
)
