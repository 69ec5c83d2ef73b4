"""How well each sentence of a text reads when it is quoted without its neighbours."""

import numpy as np

from segviz.arrays import Bools, Floats
from segviz.core.document import Document
from segviz.topics.titles.grammar import among, where
from segviz.topics.titles.words import Words, span_sums

# A sentence's length in words, and what that leaves of its score.
_LENGTHS, _BY_LENGTH = (2, 5, 9, 22, 32, 45, 70, 200), (0.02, 0.4, 1, 1, 0.7, 0.35, 0.1, 0.01)
# What each fault leaves.
_UNFINISHED, _NO_VERB, _LEANS_BACK, _STUMBLE = 0.45, 0.4, 0.65, 0.85
_MOST_STUMBLES = 6
_CLOSERS = "\"'”’»«“)]」』）*_ "
_STOPS, _QUESTION_MARKS = tuple(".!?。！？؟।;"), tuple("?？؟")
_ELLIPSES = ("..", "…")

# Openers that need the sentence before. Each may follow words such as "and" or "so".
_LEANING = {
    "en": """it it's its they they're their them he he's his she she's her that that's these those
        such this which because but however also therefore thus hence then instead or otherwise
        another other others both likewise similarly moreover furthermore nevertheless yet still
        conversely finally second secondly third yeah yes no exactly right""",
    "de": """er ihr ihre sein seine dies diese dieser dieses diesen diesem dabei dadurch daher damit
        dann danach darum deshalb deswegen dort aber doch jedoch auch außerdem zudem weil oder
        sondern ja nein genau""",
    "fr": """il elle ils elles cela ça ceci celui celle ceux ces cette mais cependant toutefois donc
        ainsi ensuite puis aussi car oui non""",
    "es": """él ella ellos ellas esto eso esta este estos estas esa ese su sus pero también además
        entonces luego así porque sí""",
    "zh": "它 它们 他 她 他们 这 这些 这样 这种 那 但 但是 然而 因此 所以 然后 此外 另外 而且",
}
_LEAD_INS = frozenset({"and", "so", "well", "now", "und", "also", "et", "y"})
_FILLERS = frozenset({"um", "uh", "uhm", "mm", "hmm", "yeah", "okay", "äh", "ähm", "halt", "euh"})


def standing_alone(document: Document, words: Words) -> Floats:
    """Return a factor per sentence: 1 for a whole one of moderate length, less for each fault."""
    texts = [text.rstrip(_CLOSERS) for text in document.sentence_texts()]
    is_whole = [_is_whole(text) for text in texts]
    ids = words.written.ids
    is_stumble = where(words.written, lambda word: word.lower() in _FILLERS)
    is_stumble[1:] |= ids[1:] == ids[:-1]
    return (
        np.interp(np.diff(words.firsts), _LENGTHS, _BY_LENGTH)
        * np.where(is_whole, 1, _UNFINISHED)
        * np.where(_per_sentence(among(words.classes, "VX"), words) > 0, 1, _NO_VERB)
        * np.where(_leans_back(words, document.language), _LEANS_BACK, 1)
        * _STUMBLE ** _per_sentence(is_stumble, words).clip(max=_MOST_STUMBLES)
    )


def questions(document: Document) -> Bools:
    texts = document.sentence_texts()
    return np.array([text.rstrip(_CLOSERS).endswith(_QUESTION_MARKS) for text in texts])


def _is_whole(text: str) -> bool:
    trails = text.startswith(_ELLIPSES) or text.endswith(_ELLIPSES)
    return text.endswith(_STOPS) and not trails and not text[0].islower()


def _leans_back(words: Words, language: str) -> Bools:
    openers = frozenset(_LEANING.get(language, "").split())
    leans = where(words.written, lambda word: word.lower().replace("’", "'") in openers)
    leads_in = where(words.written, lambda word: word.lower() in _LEAD_INS)
    leans[:-1] |= leads_in[:-1] & leans[1:]
    return leans.take(words.firsts[:-1], mode="clip")


def _per_sentence(marks: Bools, words: Words) -> Floats:
    return span_sums(marks, words.firsts[:-1], words.firsts[1:] - 1)
