import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import segviz
from segviz import samples
from segviz.figures import runs
from segviz.readers import as_document
from segviz.topics.explanation.evidence import model_of
from segviz.topics.explanation.replay import frames, restarted
from segviz.topics.explanation.typical import typical_words
from segviz.topics.inference.gamma import Layout, bound, sweep


@pytest.fixture(scope="module")
def result():
    return segviz.segment(samples.load("article"))


@pytest.mark.parametrize("settings", [{}, {"method": "hierbayes", "alpha": 0.1}])
def test_every_frame_is_a_state_that_the_ascent_reached(result, settings):
    run = restarted(segviz.refit(result, **settings), "equal")
    shown, model = list(frames(run)), model_of(run)
    steps = [frame for frame in shown if not frame.summary.startswith("Sweep")]
    assert len(shown) >= len(steps) + 5
    for frame, step in zip(steps, run.steps, strict=True):
        assert (frame.levels, frame.objective) == (step.levels, step.objective)
        assert frame.gamma is step.gamma
    for frame in shown:
        layout = Layout.of(run.tokens, frame.levels, model.vocabulary_size)
        if number := re.match(r"Sweep (\d+)", frame.summary):
            before = [step for step in run.steps if step.round < frame.round][-1]
            expected = sweep(layout, before.gamma, frame.alpha, int(number[1]))
            np.testing.assert_allclose(frame.gamma, expected, atol=1e-9)
        objective = bound(layout, frame.gamma, frame.alpha) + model.terms_total(frame.levels)
        assert frame.objective == pytest.approx(objective)


def test_captions_name_what_changed(result):
    named = 0
    for before, frame in pairwise(frames(restarted(result, "random"))):
        if frame.kind == "gamma":
            changed = (before.gamma.argmax(axis=1) != frame.gamma.argmax(axis=1)).sum()
            assert f" {changed:,} word" in frame.summary
            assert re.search("“(.+)”", frame.summary)[1] in result.document.text
        elif frame.levels != before.levels:
            name, to = re.search(r"A (\w+) now starts at sentence (\d+)", frame.summary).groups()
            level = ["subtopic", "topic"].index(name)
            assert int(to) - 1 in set(frame.levels[level]) - set(before.levels[level])
            named += 1
    assert named


def test_a_run_from_here_starts_at_the_edits_and_is_free_to_leave_them(result):
    gap = result.levels[1][0]
    edited = result.move(gap, gap + 3)
    run = restarted(edited, edited.levels)
    assert run.steps[0].levels == edited.levels
    assert run.levels == result.levels
    count = len(edited.levels[0]) - 1
    assert runs.run_part(edited, "here").verdict == (
        f"It does not end on the outline's boundaries: 1 of {count} differs, and it has 1 new one. "
        "A run is free to undo your edits. It came back to the fit's own boundaries."
    )


def test_a_run_is_judged_by_the_boundaries_shown_and_no_edit_is_said_to_bind_the_fit(result):
    titled = result.rename("1", "Mine")
    assert runs.run_part(titled, "here").verdict == "It ends on the outline's boundaries."
    edited = result.cut(1, 1)
    for seed in range(1, 4):
        run, verdict = (
            restarted(edited, "random", seed),
            runs.run_part(edited, "random", seed).verdict,
        )
        pairs = zip(edited.levels, run.levels, strict=True)
        lost = {gap for shown, found in pairs for gap in set(shown) ^ set(found)}
        lost &= set(edited.levels[0])
        assert f": {len(lost)} of {len(edited.levels[0]) - 1} differ" in verdict
        assert ("came back" in verdict) == (run.levels == result.levels) != ("objective" in verdict)
        assert "bound by" not in verdict


def test_random_starts_differ_and_each_can_be_played(result):
    endings = runs.endings_part(result).endings
    assert len({ending.objective for ending in endings}) == len(endings) == 6
    assert runs.run_part(result, "random", 2).track.steps[-1].objective == endings[2].objective


def test_a_long_run_loses_sweeps_before_it_loses_detail(result, monkeypatch):
    whole = runs.run_part(result, "cold").track
    monkeypatch.setattr(runs, "RUN_BYTES", 6 * result.gamma.size)
    short = runs.run_part(result, "cold").track
    assert len(short.gammas) <= 6 < len(whole.gammas)
    assert {gamma.stride for gamma in short.gammas} == {1}


def test_typical_words_belong_to_their_level_and_segment(result):
    typical, tokens = typical_words(result), result.tokens
    for level, ends in enumerate([*result.levels, result.levels[0][-1:]]):
        for words, (start, end) in zip(typical[level], pairwise([0, *ends]), strict=True):
            inside = slice(*tokens.sentence_starts[[start, end]])
            assert words
            for word in words:
                rows = result.gamma[inside][tokens.words[inside] == word]
                assert len(rows) > 1
                assert rows.sum(axis=0).argmax() == level
    assert tokens.vocabulary[typical[1][0][0]] == "magma"


@pytest.mark.parametrize("level", [0, 1])
@pytest.mark.parametrize(
    ("language", "sentence", "telling"),
    [
        ("en", "I think certain people really want 120 hives, Mr Drone.", ["hive", "drone"]),
        ("de", "Die Leute glauben halt, dass der Honig eine Frage ist.", ["honig", "glaub"]),
    ],
)
def test_typical_words_put_nouns_first_and_drop_vague_words(language, sentence, telling, level):
    document = as_document([sentence] * 2 + [f"{n}x." for n in range(200)], language)
    plain = segviz.from_levels(document, [[202]])
    gamma = np.tile(np.eye(2)[level], (len(plain.tokens), 1))
    (words,) = typical_words(replace(plain, trace=replace(plain.trace, gamma=gamma)))[level]
    assert [plain.tokens.vocabulary[word] for word in words] == telling
