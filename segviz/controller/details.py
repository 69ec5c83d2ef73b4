"""The updates that take time to make, in the order in which a person misses them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any, NamedTuple

from segviz.controller import collection
from segviz.controller.open_texts import OpenTexts
from segviz.controller.protocol import (
    Explain,
    Question,
    Relate,
    Rerun,
    Search,
    Suggest,
    Suggestions,
    Update,
)
from segviz.controller.subject import Fit, Means, Subject
from segviz.errors import InputError
from segviz.figures import finding, runs, viewer
from segviz.figures.evidence import Explanation, explanation_data
from segviz.storage.work import Work
from segviz.topics import Result, explain, related
from segviz.topics.methods import method_named
from segviz.topics.titles.choosing import alternatives


@dataclass(frozen=True)
class Detail:
    """An update that is made again whenever its key changes.

    Attributes:
        label: What to say while it is made.
        follows_levels: It also changes with the boundaries.
        can_wait: It is not made during a drag.
        is_answer: The viewer waits for it, even if it equals the last.
    """

    name: str
    label: str
    key: object
    make: Callable[[], Update]
    follows_levels: bool = True
    can_wait: bool = False
    is_answer: bool = False


class _Place(NamedTuple):
    level: int
    start: int
    end: int
    nth: int

    def number_in(self, result: Result) -> str:
        return result.segmentation.numbers[self.level][self.nth]


def details(
    subject: Subject[Any],
    work: Work,
    fit: Fit[Any] | None,
    result: Result,
    questions: Mapping[type, Question],
    means: Means,
    texts: OpenTexts | None,
) -> Iterator[Detail]:
    """`texts` are all the person's, if the viewer may ask about them."""
    abilities, tokens = subject.abilities, result.tokens.digest
    trace = result.trace if result.steps else (tokens, result.settings)
    titles = (*(s.title for row in result.segmentation.rows for s in row), *work.suggested.items())

    def part(name: str, label: str, key: object, make: Any, **options: bool) -> Detail:
        return Detail(name, label, key, partial(make, result), **options)

    if texts and isinstance(asked := questions.get(Search), Search):
        search = partial(_found, texts, asked.query)
        yield Detail("found", "Searching…", asked, search, follows_levels=False)
    if abilities.can_write:
        yield part("titles", "Choosing titles…", (tokens, titles), viewer.titles_part)
    yield part("tokens", "Listing the words…", tokens, viewer.tokens_part, follows_levels=False)
    yield part("words", "Ranking the words…", trace, viewer.words_part)
    if abilities.has_model:
        yield part("support", "Weighing the evidence…", trace, viewer.support_part)
    make: Callable[[Result], Update]
    late = partial(part, can_wait=True)
    if isinstance(asked := questions.get(Explain), Explain) and asked.gap is not None:
        make = partial(_explanation, asked.gap, asked.level, means)
        yield late("explanation", "Explaining…", (asked, trace), make, is_answer=True)
    if isinstance(asked := questions.get(Suggest), Suggest) and fit and abilities.has_help:
        make = partial(_suggestions, asked, subject, fit, means)
        yield late("suggestions", "Suggesting…", (asked, trace), make)
    if not abilities.has_model:
        return
    yield late("ascent", "Recording the ascent…", trace, runs.ascent_part, follows_levels=False)
    if isinstance(asked := questions.get(Rerun), Rerun) and result.steps:
        make = partial(_rerun, asked, means)
        yield late("run", "Running the ascent again…", asked, make, is_answer=True)
    key = (work.paragraph_settings, work.breaks, work.document.headings)
    yield late("paragraphs", "Finding paragraphs…", key, partial(_paragraphs, work, means))
    if texts:
        tags = {tag for row in result.segmentation.rows for each in row for tag in each.tags}
        yield late("tags", "Listing tags…", tags, partial(_tags, texts), follows_levels=False)
    if isinstance(asked := questions.get(Relate), Relate) and asked.start is not None:
        place = _section_around(result, asked.level, asked.start)
        yield late("alike", "Comparing sections…", (place, tokens), partial(_alike, place))
        if texts:
            make = partial(_alike_elsewhere, texts, work.id, place)
            yield late("elsewhere", "Comparing with your other texts…", (place, tokens), make)


def prepare(result: Result, means: Means) -> None:
    """An opened analysis may name a model that nobody has vouched for."""
    method = method_named(result.settings.method)
    method.prepare(result.document, result.settings, means.agreed, means.report)


def _explanation(gap: int, level: int, means: Means, result: Result) -> Explanation:
    try:
        prepare(result, means)
        return explanation_data(result, explain(result, gap, min(level, len(result.levels) - 1)))
    except InputError as error:
        return Explanation(gap, level, f"<p>{escape(str(error))}</p>", [])


def _section_around(result: Result, level: int, sentence: int) -> _Place:
    """The viewer may ask about sections that a fit has since changed."""
    level = min(max(level, 0), len(result.levels) - 1)
    ends = result.levels[level]
    index = min(bisect_right(ends, sentence), len(ends) - 1)
    return _Place(level, [0, *ends][index], ends[index], index)


def _suggestions(
    asked: Suggest, subject: Subject[Any], fit: Fit[Any], means: Means, result: Result
) -> Suggestions:
    level, start, end, index = _section_around(result, asked.level, asked.start)
    try:
        prepare(result, means)
        split, nearby = subject.places(fit, result, level, start, end)
    except InputError:  # The model is not at hand. Titles need none.
        split, nearby = None, []
    titles = alternatives(result, level, index) if subject.abilities.can_write else []
    return Suggestions(level, start, end, split, nearby, titles)


def _rerun(asked: Rerun, means: Means, result: Result) -> Update:
    prepare(result, means)
    if asked.start is None:
        return runs.endings_part(result)
    return runs.run_part(result, asked.start, asked.seed)


def _paragraphs(work: Work, means: Means, result: Result) -> Update:
    from segviz.controller.paragraphs import row

    return row(work, result.levels[0], means)


def _found(texts: OpenTexts, query: str) -> finding.Found:
    return finding.Found(query, collection.search(texts, query))


def _tags(texts: OpenTexts, result: Result) -> finding.Tags:
    return finding.Tags(collection.tags(texts))


def _alike(place: _Place, result: Result) -> finding.Alike:
    sections = [
        finding.LikeSection(each.level, each.start, each.end, words)
        for _, each, score, words in related(result, place.number_in(result))
        if words and score > 0
    ]
    return finding.Alike(place.level, place.start, place.end, sections)


def _alike_elsewhere(texts: OpenTexts, text_id: str, place: _Place, result: Result) -> Update:
    sections = collection.similar(texts, text_id, result, place.number_in(result))
    has_others = bool(texts.names().keys() - {text_id})
    return finding.AlikeElsewhere(place.level, place.start, place.end, sections, has_others)
