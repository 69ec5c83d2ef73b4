"""Rebuild the titles' taggers: python -m benchmarks.title_tagger CORPORA_PATH

They learn from what spaCy's small models say about `sections/open/`, so this needs spaCy with
en_core_web_sm and de_core_news_sm.
"""

import argparse
from collections import defaultdict
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.section_corpora import load
from benchmarks.title_networks import fitted, save
from segviz.core.document import Document
from segviz.readers import as_document
from segviz.text.tokens import WrittenWords
from segviz.text.words import written_words
from segviz.topics.titles.gaps import MARK, gaps_before
from segviz.topics.titles.tagger import CLASSES, SHARE_STEPS, guesses, keys_of, windows

_TEACHERS = {"en": "en_core_web_sm", "de": "de_core_news_sm"}
_SENTENCES = {
    "en": {
        "changelog_paragraphs": 9000,
        "bitcoin_talks": 3000,
        "qmsum_train": 2500,
        "openstax": 7000,
        "wikipedia_en_flat": 10000,
        "blog_18f": 2000,
    },
    "de": {"wikipedia_de": 17000, "guides_de": 2000},
}
_PARTS_OF_SPEECH = "NOUN PROPN X ADJ NUM VERB AUX DET ADP PART PRON CCONJ SCONJ ADV"
_BY_PART_OF_SPEECH = dict(zip(_PARTS_OF_SPEECH.split(), "NPPA9VXDITRCCB", strict=True))
_FEWEST_USES, _FEWEST_WORDS_OF_AN_ENDING = 3, 6
_MOST_ROWS = 250_000


def class_of(token: Any) -> str:
    """Translate spaCy's tags into `CLASSES`."""
    text, case = token.text, "".join(token.morph.get("Case"))
    if token.tag_ == "ADJA":
        is_oblique = text.endswith(("en", "em")) or (text.endswith("er") and case != "Nom")
        return "a" if is_oblique else "A"
    if token.tag_ == "NN" and token.lang_ == "de" and "Fem" not in token.morph.get("Gender"):
        is_dative_plural = case == "Dat" and "Plur" in token.morph.get("Number")
        if text.endswith("n" if is_dative_plural else "s" if case == "Gen" else " "):
            return "n"
    by_tag = {"VBG": "G", "PRP$": "D", "POS": "A", "ADJD": "B"}
    return by_tag.get(token.tag_) or _BY_PART_OF_SPEECH.get(token.pos_, "-")


def taught(document: Document, words: WrittenWords) -> np.ndarray:
    """Return the teacher's class for each word."""
    import spacy

    teacher = spacy.load(_TEACHERS[document.language], exclude=["parser", "ner", "lemmatizer"])
    by_character = np.full(len(document.text), CLASSES.index("-"))
    tagged = teacher.pipe(document.sentence_texts())
    for (start, _), sentence in zip(document.sentences, tagged, strict=True):
        for token in sentence:
            at = start + token.idx
            by_character[at : at + len(token)] = CLASSES.index(class_of(token))
    return by_character[words.ends - 1]  # The last part decides, as in "Darcy's".


def lexicon(words: WrittenWords, classes: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Return the common words, and the endings of the rarer ones, with their classes' shares."""
    counts = np.zeros((len(words.spellings), len(CLASSES)))
    np.add.at(counts, (words.ids, classes), 1)
    entries: dict[str, Any] = {}
    endings: dict[str, Any] = defaultdict(float)
    for spelling, row in zip(words.spellings, counts, strict=True):
        word, *others = keys_of(spelling)
        if row.sum() >= _FEWEST_USES:
            entries[word] = row
        for key in set(others) if row.sum() < 3 * _FEWEST_USES else ():
            endings[key] += row / row.sum()
    entries |= {key: row for key, row in endings.items() if row.sum() >= _FEWEST_WORDS_OF_AN_ENDING}
    keys = sorted(entries)
    shares = np.array([entries[key] / entries[key].sum() for key in keys])
    return keys, np.rint(shares * SHARE_STEPS).astype(np.uint8)


def sample(corpora: Path, language: str) -> Document:
    sentences: list[str] = []
    for name, count in _SENTENCES[language].items():
        kept = (each for each in load(corpora, "open", name) if not each.is_held_out)
        texts = [unit["text"] for each in islice(kept, 1200) for unit in each.stored["units"]]
        sentences += texts[:: max(1, len(texts) // count)]
    return as_document(sentences, language)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds sections/")
    corpora = parser.parse_args().corpora
    for language in _TEACHERS:
        document = sample(corpora, language)
        words = written_words(document)
        classes = taught(document, words)
        keys, shares = lexicon(words, classes)
        by_spelling = guesses(words, {key: row for row, key in enumerate(keys)}, shares)
        opens = gaps_before(document, words)[0] >= MARK
        rows = windows(by_spelling, words.ids.astype(np.int64), opens, 0, len(classes))
        chosen = np.random.default_rng(0).permutation(len(classes))[:_MOST_ROWS]
        network = fitted(rows[chosen], classes[chosen], units=32)
        outputs = np.unique(classes[chosen])
        agreement = np.mean(outputs[network(rows[chosen]).argmax(axis=1)] == classes[chosen])
        print(f"{language}: {len(classes):,} words, {agreement:.1%} fitted as the teacher has them")
        save(f"tagger-{language}", keys, shares=shares, outputs=outputs, **vars(network))


if __name__ == "__main__":
    main()
