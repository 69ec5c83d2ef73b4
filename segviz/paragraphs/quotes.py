"""Which parts of each sentence are speech, under whatever convention the text uses.

A mark's glyph says little: “ opens in English and closes in German, and " does both. So its
neighbours decide, and the text's more frequent kind (double or single) is taken as the outer one.
"""

import re
from dataclasses import dataclass, replace

_DOUBLE = '"“”„«»「」'
_SINGLE = "'‘’‚‹›『』"
_MARK = re.compile(f"[{_DOUBLE}{_SINGLE}]")
_ALWAYS_OPEN, _ALWAYS_CLOSE = "„‚「『", "」』"
_DASHES = "—–―-"
_STOPS = ".,!?;:…"
_ELISION = re.compile(
    r"(?:tis|twas|twere|em|n|s|ne|re|ve|ll|d|m|til|cause|\d\ds?)\b", re.IGNORECASE
)
_LETTER = re.compile(r"\w")
_LONGEST_SPEECH, _LONGEST_DASH_TURN = 60, 4
"""In sentences."""


@dataclass(frozen=True, slots=True)
class Speech:
    """One sentence, split into speech and narration.

    Attributes:
        shape: Its runs in order, such as `“S” N “S`: S is speech, N narration, and the marks
            show where a quotation opens or closes within the sentence.
        narration: The words outside the marks.
        spoken: The last run of speech.
        open_before: A quotation was open when the sentence began.
        open_after: One is open when it ends.
        inner: The inner quotation marks at its two edges, as `‘`, `’`, both or neither.
    """

    shape: str
    narration: str
    spoken: str
    open_before: bool
    open_after: bool
    inner: str = ""


def find_speech(sentences: list[str]) -> list[Speech]:
    """Follow the quotation marks through consecutive sentences."""
    marks = [_marks(sentence) for sentence in sentences]
    double = sum(opens and is_double for found in marks for _, is_double, opens in found)
    single = sum(not opens and not is_double for found in marks for _, is_double, opens in found)
    dashes = [sentence.startswith(tuple(_DASHES)) for sentence in sentences]
    if sum(dashes) > max(2 * double, 2 * single, 1, len(sentences) / 10):
        return _dash_speech(sentences, dashes)
    outer_is_double = double >= single
    outer = [
        [(at, opens) for at, kind, opens in found if kind == outer_is_double] for found in marks
    ]
    result, is_open = [], False
    for number, (sentence, found) in enumerate(zip(sentences, marks, strict=True)):
        inner = [(at, opens) for at, is_double, opens in found if is_double != outer_is_double]
        edges = "‘" * any(opens and at < 3 for at, opens in inner)
        edges += "’" * any(not opens and at >= len(sentence) - 3 for at, opens in inner)
        speech = _split(sentence, outer[number], is_open, edges)
        ahead = outer[number + 1 : number + _LONGEST_SPEECH] if speech.open_after else []
        is_open = _goes_on(ahead)
        result.append(replace(speech, open_after=is_open))
    return result


def _goes_on(ahead: list[list[tuple[int, bool]]]) -> bool:
    """Say whether the next mark closes an open quotation, or reopens it at a sentence's start.

    If not, it was a stray mark, which would otherwise turn the rest of the text into one speech.
    """
    at, opens = next((marks[0] for marks in ahead if marks), (1, True))
    return at == 0 or not opens


def _marks(sentence: str) -> list[tuple[int, bool, bool]]:
    """Return each quotation mark's offset, whether it is double, and whether it opens."""
    found: list[tuple[int, bool, bool]] = []
    for match in _MARK.finditer(sentence):
        at, mark = match.start(), match.group()
        before, after = sentence[at - 1] if at else " ", sentence[at + 1 : at + 2] or " "
        if mark in _ALWAYS_OPEN or mark in _ALWAYS_CLOSE:
            opens = mark in _ALWAYS_OPEN
        elif before == after == " ":
            opens = at == 0 or (mark in "«‹“" and at < len(sentence) - 1)
        elif before in _DASHES or before in "：":
            opens = after.isalnum()
        elif found and found[-1][0] == at - 1:
            opens = found[-1][2]
        else:
            opens = before in " ([" and after not in ",;"
        if mark in "'’‘" and _is_apostrophe(sentence, at, opens, found):
            continue
        found.append((at, mark in _DOUBLE, opens))
    return found


def _is_apostrophe(
    sentence: str, at: int, opens: bool, earlier: list[tuple[int, bool, bool]]
) -> bool:
    if opens:
        elided = at > 0 and _ELISION.match(sentence, at + 1) is not None
        return sentence[at] == "’" or elided
    if sentence[at + 1 : at + 2].isalnum():
        return True
    if sentence[at - 1] in _STOPS + _DASHES + _DOUBLE + " ":
        return False
    # After a letter it closes only a phrase that was opened in the middle of this sentence.
    return not (earlier and earlier[-1][0] > 1 and earlier[-1][1:] == (False, True))


def _split(sentence: str, marks: list[tuple[int, bool]], open_before: bool, inner: str) -> Speech:
    runs: list[str] = []
    narration, spoken = [], ""
    start, is_open, opened_here = 0, open_before, False
    for at, opens in [*marks, (len(sentence), None)]:
        text = sentence[start:at]
        closes = opens is False
        if _LETTER.search(text):
            if is_open or (closes and not runs):
                runs.append("“" * opened_here + "S" + "”" * closes)
                spoken = text
            else:
                runs.append("N")
                narration.append(text)
        if opens is not None:
            start, is_open, opened_here = at + 1, opens, opens
    if len(runs) > 3:
        runs = [*runs[:2], "…", runs[-1]]
    return Speech(" ".join(runs) or "N", " ".join(narration), spoken, open_before, is_open, inner)


def _dash_speech(sentences: list[str], dashes: list[bool]) -> list[Speech]:
    """A dash opens a turn and nothing closes it, so let it run to the next dash if that is near."""
    result, is_open = [], False
    for number, sentence in enumerate(sentences):
        if not (dashes[number] or is_open):
            result.append(Speech("N", sentence, "", False, False))
            continue
        ahead = dashes[number + 1 : number + _LONGEST_DASH_TURN]
        goes_on = any(ahead) and not ahead[0]
        shape = "“" * dashes[number] + "S" + "”" * (not goes_on)
        result.append(Speech(shape, "", sentence, is_open, goes_on))
        is_open = goes_on
    return result
