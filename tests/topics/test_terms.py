"""Scores of one's own: in the search, the objective and the evidence, and once they are saved."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

import segviz
from segviz import InputError, samples
from segviz.controller import links
from segviz.controller.outline import Request, fitted
from segviz.controller.subject import Means
from segviz.evaluation import paper, report
from segviz.figures.evidence import evidence_html
from segviz.readers import as_document
from segviz.storage import saved_work
from segviz.storage.analysis import from_json, to_json
from segviz.topics import Settings
from segviz.topics.explanation.evidence import model_of
from segviz.topics.explanation.places import best_split, nearby_places
from segviz.topics.search.grid import Grid
from tests.topics.twins import nested_segmentations, sampled_text, spans

TEXT = sampled_text(np.random.default_rng(0), [[10, 20, 30, 40], [20, 40]])
METHODS = ["guided", "hierbayes"]


def cut_at(gap, only_level=None, score=1000.0):
    def term(document, level, starts, ends):
        assert starts.shape == ends.shape and starts.dtype.kind == ends.dtype.kind == "i"
        assert ((starts >= 0) & (starts < ends) & (ends <= len(document.sentences))).all()
        return np.where((starts == gap) & (only_level in (None, level)), score, 0.0)

    return term


def fit_with(term, source=TEXT, durations=(10, 20), **settings):
    return segviz.segment(source, durations, terms={"mine": term}, **settings)


@pytest.mark.parametrize("level_count", [1, 2, 3])
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("limits", ["none", "counts", "lengths"])
def test_the_search_is_optimal(method, level_count, limits):
    rng, length = np.random.default_rng(level_count), 7
    everything = list(nested_segmentations(range(1, length), length, level_count))
    counts = [4, 3, 2][:level_count]
    settings = {"durations": [2, 3, 4][:level_count]}
    if limits == "counts":
        settings = {"durations": None, "counts": counts}
        everything = [each for each in everything if list(map(len, each)) == counts]
    elif limits == "lengths":
        settings["max_words"] = 30
        everything = [each for each in everything if np.diff([0, *each[0]]).max() <= 2]
    solved = 0
    for _ in range(6):
        own = rng.normal(0, 20, (level_count, length + 1, length + 1))
        own[rng.random(own.shape) < 0.2] = -np.inf

        def total(tables, levels):
            return sum(tables[k][a, b] for k, ends in enumerate(levels) for a, b in spans(ends))

        def term(document, level, starts, ends, own=own):
            return own[level, starts, ends]

        if max(total(own, each) for each in everything) == -np.inf:
            with pytest.raises(InputError, match="term “mine”"):
                fit_with(term, TEXT[7:14], method=method, **settings)
            continue
        result = fit_with(term, TEXT[7:14], method=method, **settings)
        model, tables = replace(model_of(result), own={}), own.copy()
        for level in range(level_count):
            table = model.table(level, Grid.full(length), result.gamma[:, level], result.alpha)
            for start in range(length):
                tables[level, start, start + 1 :] += table[start, : length - start]
        rivals = everything
        if method == "guided":  # It holds the number of segments.
            shape = list(map(len, result.levels))
            rivals = [each for each in everything if list(map(len, each)) == shape]
        assert result.levels in everything
        assert total(tables, result.levels) == pytest.approx(max(total(tables, x) for x in rivals))
        solved += 1
    assert solved > 1


@pytest.mark.parametrize("method", METHODS)
def test_it_is_in_every_step_and_in_the_evidence(method):
    plain = segviz.segment(TEXT, [10, 20], method)
    result = fit_with(lambda document, level, starts, ends: (ends - starts) / 8, method=method)
    assert result.levels == plain.levels
    gains = [a.objective - b.objective for a, b in zip(result.steps, plain.steps, strict=True)]
    assert gains == pytest.approx([2 * 40 / 8] * len(gains))
    result = fit_with(cut_at(13, 0), method=method)
    assert segviz.explain(result, 13, 0).parts["mine"] == 1000


def test_the_evidence_shows_a_name_as_text_and_a_forbidden_cut_as_infinite():
    result = segviz.segment(TEXT, [10, 20], terms={"<i>myTerm": cut_at(20, score=-np.inf)})
    assert 20 not in result.levels[0]
    assert np.isfinite([step.objective for step in result.steps]).all()
    evidence = segviz.explain(result, 20, 0)
    assert evidence.total == evidence.parts["<i>myTerm"] == -np.inf
    html = evidence_html(result, evidence)
    assert html.count("&lt;i&gt;myTerm") == html.count("myTerm") == html.count("−∞") == 2
    assert "nan" not in html
    assert from_json(to_json(result).encode()).levels == result.levels


def test_suggestions_follow_it():
    result = fit_with(cut_at(13), "\n\n".join(" ".join(TEXT[i : i + 5]) for i in range(0, 40, 5)))
    assert best_split(result, 0, 10, 20) == best_split(result, 1, 0, 40) == 13
    result = fit_with(cut_at(11, score=-np.inf))
    assert 11 not in dict(nearby_places(result, 10, count=99))
    assert best_split(result, 0, 10, 12) is None
    assert nearby_places(result.cut(11), 11) == []


@pytest.fixture(scope="module", params=["pruned", "paragraphs", "both"])
def narrowed(request):
    """A text and settings under which `guided` does not try every gap."""
    rng = np.random.default_rng(1)
    text = sampled_text(rng, [list(range(20, 481, 20)), list(range(120, 481, 120))], 5)
    if request.param != "pruned":
        text = "\n\n".join(" ".join(text[i : i + 2]) for i in range(0, 480, 2))
    return {"source": text, "durations": (20, 120), "exact": request.param == "paragraphs"}


def test_a_term_of_zero_changes_nothing(narrowed):
    assert fit_with(cut_at(0, score=0), **narrowed).levels == segviz.segment(**narrowed).levels


@pytest.mark.parametrize("level", [0, 1])
def test_a_strong_term_places_a_cut_where_the_search_is_narrowed(narrowed, level):
    assert 131 in fit_with(cut_at(131, level), **narrowed).levels[level]

    def one_span(document, at, starts, ends):
        return 1e6 * ((starts == 33) & (ends == 377) & (at == level))

    assert (33, 377) in spans(fit_with(one_span, **narrowed).levels[level])


def test_a_term_forbids_spans_where_the_search_is_narrowed(narrowed):
    def sevens(document, level, starts, ends):
        return np.where((starts % 14 == 7) | (starts == 0), 0, -np.inf)

    def none_inside(document, level, starts, ends):
        return np.where((starts > 50) & (starts < 400), -np.inf, 0)

    def at_odds(document, level, starts, ends):
        return np.where(np.isin(starts, [0, 77, 201 + 2 * level, 311]), 0, -np.inf)

    assert {end % 14 for end in fit_with(sevens, **narrowed).levels[0][:-1]} == {7}
    assert not set(fit_with(none_inside, **narrowed).levels[0]) & set(range(51, 400))
    assert set(fit_with(at_odds, **narrowed).levels[1]) <= {77, 311, 480}


def test_a_weak_term_and_at_paragraphs_leave_paragraphs_whole():
    article = samples.load("article")
    weak = fit_with(lambda document, level, starts, ends: np.sin(starts), article)
    asked = fit_with(cut_at(article.paragraphs[3] + 1), article, at_paragraphs=True)
    assert {*weak.levels[0], *asked.levels[0]} <= set(article.paragraphs)


@pytest.mark.parametrize(
    ("term", "cause"),
    [
        (lambda d, level, starts, ends: 1.0, r"returned the shape \(\)"),
        (lambda d, level, starts, ends: starts[:, None], "returned the shape"),
        (lambda d, level, starts, ends: starts * np.nan, "returned NaN for the span from 0 to"),
        (lambda d, level, starts, ends: ends * np.inf, r"returned \+inf"),
        (lambda d, level, starts, ends: ends * 1e300, r"returned \+.*e\+30"),
        (lambda d, level, starts, ends: None, r"other than real numbers \(NoneType\)"),
        (lambda d, level, starts, ends: starts.astype(str), "other than real numbers"),
        (lambda d, level, starts, ends: [[1], [2, 3]], "other than real numbers"),
        (lambda d, level, starts, ends: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda starts: starts, "raised TypeError"),
        (3, "is of type int, not a function"),
    ],
)
def test_a_faulty_term_is_named(term, cause):
    with pytest.raises(InputError, match=f"The term “mine” .*{cause}"):
        fit_with(term)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"terms": cut_at(3)}, "The terms have no names"),
        ({"terms": {"Length prior": cut_at(3)}}, "name of a built-in part"),
        ({"terms": {"": cut_at(3)}}, "A term's name is ''"),
        ({"terms": {"mine": cut_at(3)}, "method": "c99"}, "c99 has no score to add the term"),
        ({"terms": {"mine": cut_at(0, score=-np.inf)}}, "No outline is left"),
    ],
)
def test_a_faulty_request_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        segviz.segment(TEXT, **settings)


def test_it_outlasts_refit_and_revise():
    result = fit_with(cut_at(13))
    assert 13 in segviz.refit(result, durations=[8]).levels[0]
    assert "mine" in segviz.explain(segviz.revise(result, [*TEXT, "One more."]), 13, 0).parts
    assert 13 not in segviz.refit(result, terms=None).levels[0]
    assert pickle.loads(pickle.dumps(Settings(terms={"max": max}))).terms == {"max": max}


def test_no_cache_returns_the_fit_of_what_a_function_gave_before():
    document, wanted = as_document(TEXT), [0]

    def term(document, level, starts, ends):
        return 1000.0 * (starts == wanted[0])

    result = fit_with(term)
    for wanted[0], again in ((13, lambda: fit_with(term)), (27, lambda: segviz.refit(result))):
        assert "other scores" in evidence_html(result, segviz.explain(result, 10, 0))
        slid = replace(again().settings, durations=(8.0,))
        assert wanted[0] in fitted(Request(document, slid), Means()).levels[0]


def test_a_saved_analysis_opens_without_it_and_says_so():
    result = fit_with(cut_at(13)).rename("1", "Bees")
    saved = to_json(result)
    opened = from_json(saved.encode())
    assert opened.segmentation == result.segmentation
    assert [step.objective for step in opened.steps] == [step.objective for step in result.steps]
    assert to_json(from_json(to_json(opened).encode())) == to_json(opened)
    for each in (opened, opened.cut(2), segviz.refit(opened), from_json(to_json(opened).encode())):
        assert sum("term “mine” is missing" in note for note in each.notes) == 1
    evidence = segviz.explain(opened, 13, 0)
    assert (evidence.missing, "mine" in evidence.parts) == (("mine",), False)
    html = evidence_html(opened, evidence)
    assert "Not counted: the term “mine”" in html
    assert "earlier version" not in html
    assert segviz.refit(opened, terms={"mine": cut_at(13)}).notes == result.notes


def test_a_text_in_a_workspace_keeps_its_outline_and_the_name():
    result = fit_with(cut_at(13))
    work = saved_work.from_analysis(to_json(result).encode())
    parts = saved_work.encode_document(work), saved_work.encode_edits(work)
    again = saved_work.decode(work.id, work.origin, *parts)
    assert again.outline == work.outline
    assert again.settings == again.outline.settings
    assert again.settings.terms.missing == ("mine",)
    link = {name: value for name, value in links.parameters_of(again, "explore").items() if value}
    assert links.fields_for(again, links.fields_of(link, "explore"))["settings"] == again.settings


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_evaluation_uses_and_names_it(jobs):
    document = replace(as_document(TEXT), reference=[[13, 27, 40]])
    mine = Settings(terms={"oracle": lambda d, level, starts, ends: 1e3 * np.isin(ends, [13, 27])})
    evaluation = segviz.evaluate([document], {"plain": "guided", "mine": mine}, jobs=jobs)
    f1 = {score.method: score.f1 for score in evaluation.scores}
    assert f1["plain"] < f1["mine"] == 1
    assert json.loads(report.as_json(evaluation))["terms"] == {"mine": ["oracle"]}
    for caption in (report.as_table(evaluation), paper.method_note(evaluation, None)):
        assert "mine has method=guided, the term “oracle”." in caption
