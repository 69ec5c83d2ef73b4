from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

import segviz
from segviz import samples
from segviz.metrics import boundary_scores
from segviz.readers import as_document
from segviz.topics import METHODS, Settings, fit, suggest_durations
from segviz.topics.methods import guided
from segviz.topics.settings import ALPHA_RANGE
from tests.topics.twins import sampled_text

TRUTH = [[9, 25, 36, 44, 62, 72], [25, 44, 72]]
ASCENTS = ["guided", "hierbayes"]


@pytest.fixture(scope="module")
def article():
    return samples.load("article")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("method", ASCENTS)
def test_text_sampled_from_the_model_gets_its_boundaries_back(method, seed):
    sentences = sampled_text(np.random.default_rng(seed), TRUTH, words_per_sentence=30)
    levels = segviz.segment(sentences, [12, 24], method, language="en").levels
    # The paper fits gamma to the equal-width start, which can hold a boundary one sentence off.
    for found, true in zip(levels, TRUTH, strict=True):
        assert found == pytest.approx(true, abs=1 if method == "hierbayes" else 0)


def test_pruned_search_agrees_with_exact_search_on_a_clear_text():
    rng = np.random.default_rng(0)
    finest = np.cumsum(rng.integers(25, 60, 12)).tolist()
    truth = [finest, finest[2::3]]
    document = as_document(sampled_text(rng, truth, words_per_sentence=20), "en")
    durations = [finest[-1] / 12, finest[-1] / 4]
    exact, pruned = (segviz.segment(document, durations, exact=e) for e in (True, None))
    assert (exact.exact, pruned.exact) == (True, False)
    assert exact.levels == pruned.levels == truth


def test_a_book_with_a_large_vocabulary_gets_its_sections_back():
    rng = np.random.default_rng(0)
    syllables = [a + b for a in "bdfgklmnprtvz" for b in "aou"]
    words = np.array(["".join(parts) + "k" for parts in product(syllables, repeat=3)])
    shares = 1 / np.arange(1, 1001)
    sections = []
    for own in rng.permutation(words)[:12_000].reshape(60, 200):
        shared = rng.choice(words[:1000], (40, 8), p=shares / shares.sum())
        sections.append(np.hstack([shared, rng.choice(own, (40, 4))]))
    sentences = [" ".join(sentence) for sentence in np.concatenate(sections)]
    ends = segviz.segment(sentences, [40], language="en").levels[0]
    assert boundary_scores(list(range(40, 2401, 40)), ends).f1 > 0.9


def test_the_papers_steps_follow_algorithm_1(article):
    result = segviz.segment(article, [11, 33], "hierbayes")
    start, *rest = result.steps
    assert (start.kind, start.alpha) == ("start", 0.1)
    assert np.ptp(np.diff([0, *start.levels[0]])) <= 1
    assert [step.kind for step in rest] == ["gamma", "alpha", "segment"] * (len(rest) // 3)
    for before, step in pairwise(result.steps):
        assert (step.gamma is not before.gamma) == (step.kind == "gamma")
        assert step.alpha == before.alpha or step.kind == "alpha"
        assert step.levels == before.levels or step.kind == "segment"
        # Only gamma's update is approximate.
        assert step.objective >= before.objective - 1e-6 or step.kind == "gamma"
    assert result.stop_reason == "settled"
    assert result.levels == rest[-1].levels == rest[-2].levels


def test_running_out_of_rounds_is_not_called_settling(article, monkeypatch):
    monkeypatch.setattr(guided, "MAX_ROUNDS", 1)
    assert segviz.segment(article, [11, 33], start="random").stop_reason == "round limit"


@pytest.mark.parametrize("method", ASCENTS)
def test_alpha_is_fixed_scaled_or_learned(article, method):
    def alphas(choice):
        return {step.alpha for step in segviz.segment(article, [20], method, choice).steps}

    assert alphas(0.25) == {0.25}
    assert len(alphas("auto")) == 1
    assert len(alphas("learn")) > 1


@pytest.mark.parametrize("method", ASCENTS)
@pytest.mark.parametrize("alpha", ALPHA_RANGE)
def test_scores_are_finite_at_either_end_of_alpha(method, alpha):
    result = segviz.segment(samples.load("german"), [8, 25], method, alpha)
    assert np.isfinite([step.objective for step in result.steps]).all()
    np.testing.assert_allclose(result.gamma.sum(axis=1), 1)


@pytest.mark.parametrize(
    "durations", [[1], [2.5], [99], [5, 5], [3, 8, 8, 13], [1, 1, 3, 3], [4, 15, 60]]
)
def test_counts_follow_the_durations(article, durations):
    result = segviz.segment(article, durations)
    for ends, duration in zip(result.levels, durations, strict=True):
        wanted = len(article.sentences) / duration
        assert abs(len(ends) - wanted) <= max(1, 0.15 * wanted)


def test_the_seed_fixes_the_result(article):
    first, again, other = (segviz.segment(article, seed=seed).gamma for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_no_settings_equal_the_suggested_durations(article):
    suggested = suggest_durations(article)
    assert segviz.segment(article).levels == segviz.segment(article, suggested).levels
    for count in range(1, 5):
        durations = suggest_durations(article, count)
        assert len(durations) == count
        assert list(durations) == sorted(set(durations))


def test_a_short_paste_is_cut_where_the_subject_changes():
    text = (
        "Bread needs flour, water and yeast. The yeast makes the dough rise. Knead the dough "
        "until it is smooth. Bake the dough in a hot oven. Good bread has a crisp crust. "
        "Saturn is a planet with rings. The rings are made of ice. Many moons orbit Saturn. "
        "Some moons keep the rings in shape. A telescope shows the planet and its rings."
    )
    assert segviz.segment(text).levels == [[5, 10]]


def test_topics_end_at_paragraph_breaks_when_there_are_enough(article):
    breaks = list(range(5, len(article.sentences) - 1, 7)) + article.paragraphs[-1:]
    document = replace(article, paragraphs=breaks)
    assert set(segviz.segment(document, [20]).levels[0]) <= set(breaks)
    assert not set(segviz.segment(document, [20], at_paragraphs=False).levels[0]) <= set(breaks)
    assert len(segviz.segment(document, [3]).levels[0]) > len(breaks)
    assert "paragraph breaks" in segviz.segment(document, [3], at_paragraphs=True).notes[0]


@pytest.mark.parametrize("method", [name for name in METHODS if name != "semantic"])
@pytest.mark.parametrize("text", ["Hello there.", "....", "It is. So it was. And then it is."])
def test_too_few_words_give_a_result_and_a_note(method, text):
    result = segviz.segment(text, method=method)
    assert result.levels[0][-1] == len(result.document.sentences)
    assert "too few words" in result.notes[0]


def test_two_sentences_take_three_levels():
    result = segviz.segment("Cats purr softly. Ships cross oceans.", [1, 1, 2])
    assert result.levels == [[1, 2], [1, 2], [2]]


def test_a_duration_longer_than_the_text_gives_one_segment_and_the_reason(article):
    result = segviz.segment(article.sentence_texts()[:8], [50])
    assert result.levels == [[8]]
    assert "topic length of 50 sentences" in result.notes[0]
    assert "to 4 sentences or fewer" in result.notes[0]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"durations": [50, 12]}, "decrease"),
        ({"durations": [0.5]}, "at least 1"),
        ({"durations": [float("nan")]}, "at least 1"),
        ({"durations": []}, "0 durations"),
        ({"durations": [1, 2, 3, 4, 5]}, "1 to 4 levels"),
        ({"durations": "12"}, "list of lengths"),
        ({"alpha": 0}, "Alpha is 0"),
        ({"alpha": "big"}, "Alpha is 'big'"),
        ({"method": "magic"}, "guided"),
        ({"seed": -1}, "seed"),
        ({"stop_words": "the"}, "list of words"),
        ({"durations": np.array(12)}, "list of lengths"),
        ({"duration": [12]}, "no setting 'duration'.*durations"),
    ],
)
def test_bad_settings_name_their_cause(article, settings, cause):
    with pytest.raises(segviz.InputError, match=cause):
        segviz.segment(article, **settings)


def test_a_method_that_cannot_take_the_length_names_one_that_can():
    with pytest.raises(segviz.InputError, match=r"5,000 sentences.*guided"):
        segviz.segment(["Words here."] * 5001, method="hierbayes")


def test_raising_between_steps_cancels_the_fit(article):
    seen = []

    def cancel(step):
        seen.append(step.kind)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit(article, Settings(), cancel)
    assert seen == ["start"]


def test_tokens_are_reused_for_the_same_text_and_only_for_it(article):
    tokens = segviz.segment(article, [10]).tokens
    assert segviz.segment(replace(article, name="copy"), [20]).tokens is tokens
    assert segviz.segment(article, [10], language="de").tokens is not tokens
    assert segviz.segment(article, [10], stop_words=["lava"]).tokens is not tokens


def test_a_file_name_given_as_text_gets_a_hint():
    assert "segviz.read" in segviz.segment("notes/talk.vtt").notes[0]


def test_outline_and_explain_say_what_they_need(article):
    with pytest.raises(segviz.InputError, match="no step 99"):
        segviz.outline(segviz.segment(article), 99)
    for call in (segviz.outline, lambda wrong: segviz.explain(wrong, 5, 0)):
        with pytest.raises(segviz.InputError, match=r"segviz\.segment"):
            call(article)
