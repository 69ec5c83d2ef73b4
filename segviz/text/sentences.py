"""The sentence splitter: one pass over the places where punctuation could end a sentence."""

import re
from collections.abc import Iterable
from itertools import islice

from segviz.core.document import Span
from segviz.text import limits
from segviz.text.abbreviations import Abbreviations, abbreviations_for
from segviz.text.languages import sample
from segviz.text.marks import with_plain_marks

_QUOTES = "\"'“”‘’„‚«»‹›"
_DASHES = "—–-"
# A mark, what closes after it, and a look at what follows. Marks and closers share no
# character and the look is bounded, so the scan is linear.
_CANDIDATE = re.compile(
    rf"""([.!?…:;—–\-])
    ([{_QUOTES})\]*_]*+ (?:\s[»”](?!\S))? (?:\[\d{{1,3}}\]|[⁰¹²³⁴-⁹]){{0,9}}) \s++
    (?= ([{_QUOTES}(\[¿¡*_`—–\-]{{0,4}}\s?) (\w{{0,20}}) (\.?) )""",
    re.VERBOSE,
)
# A stop with a word hard against it. A bracket or a further dot after that word shows code.
_GLUED = re.compile(
    r"""[.!?](?:["”’)\]]|\[\d{1,3}\])?(?=([^\W\d_a-z][^\W\d_A-Z]{0,30}+)[\s,:;'’-])"""
)
_WORD_BEFORE_GLUE = re.compile(r"""(?:^|[\s("“])((?:[^\W_]|[-'’]){2,})[)"”%]?$""")
_FULL_WIDTH_END = re.compile(r"。[。!?」』”’）】》)]*+(?![とっ])")
_LAST_WORD_REVERSED = re.compile(r"(?:[^\W_]|[.'’](?=\w))*")
_FIRST_LETTER = re.compile(r"(?:^|[.!?]\s+)(\w)")
_ROMAN = re.compile("[IVX]+")
_ITEM_LABEL = re.compile(r"\(?(?:[a-h]|[ivx]{1,4}|\d\d?)\.?\)\s")
_NUMBERED_ITEM = re.compile(r"\d\d?\.\s")
_PAUSE = re.compile(r"[—–-]{1,3}\s++")
_SPEECH_TAG = re.compile(
    r"(?:(?:Mrs?\.|Miss|Sir|Lord|Lady|Dr\.) )?\w{1,20}(?: [A-Z]\w{1,20})? "
    r"(?:said|asked|cried|exclaimed|replied|answered|inquired|enquired|demanded|shouted|whispered"
    r"|called|muttered|murmured|repeated|added|gasped|says|asks)(?:[.,;]| \w{1,20}ly\b)"
)
_SHORTEST_LEAD_IN = 20
"""Fewer characters than this before a colon are a label, such as a speaker's name."""
_DASH_OPENS_SPEECH = {"fr", "es", "pt", "ca", "it", "ru", "uk", "pl", "ro", "sv", "fi", "no", "hu"}


def spans_between(text: str, cuts: Iterable[int]) -> list[Span]:
    """Cut the text at these offsets, and return the pieces that are not blank, trimmed."""
    spans = []
    start = 0
    for end in sorted({*cuts, len(text)}):
        piece = text[start:end].rstrip()
        if piece:
            spans.append((start + len(piece) - len(piece.lstrip()), start + len(piece)))
        start = end
    return spans


def find_cuts(text: str, language: str) -> list[int]:
    """Return the offsets at which punctuation starts a new sentence, in no particular order."""
    text, known = with_plain_marks(text, language), abbreviations_for(language)
    capitals_matter = _starts_with_capitals(sample(text))
    cuts = [0]
    for count, match in enumerate(_CANDIDATE.finditer(text), 1):
        limits.check(count, limits.MAX_MARKS, "punctuation marks")
        cut = match.end()
        if cut <= cuts[-1] or not _ends_sentence(match, cuts[-1], known, capitals_matter):
            continue
        # A dash between two sentences belongs to the first, unless it is a bullet or opens speech.
        pause = match[3] and "\n" not in match[0] and _PAUSE.match(text, cut)
        if pause and language not in _DASH_OPENS_SPEECH:
            cut = pause.end()
        cuts.append(cut)
        limits.check(len(cuts) - 1, limits.MAX_SENTENCES, "sentences")
    if "。" in text:
        ends = islice(_FULL_WIDTH_END.finditer(text), limits.MAX_SENTENCES + 1)
        cuts += [match.end() for match in ends]
    return cuts + _glued_cuts(text, known)


def _glued_cuts(text: str, known: Abbreviations) -> list[int]:
    """Find sentences that have lost the space between them, as in "wood.Its wheel".

    "fmt.Println" looks the same. So a word that usually opens a sentence must follow, here or
    in a fair share of the text's other cases.
    """
    likely, certain = [], []
    for count, match in enumerate(_GLUED.finditer(text), 1):
        limits.check(count, limits.MAX_MARKS, "punctuation marks")
        if not match[1][0].isupper():
            continue
        before = _WORD_BEFORE_GLUE.search(text, max(0, match.start() - 40), match.start())
        last = before[1].lower() if before else ""
        is_label = last.isdigit() and len(last) < 3
        if not last or is_label or last in known.leading:
            continue
        if match[1].casefold() in known.openers:
            certain.append(match.end())
        elif last not in known.ambiguous and len(match[1]) > 1:
            likely.append(match.end())
    return certain + likely if 4 * len(certain) >= len(likely) else certain


def _starts_with_capitals(text: str) -> bool:
    """Say whether this writer starts sentences with capitals, so that their absence tells."""
    firsts = _FIRST_LETTER.findall(text)
    return 3 * sum(map(str.isupper, firsts)) >= sum(map(str.islower, firsts))


def _ends_sentence(
    match: re.Match[str], start: int, known: Abbreviations, capitals_matter: bool
) -> bool:
    """Say whether the sentence that began at `start` ends at this candidate."""
    mark, closers, openers, word, _ = match.groups()
    text, after = match.string, match.end()
    if len(word) <= 4 and match.start() - start > 4 and _ITEM_LABEL.match(text, after):
        return mark != "." or _last_word(match).lower() not in known.leading
    if closers and openers[:1] in ("„", "“", "»") and openers[1:2] in ("–", "—", "’"):
        return True
    if word[:1].islower() and (capitals_matter or (closers and mark != "." and not openers)):
        return False
    if not word and text[after : after + 1] in ".,;:!?)" and not text.startswith("...", after):
        return False
    if mark == ".":
        return _full_stop_ends(match, start, known)
    opens_quote = bool(openers) and openers[0] in _QUOTES
    if mark in ":;" and word.isdigit():
        return bool(_NUMBERED_ITEM.match(text, after)) and not known.has_ordinals
    if mark == ";":
        return opens_quote and bool(closers)
    if mark == ":":
        is_lead_in = match.start() - start >= _SHORTEST_LEAD_IN
        return opens_quote or (is_lead_in and _opens_clause(text[after : after + 60]))
    if mark in _DASHES and not closers:
        # A dash that hangs on its word, with a space only after it, breaks the sentence off.
        before = text[max(0, match.start() - 2) : match.start()].rstrip(_DASHES)
        hangs = bool(before) and not before[-1].isspace() and (mark != "-" or len(before) < 2)
        return opens_quote if not hangs else not word.isdigit()
    return not (closers and not openers and _SPEECH_TAG.match(text, after))


def _opens_clause(text: str) -> bool:
    """Tell "They left at once" from a subtitle or a list of names."""
    words = text.split()[:5]
    return text[:1].isupper() and sum(word[0].islower() for word in words) >= 2


def _last_word(match: re.Match[str]) -> str:
    backwards = match.string[max(0, match.start() - 12) : match.start()][::-1]
    found = _LAST_WORD_REVERSED.match(backwards)
    return found[0][::-1] if found else ""


def _full_stop_ends(match: re.Match[str], start: int, known: Abbreviations) -> bool:
    _, closers, openers, word, stop_after_word = match.groups()
    if closers and closers[0] in _QUOTES:
        return True
    last = _last_word(match)
    folded = last.lower()
    spaced = match.string[max(0, match.start() - 4) : match.start()]  # "z. B" is "z.b".
    if len(last) == 1 and spaced[1:2] == "." and "".join(spaced.lower().split()) in known.leading:
        return False
    if folded in known.leading and not closers:
        return False
    if word[:1].isdigit() and folded in known.before_number:
        return False
    is_number = len(last) <= 3 and last.isdigit()
    if is_number and _opens_line_or_sentence(match.string, match.start() - len(last), start):
        return False
    is_degrees = match.string[match.start() - 2 : match.start() - 1] == "°"
    is_initial = len(last) == 1 and last.lower() != last.upper() and not is_degrees
    is_dotted = last[-2:-1] == "." and last[-1].isalpha()
    is_ordinal = known.has_ordinals and (is_number or last[-3:-2] == "." or _ROMAN.fullmatch(last))
    if not (is_initial or is_dotted or is_ordinal or folded in known.ambiguous):
        return True
    if len(word) == 1 and stop_after_word:
        return False
    if closers or (last == "I" and not known.has_ordinals) or (openers and openers[0] in _QUOTES):
        return True
    return word[:1].isupper() and word.casefold() in known.openers


def _opens_line_or_sentence(text: str, offset: int, start: int) -> bool:
    """Say whether a number at `offset` labels an item, as in "1. Preheat the oven"."""
    before = text[max(0, offset - 9) : offset].rstrip(" \t")
    return offset <= start or not before or before.endswith("\n")
