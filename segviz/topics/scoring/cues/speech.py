"""What a transcript adds to the cues: who speaks, who asks, and the silence before a sentence."""

import numpy as np

from segviz.arrays import Floats
from segviz.core.document import Document
from segviz.topics.scoring.cues.signals import Signals, is_question
from segviz.topics.scoring.cues.words import Words

TURN = "turns"
ROLE = "roles"
ASKING = "asking turns"
PAUSE = "a pause at the gap"

_LONGEST_PAUSE = 10.0


def speaker_signals(document: Document, words: Words) -> Signals:
    """Yield zeros unless there are several speakers. A host asks most, and often speaks first."""
    count = len(document.sentences)
    names, who = np.unique(document.speakers or [""] * count, return_inverse=True)
    known = np.full(count, float(len(names) > 1))
    opens = np.diff(who, prepend=who[0]) != 0
    turn, asks, lengths = np.cumsum(opens), is_question(document), np.diff(words.edges)
    sizes = np.log1p(np.bincount(turn, lengths)) - 3
    lasts = np.append(np.flatnonzero(opens), count) - 1
    asked = np.bincount(who, asks)
    rate = (asked + 5 * asks.mean()) / (np.bincount(who) + 5)
    order = np.argsort(who, kind="stable")
    absence = np.empty(count)
    absence[order] = np.where(np.diff(who[order], prepend=-1), order, np.diff(order, prepend=0))
    for name, values in (
        (TURN, known),
        (TURN, 2.0 * opens),
        (TURN, opens * sizes[turn]),
        (TURN, opens * sizes[turn - 1]),
        (TURN, opens * np.log1p(absence) / 2),
        (ROLE, sizes[turn] / 2),
        (ROLE, np.log((rate + 0.01) / (asks.mean() + 0.01))[who]),
        (ROLE, 2 * asked[who] / (asked.sum() + 1) - 1),
        (ROLE, 2 * np.bincount(who, lengths)[who] / (lengths.sum() + 1) - 1),
        (ROLE, 1.0 * (who == who[0])),
        (ASKING, 1.0 * (np.bincount(turn, asks) > 0)[turn]),
        (ASKING, 1.0 * asks[lasts][turn]),
    ):
        yield name, known * values


def pauses(document: Document, words: Words) -> Floats:
    """Return log(1 + the seconds before each sentence that the one before it does not need).

    It goes by starts and the speakers' pace, since many files end a cue where the next begins.
    """
    if not document.times or len(document.times) < 2:
        return np.zeros(len(document.sentences))
    taken, lengths = np.diff([start for start, _ in document.times]), np.diff(words.edges)[:-1] + 1
    spare = taken - lengths * np.median(taken / lengths)
    return np.append(0.0, np.log1p(np.clip(spare, 0.0, _LONGEST_PAUSE)))
