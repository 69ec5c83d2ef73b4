"""Who speaks: names before the words or on lines of their own, and one name for each person."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise

from segviz.readers.transcripts.clock import share_time
from segviz.readers.transcripts.cue import Cue
from segviz.readers.transcripts.sounds import is_sound

LABEL = re.compile(
    r"""(?:>>[ ]?|-[ ]?)?(?:
    \[?(?P<name>[^\W\d_][^:：\[\]!?"]{0,59}?|\+?[\d*]{7,15})(?:\]|[ ]\[[a-z ]{1,30}\])?
      [ ]?(?::(?:\s+|$)|：)
    | [\[(<]?(?P<bracketed>[^\W\d_][^:\[\]()<>!?,]{0,39})[\])>]\s+(?=\S)
    | (?P<column>[^\W\d_][^:!?,\t|]{0,39}?)(?:\t|[ ][-–—|][ ])\s*)""",
    re.VERBOSE,
)
_NO_NAME = re.compile(
    r".*\b(?:19|20)\d\d\b.*|"
    r"(?i:at|by|from|to|about|around|after|before|until|(?:mon|tues|wednes|thurs|fri|satur|sun)day|"
    r"(?:note|tip|hint|warning|caution|important|example|definition|theorem|proof|problem|solution|"
    r"exercise|step|figure|table|chapter|source|update|date|time|duration|location|title|"
    r"summary|keyword|name|type|default|description|ingredient|method|action|"
    r"decision|status|pro|con)s?(?: [\d.]+)?|speakers|attendees|participants)"
)
PLAY = re.compile(r"(?i:(?:act|scene|akt|szene) (?:[ivx]+|\d+|one)\b|dramatis pers)|\W?Exeunt")
_SENTENCE_MARK = re.compile(r'[:!?"。！？]|\w{5}\. |[,…]$|(?<! [A-Z])(?<! [JS]r)\.$')
_ASIDE = re.compile(r"(.+?) ?\(([^()\d/]+)\)")
_MANNER = re.compile(r"\b[a-z]+(?:ing|ly)\b|(?i:cont|v\.o|o\.s)")
_BEFORE_TURN = re.compile(r"[.!?…—][\"”’]? +| (?=>>)")
_TALK = re.compile(
    r"[?？]|\b(?:I|(?i:i'm|we|my|our|me|thanks|yeah|ich|wir|je|nous|yo|я|мы))\b|[我私]"
)
_QUESTION = re.compile(r"(?i)[qaf]\d*|question|answer|frage|antwort")
_INTERVAL = re.compile(r"(?i)(?:(?:(?:ad|commercial|short|sponsor) )?break|pause|intermission):")
_LONGEST_NAME = 5
_LONGEST_HABITUAL_NAME = 9
_OPENING_CUES = 10


def is_like_name(text: str) -> bool:
    """Ask for a few capitalised words, and allow a particle such as "van" or an aside."""
    lower = [word.islower() for word in text.partition(" (")[0].split()] or [True]
    is_cased = not (lower[0] or lower[-1]) and 3 * sum(lower) <= len(lower)
    return (is_cased or text.startswith("speaker")) and _may_be_name(text)


def likely_names(texts: list[str]) -> Counter[str]:
    """Count the texts that look like names, or recur as only a name such as "ada.e" would."""
    counts = Counter(texts).items()
    return Counter({t: n for t, n in counts if is_like_name(t) or (n > 2 and _may_be_name(t))})


def is_talk(texts: list[str]) -> bool:
    """Say whether some of these ask a question or speak in the first person, as no form does."""
    return 5 * sum(bool(_TALK.search(text)) for text in texts) >= len(texts)


def are_questions(names: Collection[str]) -> bool:
    """Say whether the labels are those of a list of questions and answers."""
    return bool(names) and all(map(_QUESTION.fullmatch, names))


def _may_be_name(text: str) -> bool:
    return 0 < len(text) <= 60 and not (_SENTENCE_MARK.search(text) or _is_no_name(text))


def _is_no_name(text: str) -> bool:
    """Tell a sound or a form's label. An aside, as in "Ada (laughs)", does not count."""
    return bool(_NO_NAME.fullmatch(text)) or is_sound(text.partition(" (")[0])


def label_of(text: str) -> tuple[str, int] | None:
    """Return what may be a speaker's name at the start of `text`, and where the words begin."""
    if not (label := LABEL.match(text)):
        return None
    name = " ".join(label[label.lastgroup or 0].split())
    fits = not _is_no_name(name) if label["name"] else is_like_name(name)
    return (name, label.end()) if fits else None


def take_labels(cues: list[Cue]) -> None:
    """Move "Name:" out of the text, leaving other words before a colon where they are."""
    known = [cue.speaker for cue in cues if cue.speaker]
    cues = _unnamed(cues)
    labels = [(i, *label) for i, cue in enumerate(cues) if (label := label_of(cue.text))]
    people = one_name_each([*known, *(name for _, name, _ in labels)])
    counts, speakers = Counter(people[name] for _, name, _ in labels), set(map(people.get, known))
    # Rare labels may be words, such as "Remember:". Speakers take turns, and start early.
    are_rare = 4 * len(labels) <= len(known)
    is_habit = 2 * len(labels) >= len(cues)
    regulars = sum(count > 1 and is_like_name(name) for name, count in counts.items())
    is_dialogue = len(counts) > 1 and labels[0][0] < (_OPENING_CUES if regulars > 1 else 1)
    are_colons_usual = 2 * sum(":" in cues[i].text[:end] for i, _, end in labels) > len(labels)
    is_bare = not any(cue.is_ended for cue in cues)
    longest = _LONGEST_HABITUAL_NAME if is_habit else _LONGEST_NAME
    for index, name, end in labels:
        cue, words, is_name = cues[index], len(people[name].split()), is_like_name(name)
        recurs = counts[people[name]] > 1 and (is_habit or is_dialogue)
        is_guest = is_name and words > 1 and is_dialogue and regulars > 1
        has_colon = ":" in cue.text[:end] or "：" in cue.text[:end]
        # "[City] was too big" goes on from its brackets, and a turn does so only in a bare text.
        is_said = cue.text[:end].rstrip().endswith(("]", ")", ">")) and cue.text[end:][:1].islower()
        if (are_colons_usual and not has_colon) or (is_said and not (is_habit and is_bare)):
            continue
        is_marked = has_colon and len(counts) > 1 and (name.isupper() or is_guest)
        is_likely = is_habit + recurs + is_name + is_marked >= 2 and words <= longest
        is_empty = is_name and cue.start is not None and end == len(cue.text)
        if (has_colon and (people[name] in speakers or is_empty)) or (is_likely and not are_rare):
            cue.speaker, cue.text = name, cue.text[end:]


def _unnamed(cues: list[Cue]) -> list[Cue]:
    """Return the cues with words that no name above them claims.

    A name with no words, as in "Break: [01:20]", has no claim to the turn of another speaker.
    """
    rows = [
        (cue, "" if before.text else before.speaker, (label_of(cue.text) or [""])[0])
        for before, cue in pairwise([Cue(""), *cues])
        if cue.text and not cue.speaker
    ]
    labelled = {label for _, above, label in rows if label and not above}
    heard = {cue.speaker for cue in cues if cue.text and cue.speaker} | labelled
    heard |= {above for _, above, label in rows if above and not label}
    return [
        cue
        for cue, above, label in rows
        if not above or label in labelled or (above not in heard and (label in heard or labelled))
    ]


def drop_intervals(cues: list[Cue]) -> None:
    """A break is nobody, even if the words after it have no label."""
    for cue in cues:
        if _INTERVAL.fullmatch(cue.text or f"{cue.speaker}:"):
            cue.text, cue.speaker = "", cue.speaker if cue.text else ""


def take_name_lines(cues: list[Cue]) -> None:
    """Move names out of the text where, as a habit, one has a line to itself in each turn."""

    def has_words(index: int) -> bool:
        return 0 <= index < len(cues) and cues[index].start is None and bool(cues[index].text)

    if any(cue.start is not None for cue in cues):
        timed = [i for i, cue in enumerate(cues) if cue.start is not None and not cue.speaker]
        below = [i for i in (i + (not cues[i].text) for i in timed) if has_words(i + 1)]
        above = [i - 1 for i in timed if has_words(i - 1) and (i < 2 or cues[i - 2].text)]
        layouts = [(below, 0.6 * len(timed), 1.5), (above, max(3, 0.6 * len(above)), 1.5)]
    else:  # A play has its names in capitals.
        lines = [i for i, cue in enumerate(cues) if has_words(i + 1) and cue.text.istitle()]
        layouts = [(lines, 0.3 * len(cues), 3)]
    for places, fewest, turns_each in layouts:
        texts = {index: cues[index].text.strip("[]:： ") for index in places}
        names = likely_names(list(texts.values()))
        if names.total() >= max(fewest, turns_each * len(names)):
            for index in (index for index in places if texts[index] in names):
                cues[index].text, cues[index].speaker = "", texts[index]
            return


def one_name_each(names: list[str]) -> dict[str, str]:
    """Map the names, given in order of turns, to one spelling for each person.

    "Ada" is "Ada Example" if no other name holds that word, and the full name came first and
    was then all but dropped.
    """
    known, spelling, person = set(names), dict[str, str](), {}
    for name in dict.fromkeys(names):
        aside = _ASIDE.fullmatch(name)
        is_manner = aside and (
            is_sound(aside[2])
            or _MANNER.search(aside[2])
            or (aside[1] in known and aside[2].islower())
        )
        bare = aside[1] if aside and is_manner else name
        person[name] = spelling.setdefault(bare.casefold(), bare)
    turns, holders = defaultdict(list), defaultdict(set)
    for index, name in enumerate(names):
        turns[person[name]].append(index)
    parts = {name: re.findall(r"\b(?!(?:mrs?|ms|dr)\b)\w+", name.casefold()) for name in turns}
    for name, words in parts.items():
        for word in words if len(words) > 1 and not re.search(r"\d", name) else ():
            holders[word].add(name)
    full = {}
    for name, words in parts.items():
        if len(words) == 1 and len(holders[words[0]]) == 1:
            (longer,) = holders[words[0]]
            later = sum(index > turns[name][0] for index in turns[longer])
            if later < len(turns[longer]) and 3 * later <= len(turns[name]):
                full[name] = longer
    return {name: full.get(bare, bare) for name, bare in person.items()}


def split_at_speakers(cue: Cue, names: dict[str, str]) -> Iterator[Cue]:
    """Cut a cue where ">>" or a known speaker's label follows a sentence, and share its time."""
    turns = [(0, 0, cue.speaker)]
    for stop in _BEFORE_TURN.finditer(cue.text) if ":" in cue.text or ">>" in cue.text else ():
        if stop.end() < turns[-1][1]:  # The full stop of "Dr." in a label.
            continue
        label = LABEL.match(cue.text, stop.end())
        if label and (name := names.get((label["name"] or "").casefold())):
            turns.append((stop.end(), label.end(), name))
        elif cue.text.startswith(">>", stop.end()):
            turns.append((stop.end(), stop.end(), ""))
    if len(turns) == 1:
        yield cue
        return
    ends = [label_start for label_start, _, _ in turns[1:]] + [len(cue.text)]
    parts = [
        replace(cue, text=cue.text[words:end], speaker=speaker)
        for (_, words, speaker), end in zip(turns, ends, strict=True)
    ]
    if cue.start is not None and cue.end is not None:
        share_time(parts, cue.start, cue.end)
    yield from parts
