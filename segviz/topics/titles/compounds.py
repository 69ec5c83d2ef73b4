"""Runs of words around one noun, such as "old steam engine"."""

import numpy as np

from segviz.arrays import Bools, Ints
from segviz.topics.titles.gaps import BOND, HONORIFICS, MARK, SPACE
from segviz.topics.titles.grammar import NOUN_FIRST, among, where
from segviz.topics.titles.verbs import hidden_verbs
from segviz.topics.titles.wording import WORDINGS, wording_for
from segviz.topics.titles.words import Words, runs

MOST_IN_A_COMPOUND = 4


def term_classes(words: Words, language: str) -> np.ndarray:
    """Return the classes, with "-" for a word that no title may hold."""
    classes, wording = words.classes.copy(), wording_for(language)
    is_useless = words.is_one_of(wording.vague) | (words.stems < 0)
    follows_noun = np.roll(among(classes, "NP") & ~is_useless, 1) & (words.gaps == SPACE)
    is_useless &= ~(words.is_one_of(wording.vague_alone) & follows_noun & (words.stems >= 0))
    if language == "zh":  # The stop list has single characters that also end nouns.
        is_useless &= ~among(classes, "n")
    classes[is_useless | ~among(classes, "NPAGna")] = ord("-")
    is_bound = words.gaps == BOND
    goes_on = np.append(is_bound[1:], False)
    # The parts of "end-to-end" or "GPT-4" may be of any class.
    is_number = where(words.written, lambda word: word[0].isdigit())
    classes[is_bound & is_number & ~np.roll(is_number, 1)] = ord("N")
    is_modifier = goes_on | is_bound & (classes == ord("-"))
    classes[is_modifier & (classes != ord("P"))] = ord("N" if language in NOUN_FIRST else "A")
    # The ending of "deutsch-französischen" is that of the whole.
    classes[goes_on & np.roll(among(words.classes, "a"), -1)] = ord("a")
    # The number belongs to the name in "Apollo 11".
    follows_name = np.roll(classes == ord("P"), 1) & (words.gaps == SPACE)
    classes[is_number & follows_name & (language == "en")] = ord("P")
    if language == "en":
        # "Of training models" names an activity, and "is training models" does not.
        is_verb = ~among(np.roll(words.classes, 1), "IC") & (words.gaps < MARK)
        classes[(classes == ord("G")) & is_verb | hidden_verbs(words)] = ord("-")
    if language == "de":
        # "Gehörende Haus" needs the words before it.
        is_participle = where(words.written, lambda word: word.endswith(("ende", "te", "ene")))
        is_participle &= among(classes, "A") & words.after(among(words.classes, "NPn9"))
        classes[is_participle] = ord("-")
        # In "das alte deutsche Recht", neither adjective can open a title.
        is_weak = words.after(
            words.after(words.is_one_of(["der", "das"])) & ~among(words.classes, "NPn")
        )
        classes[is_weak & among(classes, "A") & ~is_modifier] = ord("a")
    return classes


def continuing(words: Words, classes: np.ndarray, language: str) -> Bools:
    """Mark the words that belong to one compound with the word before, and add a last False."""
    before, after = classes[:-1], classes[1:]
    ids = words.written.ids.astype(np.int64)
    touches = (words.gaps[1:] == SPACE) & (before != ord("-")) & (after != ord("-"))
    pairs = (ids[:-1] * len(words.written.spellings) + ids[1:])[touches]
    _, which, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    recurs = np.zeros_like(touches)
    recurs[touches] = counts[which] > 1
    fits = among(before, "P") & among(after, "P")
    if language in NOUN_FIRST:
        fits |= among(after, "A") | recurs
    elif language in ("en", "de"):
        fits |= among(before, "AaG") | recurs & among(after, "NPn")
        if language == "en":
            is_plural = where(words.written, lambda word: word.endswith("s"))[:-1]
            opens = among(after, "G") | where(words.written, HONORIFICS.__contains__)[1:]
            fits = (fits | among(after, "N") & ~is_plural) & ~opens
    else:
        fits |= recurs | among(after, "Nn") & (language == "zh")
        fits &= ~among(after, "G")
    return np.concatenate([[False], touches & fits | (words.gaps[1:] == BOND), [False]])


def compounds_of(
    words: Words, classes: np.ndarray, continues: Bools, language: str
) -> tuple[Ints, Ints]:
    """Return the first and last words of the runs that hold a noun, and of their shorter forms."""
    is_name = among(classes, "P")
    # Neither a term nor a name may be cut in two.
    is_firm = np.append((words.gaps == BOND) | is_name & np.roll(is_name, 1), False) & continues
    if language in NOUN_FIRST:
        opens, closes = among(classes, "NP") & ~continues[:-1], ~is_firm[1:]
    else:
        closes = among(classes, "NPn") & ~(continues[1:] & among(np.roll(classes, -1), "NPn"))
        opens, closes = (classes != ord("-")) & ~is_firm[:-1], closes & ~is_firm[1:]
    return runs(opens, continues, closes, MOST_IN_A_COMPOUND if language in WORDINGS else 3)
