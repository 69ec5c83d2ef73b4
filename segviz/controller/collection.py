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

SHORTLIST = 12
"""How many texts are fitted and compared, section by section."""
CHANCE = 0.07
"""Between texts on different subjects, even the best section seldom scores more."""
_SATURATION = 1.2  # BM25's usual k1.


def similar(
    texts: OpenTexts, text_id: str, result: Result, number: str, count: int = 3
) -> list[Similar]:
    """Return up to `count` sections of the other texts that are like one of `result`, best first.

    Those that share no word with it, or could be as like it by chance, are left out.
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
        if words and score > CHANCE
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
    """Return the texts whose best block makes most use of these stems, by BM25."""
    keys, firsts = np.unique(stem_keys(weights), return_index=True)
    uses = {}
    for text_id, stems in texts.index().stems(ids if weights else []):
        columns = np.minimum(keys.searchsorted(stems["key"]), len(keys) - 1)
        if (is_shared := keys[columns] == stems["key"]).any():
            uses[text_id] = stems[is_shared], columns[is_shared]
    if not uses:
        return []
    block_count = sum(int(stems["block"].max()) + 1 for stems, _ in uses.values())
    spread = sum(np.bincount(columns, minlength=len(keys)) for _, columns in uses.values())
    worth = np.array(list(weights.values()))[firsts] ** 2 * np.log1p(block_count / (spread + 1))

    def best_block(text_id: str) -> float:
        stems, columns = uses[text_id]
        gains = worth[columns] * stems["count"] / (stems["count"] + _SATURATION)
        return np.bincount(stems["block"], gains).max()

    return sorted(uses, key=best_block, reverse=True)[:SHORTLIST]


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
