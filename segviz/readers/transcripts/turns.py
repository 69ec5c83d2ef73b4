"""Who speaks: labels such as "Name:" in the words of a transcript."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

SPEAKER_LABEL = re.compile(
    r"(?:>> ?|- ?)?\[?([^\W\d_][^:：\[\]!?\"]{0,59}?|\+?[\d*]{7,15})\]? ?(?::(?:\s+|$)|：)"
)
_BRACKETED_NAME = re.compile(r"- ?\[([A-Z][a-z][^\[\]]{0,38})\] (?=\S)")
_BEFORE_TURN = re.compile(r"[.!?…—][\"”’]? +| (?=>>)")
_LONGEST_NAME = 5
_LONGEST_HABITUAL_NAME = 9
_OPENING_CUES = 10


@dataclass(slots=True)
class Cue:
    """A stretch of speech. An empty `speaker` means that the last one goes on."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str = ""


def share_time(cues: list[Cue], start: float, end: float) -> None:
    """Time the cues one after another, each by its length."""
    pace = max(0.0, end - start) / max(1, sum(len(cue.text) for cue in cues))
    for cue in cues:
        cue.start = start
        cue.end = start = start + pace * len(cue.text)


def take_labels(cues: list[Cue]) -> None:
    """Move "Name:" out of the text, leaving other words before a colon where they are."""
    labels = [SPEAKER_LABEL.match(cue.text) or _BRACKETED_NAME.match(cue.text) for cue in cues]
    counts = Counter(label[1].casefold() for label in labels if label)
    is_habit = counts.total() >= 0.5 * len(cues)
    # Rare labels may be words, such as "Example:". Speakers take turns, and start early.
    names = {label[1].casefold() for label in labels if label and _is_like_name(label[1].split())}
    regulars = sum(counts[name] > 1 for name in names)
    is_dialogue = any(labels[: _OPENING_CUES if regulars > 1 else 1]) and len(counts) > 1
    longest = _LONGEST_HABITUAL_NAME if is_habit else _LONGEST_NAME
    spelling: dict[str, str] = {}
    for cue, label in zip(cues, labels, strict=True):
        if not label or len(words := label[1].split()) > longest:
            continue
        recurs = counts[label[1].casefold()] > 1 and (is_habit or is_dialogue)
        if is_habit + recurs + _is_like_name(words) + (len(counts) > 1 and label[1].isupper()) >= 2:
            cue.speaker = spelling.setdefault(label[1].casefold(), " ".join(words))
            cue.text = cue.text[label.end() :]


def _is_like_name(words: list[str]) -> bool:
    """Allow a particle such as "van" among capitalised words."""
    lower = [word[0].islower() for word in words]
    return not (lower[0] or lower[-1]) and 3 * sum(lower) <= len(words)


def split_at_speakers(cue: Cue, names: dict[str, str]) -> Iterator[Cue]:
    """Cut a cue where ">>" or a known speaker's label follows a sentence, and share its time."""
    turns = [(0, 0, cue.speaker)]
    for stop in _BEFORE_TURN.finditer(cue.text) if ":" in cue.text or ">>" in cue.text else ():
        if stop.end() < turns[-1][1]:  # The full stop of "Dr." in a label.
            continue
        label = SPEAKER_LABEL.match(cue.text, stop.end())
        if label and (name := names.get(label[1].casefold())):
            turns.append((stop.end(), label.end(), name))
        elif cue.text.startswith(">>", stop.end()):
            turns.append((stop.end(), stop.end(), ""))
    if len(turns) == 1:
        yield cue
        return
    ends = [label_start for label_start, _, _ in turns[1:]] + [len(cue.text)]
    for (first, words, speaker), end in zip(turns, ends, strict=True):
        part = Cue(cue.text[words:end], speaker=speaker)
        if cue.start is not None and cue.end is not None:
            pace = (cue.end - cue.start) / len(cue.text)
            part.start, part.end = cue.start + pace * first, cue.start + pace * end
        yield part
