"""What an export writes around the speech: a header, notices, titles, and times spelled out."""

import re
from collections import Counter
from itertools import pairwise

from segviz.readers.draft import Title
from segviz.readers.prose.layout import Line, Part
from segviz.readers.transcripts.cue import Cue
from segviz.readers.transcripts.preface import is_entry
from segviz.readers.transcripts.turns import label_of

NOTICE = re.compile(
    r"[^:.]{1,70} (?:started|stopped) transcription|Transcribed (?:by|with) \S+(?: \S+)?|"
    r"(?:Transcription|Meeting) ended after \S+.{0,3}|Transcript\. Use arrow keys.*|"
    r"This (?:editable )?transcript (?:was|is) .{0,30}generated.*|AI-generated content may be.*|"
    r"\[?(?i:end of (?:the )?(?:transcript|recording|audio))\]?|\w+ \(auto-generated\)|"
    r"(?i:time(?: ?stamp|code)?|start)"
    r"(?: \| (?i:end|speaker|name|nick|text|transcript|message)){1,3}"
)
_SPELLED = r"(?i:\d\d? (?:min|se[ckg]|h[eo]|stun|uur)[^\W\d]{0,6},? ?){1,3}"
# With no space before the words, only a known spelling shows where they begin.
_GLUED = r"(?=\d\d? [hms])" + "".join(
    rf"(?:(?:1 {unit}|\d\d? {unit}s)(?:, (?=\d))?)?" for unit in ("hour", "minute", "second")
)
_CLOCK = r"(\d\d?(?::\d\d){1,2})"
_SPELLED_AGAIN = re.compile(
    rf"(?m)^{_CLOCK}(?:\n{_SPELLED}$(?!\n\d+:\d\d$)|{_GLUED}(?<=[a-z]))|^{_SPELLED}\n?{_CLOCK}$"
)
_NAME_AND_SPELLED = re.compile(rf"(?m)^(.{{1,70}}?) ({_SPELLED})$")
_UNITS = {"mi": 60, "se": 1}
_TITLE = re.compile(r"[^\W_].{2,68}[\w)]")
_LONGEST_HEADER = 30
_LONGEST_LEAD_IN = 15


def without_spelled_times(text: str) -> str:
    """Teams and YouTube write "1 minute 2 seconds" beside "1:02", for screen readers."""
    plainer, count = _SPELLED_AGAIN.subn(r"\1\2 ", text)
    if count < 3:
        return text
    names = set(text.split("\n"))

    def as_clock(line: re.Match[str]) -> str:
        parts = re.findall(r"(\d+) (..)", line[2].lower())
        time = sum(int(number) * _UNITS.get(unit, 3600) for number, unit in parts)
        return f"{line[1]} {time // 60}:{time % 60:02}" if line[1] in names else line[0]

    return _NAME_AND_SPELLED.sub(as_clock, plainer)


def header_length(cues: list[Cue]) -> int:
    """Count the cues before the first turn. A label that comes once, as "Host:", is no turn."""
    labels = [label_of(cue.text) for cue in cues[: 4 * _LONGEST_HEADER]]
    counts = Counter(label[0] for label in labels if label)
    for index, (cue, label) in enumerate(zip(cues[:_LONGEST_HEADER], labels, strict=False)):
        if cue.speaker or (label and (cue.opens_turn or counts[label[0]] > 1 or _is_prose(cue))):
            return index
        if cue.start is not None:  # Words before a late time are speech.
            is_named = index + 1 < len(cues) and (cues[index + 1].speaker or labels[index + 1])
            return index if is_named or cue.start <= _LONGEST_LEAD_IN else 0
    return 0


def take_titles(cues: list[Cue], header: int) -> None:
    """Where a turn is one line, a short extra line before the next is a heading, as on YouTube."""

    def is_title(index: int) -> bool:
        text = cues[index].text
        return bool(_TITLE.fullmatch(text)) and not text[0].islower() and cues[index + 1].opens_turn

    extra = [i for i in range(header + 1, len(cues) - 1) if cues[i - 1].text and cues[i].text]
    extra = [i for i in extra if not (cues[i].opens_turn or NOTICE.fullmatch(cues[i].text))]
    found = list(filter(is_title, extra))
    is_habit = len({cues[index].text for index in found}) >= max(1, 0.8 * len(extra))
    are_few = 3 * len(found) <= sum(cue.opens_turn for cue in cues)
    if is_habit and are_few and header and is_title(header - 1):
        for index in (header - 1, *found):
            cues[index].title, cues[index].text = Title(1, cues[index].text), ""


def drop_furniture(cues: list[Cue], header: int) -> int:
    """Empty the header, notices, cue numbers and the initials that stand for a picture."""
    dropped = 0
    for index, (cue, following) in enumerate(pairwise([*cues, Cue("")])):
        if not cue.text or cue.speaker:
            continue
        initials = {word[0] for word in following.speaker.split()}
        is_picture = len(cue.text) <= 3 and cue.text.isupper() and set(cue.text) <= initials
        is_number = cue.text.isdigit() and following.end is not None
        is_extra = (is_picture or is_number) and not cue.opens_turn and cues[index - 1].text
        if is_extra or NOTICE.fullmatch(cue.text) or (index < header and not _is_prose(cue)):
            cue.text, dropped = "", dropped + 1
    return dropped


def drop_preface(parts: list[Part]) -> tuple[list[Cue], int]:
    """Return the sentences, code and headings above the speech, and count the lines that go."""
    cues: list[Cue] = []
    dropped = 0
    for part, after in zip(parts, [*parts[1:], None], strict=False):
        if isinstance(part, Title):
            cues.append(Cue("", title=part))
        elif part.is_code:
            cues.append(cue_of_code(part))
        elif (cue := Cue(part.text)).is_ended or (_is_prose(cue) and not is_entry(part)):
            cue.opens_paragraph = part.after_blank or part.is_item
            cues.append(cue)
        else:
            dropped += 1
            # A heading such as "Links" goes with its list.
            if len(cues) > 1 and cues[-1].title and not isinstance(after, Line):
                cues.pop()
    return cues, dropped


def cue_of_code(line: Line) -> Cue:
    return Cue("", code=(line.text, line.mark))


def _is_prose(cue: Cue) -> bool:
    """Tell a sentence, or a wrapped part of one, from a title, a field or a list of keywords."""
    words = len(cue.text.split())
    is_running = words > 3 * cue.text.count(",") + 2 and (words >= 10 or cue.text[0].islower())
    return is_running or cue.is_ended
