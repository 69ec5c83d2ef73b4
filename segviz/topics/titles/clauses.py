"""Questions, and clauses such as "how bees navigate", that could stand alone as titles."""

from typing import NamedTuple

import numpy as np

from segviz.arrays import Bools, Ints
from segviz.topics.titles.gaps import BOND, MARK, SENTENCE
from segviz.topics.titles.grammar import among
from segviz.topics.titles.wording import wording_for
from segviz.topics.titles.words import Words, runs, span_sums

_FEWEST_WORDS = 3


class _Lists(NamedTuple):
    """Each is words in lower case, with spaces between.

    Attributes:
        anywhere: Question words that also open a clause inside a statement.
        asking: Those that open only a question, or a clause after `before_clause`.
        inverted: Verbs that open a question of yes or no.
        lead_ins: What may come before a question.
        joints: Where a clause may be cut short. No title runs past one.
        barred: Words that point outside the clause, and those that only fill a pause.
    """

    anywhere: str
    asking: str
    before_clause: str
    inverted: str
    lead_ins: str
    joints: str
    barred: str


_LISTS = {
    "en": _Lists(
        "how why",
        "what what's when where who which",
        "about of on explain describe discuss understand",
        "is are does do can should will",
        "so and but well now then okay is like yeah",
        "because but so if when that which where while since although unless though like then",
        """it it's its this that's these those they they're them their he he's she she's him her
        his me my i i'm i've i'd here there's yeah okay oh know think say said tell talk
        talking feel mean guess maybe else other such
        something anything everything one ones us go going come again too now yourself""",
    ),
    "de": _Lists(
        "warum wieso weshalb",
        "wie was wann wo wer welche welcher welches wofür wozu woher",
        "",
        "ist sind kann können sollte braucht gibt muss lohnt",
        "und aber also ja okay",
        "weil aber dass wenn also sondern ob",
        """er ihn ihm dies diese dieser dieses diesen diesem da dabei dafür damit davon dazu daran
        darauf darüber dort hier so ja noch schon
        gesagt sagen sagt meinst mir mich uns nochmal einfach vielleicht sowas""",
    ),
}


def clauses_of(
    words: Words, terms: np.ndarray, in_compound: Bools, language: str, most: int
) -> tuple[Ints, Ints, Bools]:
    """Return each clause's first and last word, and whether it is a direct question.

    Args:
        terms: The words' classes, with "-" for one that no noun phrase may hold.
        in_compound: Marks the words that form a compound with the one before, and a last False.
    """
    if language not in _LISTS:
        return np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, bool)
    anywhere, asking, before_clause, inverted, lead_ins, joints, barred = (
        words.is_one_of(listed) for listed in _LISTS[language]
    )
    is_noun, is_verb = among(terms, "NPn"), among(words.classes, "VX")
    is_verb |= words.is_one_of(["what's"])
    barred |= words.is_unwanted | words.is_one_of(wording_for(language).vague) & ~is_noun
    is_filler = words.is_one_of(wording_for(language).fillers) & ~words.is_unwanted
    barred &= ~is_filler
    barred[1:] |= words.lower[1:] == words.lower[:-1]
    if language == "de":  # "Das" is an article or a pronoun.
        barred |= words.is_one_of(["das"]) & ~words.before(among(words.classes, "NPAa"))
    is_first = (words.gaps >= MARK) | words.after(lead_ins)
    inverts = words.before(is_verb) | words.before(words.before(among(words.classes, "X")))
    inverts |= is_verb | (words.gaps == SENTENCE) & words.before(among(words.classes, "NA"))
    asks = words.asks[words.sentence_of] & is_first & inverts
    opens = anywhere | asking & (asks | words.after(before_clause))
    opens |= inverted & asks & (words.gaps == SENTENCE)
    closes = np.append(words.gaps[1:] >= MARK, True)
    if language == "en":  # A German clause may have its verb last.
        can_end = words.before(joints | words.is_one_of(["and", "or"]))
        can_end |= is_noun & words.before(among(words.classes, "I") & ~words.is_one_of(["of"]))
        closes |= can_end & ~in_compound[1:] & among(words.classes, "NPVA")
    closes &= among(words.classes, "NPnVAGB9" if language == "en" else "NPnVXABT9")
    continues = (words.gaps < MARK) & ~barred & ~joints | (words.gaps == BOND)
    first, last = runs(opens & ~words.is_unwanted, np.append(continues, False), closes, most)
    kept = (span_sums(~is_filler, first, last) >= _FEWEST_WORDS) & ~is_filler[last]
    kept &= span_sums(is_noun, first, last) > 0
    kept &= span_sums(is_verb, first, last) > 0
    # "Is tango old?" has no shorter form.
    kept &= ~inverted[first] | (np.append(words.gaps, SENTENCE)[last + 1] >= MARK)
    if language == "en":  # "How much can bees carry" asks, whatever its sentence does.
        helps = words.before(among(words.classes, "X"))
        asks |= anywhere & (helps | words.before(helps & words.is_one_of("much many long often")))
    return first[kept], last[kept], asks[first[kept]]
