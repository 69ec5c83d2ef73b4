"""English verbs that the tagger takes for the end of a compound, as in "a ship rolls"."""

import numpy as np

from segviz.arrays import Bools
from segviz.topics.titles.gaps import MARK, SENTENCE, SPACE
from segviz.topics.titles.grammar import among
from segviz.topics.titles.tagger import can_be_verb
from segviz.topics.titles.words import Words

_SUBORDINATORS = "when whenever while once until unless if because where how however"
# Two words are taken for a noun and its verb throughout a text, if this share of their uses are.
_SHARE_OF_USES = 1 / 3


def hidden_verbs(words: Words) -> Bools:
    """Either "a" rules a plural out, or a clause that needs a verb has no other."""
    classes, is_noun = words.classes, among(words.classes, "NP")
    follows_noun = among(classes, "N") & words.after(is_noun) & (words.gaps == SPACE)
    at = np.flatnonzero(follows_noun & ~words.before(is_noun))
    spellings = [words.written.spellings[each] for each in words.written.ids[at].tolist()]
    has_s = np.array([word.endswith("s") for word in spellings], bool)
    is_known = np.array([word.endswith("s") and can_be_verb(word) for word in spellings], bool)

    is_subordinate = words.after(words.is_one_of(_SUBORDINATORS))
    is_joined = words.after(words.is_one_of("and but") & (words.gaps >= MARK))
    clause = np.cumsum((words.gaps >= MARK) | is_subordinate)
    lacks_verb = np.bincount(clause, among(classes, "VX"))[clause[at]] == 0
    goes_on = words.after(among(classes, "NPAGD")) & among(classes, "NPAG")
    first = np.maximum.accumulate(np.where(goes_on, 0, np.arange(len(classes))))[at]
    is_subject = ((words.gaps == SENTENCE) | is_joined)[first]
    has_object = words.before(words.is_one_of("the a an"))[at]
    is_verb = lacks_verb & (has_object | has_s & is_subordinate[first] | is_known & is_subject)
    is_verb |= is_known & words.is_one_of("a an each every")[first]

    pairs = words.lower[at - 1] * len(words.lower_index) + words.lower[at]
    which = np.unique(pairs, return_inverse=True)[1]
    is_verb |= (np.bincount(which, is_verb) >= _SHARE_OF_USES * np.bincount(which))[which]
    return np.bincount(at[is_verb], minlength=len(classes)) > 0
