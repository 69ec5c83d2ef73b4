"""Who is speaking: the quotation state at a gap, and the cues that a turn ends there."""

from sys import intern

import numpy as np

from segviz.paragraphs.features.columns import Columns, binned, earlier, later
from segviz.paragraphs.passage import Passage, words_of
from segviz.paragraphs.quotes import Speech

_SPEECH_VERBS = frozenset(
    """
    said says asked asks cried exclaimed replied answered inquired enquired demanded shouted
    whispered called muttered murmured repeated added continued remarked observed returned went
    began broke suggested explained protested agreed admitted insisted declared told rejoined
    retorted gasped stammered interrupted urged announced resumed responded thought spoke

    sagte sagt fragte fragt frug rief ruft antwortete erwiderte entgegnete versetzte meinte sprach
    schrie flüsterte murmelte wiederholte fuhr fügte setzte begann bemerkte erklärte dachte
    """.split()  # noqa: SIM905
)
_PRONOUNS = frozenset({"i", "he", "she", "they", "we", "ich", "er", "sie", "wir"})
_TAG_WORDS = 5
_RUN_IN_SHARE = 0.1
"""A writer who joins this share of turns by dashes is taken to run dialogue in."""


CONTEXTS = (
    "narration",
    "within speech",
    "quote reopened",
    "speech to speech",
    "tag to speech",
    "narration to speech",
    "speech to narration",
)


def contexts(passage: Passage) -> list[str]:
    """Say for each gap what lies on its two sides, as one of `CONTEXTS`."""
    found = ["narration"]
    for before, after in zip(passage.speech, passage.speech[1:], strict=False):
        opens = after.shape.startswith("“")
        if after.open_before:
            found.append("quote reopened" if opens else "within speech")
        elif opens:
            if before.shape.endswith("”"):
                found.append("speech to speech")
            else:
                found.append("tag to speech" if "S" in before.shape else "narration to speech")
        else:
            found.append("speech to narration" if before.shape.endswith("”") else "narration")
    return found


def add_quotation_state(
    columns: Columns, passage: Passage, context: list[str], marks: list[str]
) -> None:
    """Add what the quotation marks alone say, in any language."""
    speech = passage.speech
    shapes = [sentence.shape for sentence in speech]
    before = earlier(shapes)
    style = [passage.style] * len(passage)
    columns.category("gap", context)
    columns.category("gap and style", context, style)
    columns.category("quotes before", before)
    columns.category("quotes after", shapes)
    columns.category("quotes on both sides", before, shapes)
    columns.category(
        "quotes in the two sentences before", context, earlier(shapes, 2), before, value=0.5
    )
    columns.category("quotes in the two sentences after", context, shapes, later(shapes), value=0.5)
    columns.category("mark before", context, earlier(marks))
    columns.category("marks on both sides", context, earlier(marks), marks, value=0.5)
    inner = [sentence.inner or "none" for sentence in speech]
    columns.category("inner quotes", context, earlier(inner), inner)
    columns.category("first character", context, [_opener(text) for text in passage.sentences])

    is_speech = np.array(["“" in shape or "”" in shape for shape in shapes])
    numbers = np.arange(len(passage))
    last = np.maximum.accumulate(np.where(is_speech, numbers, -99))
    following = np.minimum.accumulate(np.where(is_speech, numbers, len(numbers) + 99)[::-1])[::-1]
    since = earlier(binned(numbers - last, (1, 2, 3, 5, 9)))
    until = binned(following - numbers, (1, 2, 3, 5, 9))
    columns.category("sentences since a quote mark", context, since, value=0.5)
    columns.category("sentences until a quote mark", context, until, value=0.5)
    columns.category("sentences since and until a quote mark", context, since, until, value=0.5)
    ahead = [shapes[i] if i < len(shapes) else "none" for i in following.tolist()]
    columns.category("next quote", context, ahead, value=0.5)
    endings = [_ending(speech[i].spoken) if i >= 0 else "none" for i in last.tolist()]
    columns.category("last speech ended with", context, earlier(endings), value=0.5)
    told = binned(np.array([s.narration.count(" ") for s in speech]), (1, 4, 7, 12, 20))
    columns.category("narrated words before", context, earlier(told), value=0.5)
    columns.category("narrated words and next quotes", context, earlier(told), shapes, value=0.5)


def add_dashes(columns: Columns, passage: Passage, context: list[str]) -> None:
    """Add dashes outside the quotation marks, as in »Yes.« – »No.«

    Such a dash does the work of a break, unlike one that cuts a speech short. A writer who uses
    them tends to keep speech and narration in one paragraph elsewhere too.
    """
    dashed = np.array([False, *(text[-1] in "—–-" for text in passage.sentences[:-1])])
    columns.category("dash outside the quotes", context, value=2.0 * dashed)
    turns = np.array([kind == "speech to speech" for kind in context])
    share = (dashed & turns).sum() / (turns.sum() + 10)
    at_edge = np.array([kind in ("narration to speech", "speech to narration") for kind in context])
    habit = min(share / _RUN_IN_SHARE, 1.0) * at_edge
    columns.category("speeches joined by dashes elsewhere", context, value=habit)


def add_speakers(columns: Columns, passage: Passage, context: list[str], length: float) -> None:
    """Add the words around speech: tags such as "said he", and who they name."""
    narration = [
        tuple(map(intern, words_of(speech.narration.lower()))) if "S" in speech.shape else words
        for speech, words in zip(passage.speech, passage.words, strict=True)
    ]
    tags = [_tag(words, speech) for words, speech in zip(narration, passage.speech, strict=True)]
    kinds = [kind for kind, _ in tags]
    columns.category("speech tags on both sides", context, earlier(kinds), kinds, value=0.5)
    columns.category("next tag's speaker", context, _speaker_changes(tags), value=0.5)
    at_edge = [kind not in ("narration", "within speech") for kind in context]
    before = [(), *narration[:-1]]
    for side, sentences in (("before", before), ("after", narration)):
        bags = (
            [f"{kind} | {word}" for word in words] if edge else []
            for kind, words, edge in zip(context, sentences, at_edge, strict=True)
        )
        columns.bag(f"narrated word {side}", bags, length)


def _opener(sentence: str) -> str:
    first = sentence[0]
    if first.isalpha():
        return "letter"
    return (
        "digit"
        if first.isdigit()
        else "dash"
        if first in "—–-"
        else "bracket"
        if first in "(["
        else "other"
    )


def _ending(spoken: str) -> str:
    mark = spoken.rstrip("’' ")[-1:]
    return mark if mark in ("?", "!", ",", ".") else "other"


def _tag(narration: tuple[str, ...], speech: Speech) -> tuple[str, str]:
    """Return how a sentence's narration names a speaker, and the word that names them."""
    if not narration:
        return "none", ""
    head = narration[:_TAG_WORDS]
    speaker = next((word for word in head if word not in _SPEECH_VERBS), "")
    who = "pronoun" if speaker in _PRONOUNS else "name"
    if not _SPEECH_VERBS.isdisjoint(head):
        return f"{who} said", speaker
    if not _SPEECH_VERBS.isdisjoint(narration[-_TAG_WORDS:]):
        return "said at the end", speaker
    return (f"{who} with speech" if "S" in speech.shape else who), speaker


def _speaker_changes(tags: list[tuple[str, str]]) -> list[str]:
    """Compare the subject of the sentence before each gap with the next one narrated."""
    changes = ["unknown"]
    for gap in range(1, len(tags)):
        before = tags[gap - 1][1]
        distance, after = next(
            ((d, tag[1]) for d, tag in enumerate(tags[gap : gap + 4]) if tag[1]), (0, "")
        )
        if before and after:
            who = "same" if before == after else "other"
            changes.append(f"{who}, {'later' if distance else 'at once'}")
        else:
            changes.append("unknown")
    return changes
