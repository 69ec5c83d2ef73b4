"""Questions over all of one person's texts, unsaved work included.

None of them opens a controller, so they change no text, no undo history and no order of last use.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np

from segviz.controller.open_texts import OpenTexts
from segviz.controller.outline import OutlineSubject, is_waiting
from segviz.controller.passages import Passage, TextMatches, search
from segviz.controller.results import as_saved
from segviz.controller.subject import Means
from segviz.core.cache import cached
from segviz.core.stopping import checkpoint
from segviz.errors import InputError
from segviz.export.tables import tags_csv
from segviz.figures.finding import Similar
from segviz.storage.index import stem_keys
from segviz.storage.work import Work
from segviz.topics import Result, related
from segviz.topics.finding.similarity import telling_stems

__all__ = ["Passage", "Similar", "TextMatches", "search", "similar", "tag_table", "tags"]

SHORTLIST = 8
"""How many texts are fitted and compared, section by section."""
# BM25's usual k1 and b.
_SATURATION, _LENGTH_SHARE = 1.2, 0.75


def similar(
    texts: OpenTexts, text_id: str, result: Result, number: str, count: int = 3
) -> list[Similar]:
    """Return up to `count` sections of the other texts that are like one of `result`, best first.

    Those that share no word with it, or are no more like it than their text is, are left out.
    """
    names, ids = texts.names(), dict[Result, str]()
    others = [other for other in names if other != text_id]
    for other in _shortlist(texts, others, telling_stems(result, number)):
        checkpoint()
        with suppress(InputError):  # It is damaged, or its settings cannot be met.
            if opened := _opened(texts, other):
                ids[opened] = other
    return [
        Similar(
            ids[other],
            names[ids[other]],
            s.number,
            s.level,
            s.start,
            s.end,
            s.title,
            [*words],
            score,
        )
        for other, s, score, words in related(result, number, ids, count)
        if words and score > 0
    ]


def tags(texts: OpenTexts) -> list[str]:
    """Return the tags that the outlines use, the commonest first."""
    counts = Counter(tag for own in _tags_by_text(texts).values() for tag in own)
    return sorted(counts, key=lambda tag: (-counts[tag], tag.casefold()))


def tag_table(texts: OpenTexts) -> str:
    """Return CSV with a row for each tag of each section, by text.

    Raises:
        InputError: One of the tagged texts is damaged.
    """
    names = texts.names()
    tagged = sorted(
        _tags_by_text(texts).keys() & names, key=lambda key: (names[key].casefold(), key)
    )
    return tags_csv((names[key], result) for key in tagged if (result := _opened(texts, key)))


def _tags_by_text(texts: OpenTexts) -> dict[str, list[str]]:
    return {
        text_id: own
        for text_id, writing in texts.index().writing(list(texts.names()))
        if (own := [each.text for each in writing if each.kind == "tag"])
    }


def _shortlist(texts: OpenTexts, ids: list[str], weights: dict[str, float]) -> list[str]:
    """Return the texts that make most use of these stems, by BM25."""
    keys, counts, lengths = stem_keys(weights), {}, []
    for text_id, stems in texts.index().stems(ids):
        if len(stems):
            nearest = stems[np.minimum(stems["key"].searchsorted(keys), len(stems) - 1)]
            counts[text_id] = np.where(nearest["key"] == keys, nearest["count"], 0)
            lengths.append(stems["count"].sum())
    if not counts:
        return []
    table, found = np.array(list(counts.values())), list(counts)
    rarity = np.log1p(len(table) / (np.count_nonzero(table, axis=0) + 1))
    damping = _SATURATION * (
        1 - _LENGTH_SHARE + _LENGTH_SHARE * np.divide(lengths, np.mean(lengths))
    )
    scores = table / (table + damping[:, None]) @ (rarity * list(weights.values()))
    return [found[row] for row in np.argsort(-scores, kind="stable")[:SHORTLIST] if scores[row] > 0]


def _opened(texts: OpenTexts, text_id: str) -> Result | None:
    """Return the sections that a text would show if it were opened. None if it is gone."""
    for work in texts.unsaved():
        if work.id == text_id:
            return _result(work)

    def load() -> Result | None:
        stored = texts.workspace.load(text_id)
        return _result(stored.work) if stored else None

    return cached(("opened", text_id, texts.workspace.revision(text_id)), load)


def _result(work: Work) -> Result | None:
    """A saved outline needs no fit. Plain `Means` agree to no download."""
    if work.outline is None or is_waiting(work, is_fitted=False):
        subject = OutlineSubject()
        with suppress(InputError):
            fit = subject.fit(work, Means())
            work = subject.adopted(work, fit)
            if shown := subject.segmentation(work, fit):
                return subject.result(work, fit, shown)
    saved = as_saved(work)
    return replace(saved, settings=work.settings) if saved else None  # Titles heed its stop words.
