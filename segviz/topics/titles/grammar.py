"""Each word's class, in any language: by tagger, by dictionary, by rule, or a guess of "noun"."""

import re
from collections.abc import Callable

import numpy as np

from segviz.arrays import Bools, Ints
from segviz.text.tokens import WrittenWords
from segviz.topics.titles import tagger
from segviz.topics.titles.gaps import MARK, SENTENCE
from segviz.topics.titles.network import stored

NOUN_FIRST = ("fr", "es")
"""The languages whose adjectives follow their noun."""

ELISION = re.compile(r"[ldLD]['’]")

_ARTICLES = {
    "fr": "le la les un une des du au aux ce cet cette ces son sa ses leur leurs notre nos votre "
    "vos mon ma mes chaque plusieurs quelques deux trois",
    "es": "el la los las un una unos unas del al este esta estos estas ese esa su sus nuestro "
    "nuestra nuestros nuestras tu tus mi mis cada varios varias dos tres",
}
_PREPOSITIONS = {"fr": "de en par avec sans", "es": "de en por con sin entre"}
_INFINITIVE = {"fr": r"([^i]er|fier|ir|[dt]re|uire|crire|ant)$", "es": r"[aeií]r(se|l[aeo]s?)?$"}
_NEVER_A_NOUN = re.compile(r"(is|ifi|[aeiou]t|ch)er$")
_ADJECTIVE = {
    "fr": r"(ique|ale?|aux|el|elle|if|ive|eux|euse|[aiu]ble|aire|oire|ée?|ante?|ien|ienne"
    r"|eure?|aise?|ile|ine|erne|ie?|ue?)s?$",
    "es": r"(al|ar|ble|nte|il|or|o|(ic|iv|os|ad|id|ari|ori|an|ern|ne|ct|iert|lej)a)(e?s)?$",
}
_BEFORE_ITS_NOUN = re.compile(
    r"(grande?|petite?|bon|bonne|nouvel|nouvelle|belle|beau|jeune|vieux|vieille|long|longue|gros"
    r"|meilleure?|mauvaise?|autre|même|premi[eè]re?|derni[eè]re?|nouveaux?|seule?"
    r"|gran|buen[oa]?|nuev[oa]|pequeñ[oa]|mism[oa]|primer[oa]?|mejor|mayor|siguiente)s?$"
)
_GERMAN_ARTICLE = re.compile(r"[Dd](er|as)|([Dd]ies|[Jj]ed)e[rs]")
_GERMAN_DATIVE = re.compile(r"(ern|eln|[äöü][^aeiou]+en|ahren|agen)$")
_CHINESE_ENDINGS = frozenset("器集率性化法层量值图库学论者员力度式型層圖庫學論員")


def classes_of(words: WrittenWords, gaps: Ints, language: str) -> np.ndarray:
    """Return each word's class in `tagger.CLASSES`, as a character code."""
    if language in ("en", "de"):
        classes = tagger.tag(words, gaps >= MARK, language)
        return _mended_german(words, gaps, classes) if language == "de" else classes
    if language in NOUN_FIRST:
        return _by_rule(words, gaps, language)
    by_spelling = map(_chinese, words.spellings) if language == "zh" else "N" * len(words.spellings)
    classes = np.frombuffer("".join(by_spelling).encode(), np.uint8)[words.ids]
    classes[among(classes, "G") & np.roll(where(words, "的".__eq__), 1)] = ord("N")
    return classes


def among(classes: np.ndarray, wanted: str) -> Bools:
    table = np.zeros(128, bool)
    table[list(wanted.encode())] = True
    return table.take(classes)


def where(words: WrittenWords, holds: Callable[[str], object]) -> Bools:
    """Mark the words whose spelling passes a test. Each spelling is tested once."""
    return np.array([bool(holds(word)) for word in words.spellings], bool).take(words.ids)


def _mended_german(words: WrittenWords, gaps: Ints, classes: np.ndarray) -> np.ndarray:
    """Use the rest of the text where the tagger's lexicon falls short."""
    spellings = set(words.spellings)
    # "Öfters" only opens a sentence, and "dachte Gregor" has no adjective.
    is_lower = where(words, str.islower)
    also_lower = where(words, lambda word: word.lower() in spellings)
    classes[among(classes, "NPn") & (is_lower | also_lower & (gaps == SENTENCE))] = ord("-")
    is_past = where(words, lambda word: word.endswith("te")) & ~among(np.roll(classes, 1), "DIAC")
    classes[is_past & among(classes, "A")] = ord("-")
    # "(der) neue" and "Städten" are wrong at the head of a title.
    is_weak = np.roll(where(words, _GERMAN_ARTICLE.fullmatch), 1)
    has_ending = where(words, lambda word: word[-1] in "ns" and word[:-1] in spellings)
    is_oblique = np.where(among(classes, "P"), True, where(words, _GERMAN_DATIVE.search))
    classes[is_weak & among(classes, "A")] = ord("a")
    classes[has_ending & is_oblique & among(classes, "NP")] = ord("n")
    return classes


def _chinese(word: str) -> str:
    if word in _CHINESE_ENDINGS:
        return "n"
    if word.isascii():
        return "P" if word[0].isalpha() else "-"
    if len(word) < 2:  # Mostly grammar, or a piece of a word that the dictionary lacks.
        return "-"
    if word[-1] in "的了是在有":  # ICU's dictionary has phrases too, such as 中的.
        return "-"
    listed = stored("classes-zh")
    return chr(listed["classes"][listed["keys"][word]]) if word in listed["keys"] else "N"


def _by_rule(words: WrittenWords, gaps: Ints, language: str) -> np.ndarray:
    """A noun follows an article or a preposition, and an adjective follows a noun."""

    def after(marked: Bools) -> Bools:
        return np.append(False, marked[:-1]) & (gaps < MARK)

    articles, prepositions = _ARTICLES[language].split(), _PREPOSITIONS[language].split()
    is_early = where(words, _BEFORE_ITS_NOUN.match)
    is_article = where(words, lambda word: ELISION.sub("", word).lower() in articles)
    is_verb = where(words, re.compile(_INFINITIVE[language]).search)
    follows_article = after(is_article | is_early & after(is_article))
    is_governed = after(where(words, prepositions.__contains__)) | where(words, ELISION.match)
    follows_article &= ~where(words, _NEVER_A_NOUN.search)  # In "les utiliser", it is a pronoun.
    is_noun = (follows_article | is_governed & ~is_verb) & ~is_early & ~is_article
    is_adjective = where(words, re.compile(_ADJECTIVE[language]).search) & ~is_noun
    is_plural = where(words, lambda word: word[-1] in "sx")
    is_adjective &= is_plural == np.roll(is_plural, 1)
    is_name = where(words, lambda word: ELISION.sub("", word)[:1].isupper()) & (gaps != SENTENCE)
    kinds = [is_name, is_noun, is_adjective & after(is_noun)]
    return np.select(kinds, list(b"PNA"), ord("-")).astype(np.uint8)
