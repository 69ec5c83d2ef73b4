"""A signal's share of the cue score, named by what was measured at the gap.

A signal counts when it is low as well as when it is high, so its bare name would often say the
opposite of the truth: it is few repeated words that argue for a cut.
"""

from dataclasses import dataclass

import numpy as np

from segviz.topics.scoring.cues import signals, speech

_UNUSUAL = 0.5
"""The standard deviations from the text's mean past which an amount is called low or high."""


@dataclass(frozen=True)
class Reading:
    """The names of one signal's share.

    Attributes:
        plain: Claims no amount. It serves unless `low` or `high` is true and is the cause.
        offset: The sentence that `low` and `high` speak of; 0 is the one after the gap.
        column: The one of the signal's columns that they speak of. None is the sum of them all.
    """

    plain: str
    low: str = ""
    high: str = ""
    offset: int = 0
    column: int | None = None


READINGS = {
    signals.REPEATED: Reading(
        "how words repeat around here",
        "few words repeated across the gap",
        "many words repeated across the gap",
    ),
    signals.MEANING: Reading(
        "how the meaning runs around here",
        "little meaning shared across the gap",
        "much meaning shared across the gap",
    ),
    signals.JUST_USED: Reading(
        "how sentences around here take up earlier words",
        "the sentence after takes up few recent words",
        "the sentence after takes up many recent words",
    ),
    signals.STARTING: Reading(
        "where words come into use around here",
        "few words come into use after the gap",
        "many words come into use after the gap",
    ),
    signals.STOPPING: Reading(
        "where words go out of use around here",
        "few words go out of use before the gap",
        "many words go out of use before the gap",
        offset=-1,
    ),
    signals.LENGTH: Reading(
        "the sentences' lengths around here",
        "the sentence after is short",
        "the sentence after is long",
        column=1,
    ),
    signals.QUESTIONS: Reading("questions nearby", high="the sentence after is a question"),
    signals.NUMBER: Reading(
        "whether sentences around here have numbers",
        high="the sentence after has a number near its start",
    ),
    signals.LEANING: Reading("which way the sentences lean in meaning"),
    signals.TYPICAL: Reading("how like the whole text and its opening the sentences here are"),
    signals.SUBJECT: Reading("what the sentences around here are about"),
    signals.RARITY: Reading("how rare the words around here are"),
    signals.CAPITALS: Reading("whether there are names and capitals around here"),
    signals.FROM_START: Reading("the distance from the text's start"),
    signals.FROM_END: Reading("the distance from the text's end"),
    speech.TURN: Reading(
        "how speakers take turns around here",
        "the same speaker goes on",
        "a change of speaker",
        column=1,
    ),
    speech.ROLE: Reading("who is speaking"),
    speech.ASKING: Reading("whether the turns around here ask questions"),
}


def reading(name: str, values: np.ndarray, gap: int, shares: np.ndarray, first: int) -> str:
    """Name one signal's share of a gap's score.

    Args:
        values: The signal's columns over the whole text.
        shares: What it adds at each sentence within reach, from sentence `first` on.
    """
    names = READINGS[name]
    at = gap + names.offset
    amounts = values.sum(axis=1) if names.column is None else values[:, names.column]
    amount = signals.z_scores(amounts)[at]
    # The network reads the sentences around the gap too, and they can outweigh this one.
    if abs(amount) < _UNUSUAL or shares[at - first] * shares.sum() <= 0:
        return names.plain
    return (names.high if amount > 0 else names.low) or names.plain
