import csv
import io
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import segviz
from segviz import samples
from segviz.core.error_notes import Note
from segviz.core.segmentation import Segmentation
from segviz.evaluation import evaluate
from segviz.evaluation.curves import precision_recall
from segviz.evaluation.moves import moves_between
from segviz.evaluation.selection import (
    ANY_TAG,
    NO_TAG,
    Selection,
    errors_csv,
    key_of,
    select,
    tag_counts,
)
from segviz.evaluation.slices import ASPECTS, slices
from segviz.metrics import boundary_scores
from segviz.readers import as_document
from segviz.topics.explanation.evidence import explain_all

TEXT = replace(
    as_document([f"Sentence {number}." for number in range(40)]),
    name="t",
    reference=[[5, 10, 20, 30, 40], [10, 40]],
    speakers=["Host"] * 20 + ["Guest"] * 20,
)
MINE, THEIRS = [[6, 10, 25, 30, 40], [30, 40]], [[20, 24, 40], [40]]


@pytest.fixture(scope="module")
def evaluation():
    return evaluate(TEXT, predictions={"mine": {"t": MINE}, "theirs": {"t": THEIRS}})


def random_ends(generator, length=60):
    return [*sorted(generator.sample(range(1, length), generator.randint(1, 15))), length]


@pytest.fixture(scope="module")
def noisy():
    generator = random.Random(0)
    text = as_document(["Word."] * 60)
    texts = [replace(text, name=str(n), reference=[random_ends(generator)]) for n in range(20)]
    lines = {
        text.name: {
            "ends": random_ends(generator),
            "scores": [generator.randint(0, 9) for _ in range(59)],
        }
        for text in texts
    }
    return evaluate(texts, [], predictions={"mine": lines})


def test_each_error_has_one_record(evaluation):
    own = [error for error in evaluation.errors if error.method == "mine"]
    assert [(e.depth, e.kind, e.gap, e.distance, e.at_finer_level, e.length) for e in own] == [
        (1, "miss", 10, 20, True, 10),
        (1, "false cut", 30, 20, True, 30),
        (2, "near miss", 6, 1, False, 5),
        (2, "miss", 20, 5, False, 10),
        (2, "false cut", 25, 5, False, 10),
    ]
    missed = own[3]
    assert (missed.before, missed.after) == ("Sentence 19.", "Sentence 20.")
    assert [error.speaker_change for error in own] == [False, False, False, True, False]
    assert missed.position == 0.5
    assert evaluation.errors[5].distance is None


def test_the_errors_add_up_to_the_scores(noisy):
    kinds = Counter((error.document, error.kind) for error in noisy.errors)
    for score in (score for score in noisy.scores if score.method == "mine"):
        assert score.recall == pytest.approx(
            1 - kinds[score.document, "miss"] / (score.reference_segments - 1)
        )
        assert score.precision == pytest.approx(
            1 - kinds[score.document, "false cut"] / (score.segments - 1)
        )


@pytest.mark.parametrize("ends", [[3, 4, 30, 90], [1], []])
def test_the_evidence_and_the_shift_are_those_of_explain(ends):
    document = samples.load("textbook")
    ends = [*ends, len(document.sentences)]
    cuts = {"mine": lambda _: [*range(1, ends[-1], 7), ends[-1]]}
    found = evaluate(replace(document, reference=[ends]), cuts).boundaries
    result = segviz.from_levels(document, [ends])
    explained = explain_all(result, [(each.place, 0) for each in found])
    np.testing.assert_allclose(
        [(each.evidence, each.shift) for each in found],
        [(each.parts["words"], each.contrast) for each in explained],
        atol=1e-7,
    )


def test_a_correction_is_counted_and_has_only_its_own_text_scored_again():
    texts, memo, asked = [TEXT, replace(TEXT, name="u")], {}, []
    method = {"mine": lambda document: asked.append(document.name) or MINE}
    before = evaluate(texts, method, memo=memo)
    corrected = Segmentation.of([[6, 10, 30, 40], [10, 40]])
    after = evaluate(texts, method, corrections={"u": corrected}, memo=memo)
    assert (asked, before.corrections, after.corrections) == (["t", "u", "u"], 0, 2)
    fresh = evaluate([TEXT, replace(TEXT, name="u", reference=corrected.levels)], method)
    assert (after.scores, after.errors) == (fresh.scores, fresh.errors)


@pytest.mark.parametrize(
    ("filters", "gaps"),
    [
        ({"kinds": ("miss",), "rival": "theirs"}, [20]),
        ({"kinds": ("miss",), "rival": "theirs", "rival_is_right": False}, [10]),
        ({"kinds": ("false cut",), "rival": "theirs"}, [30]),
        (
            {"kinds": ("false cut", "near miss"), "rival": "theirs", "rival_is_right": False},
            [6, 25],
        ),
        ({"depth": 2, "order": "gap", "is_descending": True}, [25, 20, 6]),
        ({"slice": ("speaker", 1)}, [20]),
        ({"words": "sentence 24."}, [25]),
    ],
)
def test_filters(evaluation, filters, gaps):
    assert [error.gap for error in select(evaluation, Selection("mine", **filters), {})] == gaps


def test_an_unknown_distance_sorts_last_both_ways(evaluation):
    for is_descending in (False, True):
        chosen = Selection(order="distance", is_descending=is_descending)
        assert select(evaluation, chosen, {})[-1].distance is None


def test_a_sample_follows_its_seed_and_grows_by_adding(noisy):
    def drawn(size, seed):
        return select(noisy, Selection(sample=size, seed=seed), {})

    assert len(set(drawn(50, 1))) == 50
    assert drawn(50, 1)[:20] == drawn(20, 1) != drawn(20, 2)


def test_tags_are_counted_filtered_and_exported(evaluation):
    first, last = evaluation.errors[0], evaluation.errors[-1]
    notes = {
        key_of(evaluation, first): Note(("list", "aside"), "=1+1"),
        key_of(evaluation, last): Note(("list",)),
    }
    both = {"mine": 1, "theirs": 1}
    assert tag_counts(evaluation, notes) == {ANY_TAG: both, "list": both, "aside": {"mine": 1}}
    assert select(evaluation, Selection(tag="aside"), notes) == [first]
    assert select(evaluation, Selection(tag=NO_TAG), notes) == evaluation.errors[1:-1]
    row = next(csv.DictReader(io.StringIO(errors_csv(evaluation, notes=notes))))
    assert (row["kind"], row["tags"], row["note"]) == ("miss", "list, aside", "'=1+1")
    renamed = evaluate(replace(TEXT, name="u"), [], predictions={"mine": {"u": MINE}})
    assert key_of(renamed, renamed.errors[0]) in notes


@pytest.mark.parametrize("side", ["miss", "false cut"])
def test_a_slice_counts_what_its_click_lists(noisy, side):
    found = slices(noisy.boundaries, side)
    assert {each.aspect for each in found} == set(ASPECTS) - {"speaker"}
    for each in found:
        chosen = Selection(each.method, (side,), slice=(each.aspect, each.index))
        assert len(select(noisy, chosen, {})) == each.errors
        assert each.rate.low <= each.rate.mean == each.errors / each.total <= each.rate.high
    count = "reference_segments" if side == "miss" else "segments"
    total = sum(value - 1 for value in noisy.by_document("mine", count).values())
    assert sum(each.total for each in found if each.aspect == "position") == total


def test_a_slices_interval_allows_for_few_errors_and_for_errors_that_cluster():
    text = replace(as_document(["Word."] * 84), reference=[[*range(4, 85, 4)]])
    texts = [replace(text, name=name) for name in "abcd"]

    def interval(found_in):
        method = {"mine": lambda d: d.reference if d.name in found_in else [84]}
        found = slices(evaluate(texts, method).boundaries, "miss")
        return next((each.rate.low, each.rate.high) for each in found if each.aspect == "level")

    assert interval("abcd") == pytest.approx((0, 0.0458), abs=1e-4)  # Wilson's, for 0 of 80.
    assert interval("ab") == (0, 1)


def test_the_curve_is_what_cutting_at_each_threshold_scores(noisy):
    curve = precision_recall(noisy, "mine")
    assert curve.thresholds == [*range(9, -1, -1)]
    for threshold, *point in zip(curve.thresholds, curve.recall, curve.precision, strict=True):
        hits = cuts = true = 0
        for text in noisy.texts.values():
            scores, reference = text.predictions["mine"].scores, text.reference[0]
            gaps = [gap for gap, score in enumerate(scores, 1) if score >= threshold]
            hits += boundary_scores(reference, [*gaps, 60]).precision * len(gaps)
            cuts, true = cuts + len(gaps), true + len(reference) - 1
        assert point == pytest.approx([hits / true, hits / cuts])
    assert precision_recall(noisy, "mine", depth=2) is None


@pytest.mark.parametrize(
    ("after", "counts"),
    [
        ([[5, 10, 20, 30], [10, 30]], {"stayed": 3}),
        ([[5, 10, 20, 30], [10, 30], [30]], {"stayed": 3}),
        ([[5, 10, 20, 30], [10, 30], [10, 30]], {"stayed": 2, "changed level": 1}),
        ([[11, 25, 30]], {"moved": 1, "gone": 2, "new": 1}),
    ],
)
def test_a_pinned_boundary_counts_once_whatever_the_number_of_levels(after, counts):
    assert moves_between([[5, 10, 20, 30], [10, 30]], after) == counts
