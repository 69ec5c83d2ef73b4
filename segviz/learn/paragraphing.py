"""The text, features and models that the paragraph lessons share, and their common shapes.

The models are trained on the one text that they are shown on. That shows what each can express,
and says nothing of its accuracy.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.learn.excerpts import Needs
from segviz.learn.markup import Html, join, tag
from segviz.learn.shapes import at, box, lane
from segviz.paragraphs.decoder import Decoding, Scores, cost, decode
from segviz.paragraphs.dual import Example, TrainingStep, train_steps
from segviz.paragraphs.quotes import find_speech
from segviz.paragraphs.table import FeatureTable
from segviz.text import tokenize

SOURCE = "Shi, Altun, Smola and Vishwanathan (2007)"
NEEDS = Needs(3, 12, tokens=300, paragraphs=True)
CONSTANT = "any break"
LENGTHS = ("length 1", "length 2", "length 3", "length 4+")
_MAX_UPDATES = 60

# Model-written, so that three gaps look alike and only one of them is a break.
TEXT = """\
The storm reached the harbour at dusk. The storm tore the boats loose. Nobody saw them go.

Mara climbed the lighthouse stairs. Rain hammered on the glass. The glass held.

“Is the lamp out? I cannot see the lamp.”

Her brother struck a match. The wick caught at once.
"""


@dataclass(frozen=True, eq=False)
class Passage:
    """`features[name][j]` says whether that feature holds at the gap before sentence j."""

    document: Document
    truth: list[int]
    features: dict[str, list[float]]

    @property
    def count(self) -> int:
        return self.truth[-1]


@dataclass(frozen=True, eq=False)
class Model:
    """Trained weights, named by `table.names`, the way to them, and the decoding they give."""

    table: FeatureTable
    steps: list[TrainingStep]
    weights: Floats
    scores: Scores
    decoding: Decoding
    errors: int


@dataclass(frozen=True, eq=False)
class Models:
    passage: Passage
    labeller: Model
    segmenter: Model


def read_passage(document: Document) -> Passage:
    """Find three features of each gap: few enough to add up by hand."""
    tokens = tokenize(document)
    words = [set(tokens.words[a:b].tolist()) for a, b in pairwise(tokens.sentence_starts)]
    speech = find_speech(document.sentence_texts())
    at_quote = (a.shape.endswith("”") or b.shape.startswith("“") for a, b in pairwise(speech))
    features = {
        CONSTANT: [0.0] + [1.0] * (len(words) - 1),
        "quote mark": [0.0, *map(float, at_quote)],
        "shared word": [0.0, *(float(bool(a & b)) for a, b in pairwise(words))],
    }
    return Passage(document, document.paragraphs or [len(words)], features)


def train(passage: Passage, lengths: Sequence[str] = LENGTHS, c: float = 1.0) -> Model:
    table = FeatureTable.from_columns(passage.features, lengths)
    steps = list(train_steps([Example(table, passage.truth)], c, max_passes=_MAX_UPDATES))
    scores = table.scores(steps[-1].weights)
    found = decode(scores)
    return Model(table, steps, steps[-1].weights, scores, found, cost(passage.truth, found.ends))


def both_models(document: Document) -> Models:
    passage = read_passage(document)
    # Without paragraph features the score and the cost both split by gap: a plain linear SVM.
    return Models(passage, train(passage, lengths=()), train(passage))


def paragraph_lane(
    label: str, passage: Passage, spans: Iterable[tuple[int, int]], color: str, *marks: str
) -> Html:
    return lane(label, *(box(*span, passage.count, color) for span in spans), *marks)


def error_marks(passage: Passage, ends: Sequence[int], known: int | None = None) -> list[Html]:
    """Return a flag at each false or missed break, up to the gap `known`."""
    return [
        tag("span.flag.pink", "false" if gap in ends else "missed", style=at(gap, passage.count))
        for gap in sorted(set(passage.truth) ^ set(ends))
        if known is None or gap <= known
    ]


def feature_lanes(passage: Passage, used: Iterable[int]) -> Html:
    """Return a dot wherever a feature holds. Those of the gaps in `used` are solid."""
    used, lanes = set(used), []
    for name, values in passage.features.items():
        color = "grey" if name == CONSTANT else "green"
        dots = (
            tag(f"i.dot.{color}.{'hollow' * (gap not in used)}", style=at(gap, passage.count))
            for gap, value in enumerate(values)
            if value
        )
        lanes.append(lane(name, *dots, kind="thin"))
    return join(*lanes)
