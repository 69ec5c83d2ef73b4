"""What each lesson's idea and answer say is true of its default text, with room to spare."""

from itertools import pairwise
from pathlib import Path

import numpy as np

from segviz.learn import LESSONS

SUBTOPICS_AND_TOPICS = [[4, 7, 9, 12], [7, 12]]


def test_words_belong_to_three_scales(study):
    cohesion = study("cohesion")
    words = {word.text: word for word in cohesion.words}
    assert cohesion.result.levels == SUBTOPICS_AND_TOPICS
    assert len(words["bus"].tokens) == len(words["city"].tokens) == 6
    for text, level in (("bus", 0), ("tickets", 1), ("city", 2)):
        assert words[text].counts[level] > 0.55 * len(words[text].tokens)
    assert max(words["bus"].tokens) < cohesion.result.tokens.sentence_starts[4]
    assert [word.level for word in cohesion.examples] == [0, 0, 0, 0, 1, 1, 2]


def test_the_best_boundary_parts_transport_from_food_and_fades_as_alpha_grows(study):
    by_alpha = study("score").by_alpha
    assert {cuts.best.gap for cuts in by_alpha} == {7}
    gains = [cuts.best.gain for cuts in by_alpha]
    assert gains == sorted(gains, reverse=True)
    assert 0 < gains[-1] < gains[0] / 10


def test_the_papers_d_barely_moves_the_count(study):
    shortest, *_, longest = study("prior").durations
    assert shortest.asked == 4 * longest.asked
    assert longest.fixed.count >= 0.7 * shortest.fixed.count
    assert longest.fixed.prices[0] - shortest.fixed.prices[0] < max(shortest.fixed.gains) / 5


def test_the_learned_alpha_grows_until_every_boundary_is_gone(study):
    for duration in study("prior").durations:
        learned = duration.learned
        assert learned.count == 1
        assert learned.alphas == sorted(learned.alphas)
        assert learned.alphas[-1] > 30 * learned.alphas[0]
        assert max(learned.gains) < min(learned.prices) / 2
    assert np.mean(np.bincount(learned.result.tokens.words) == 1) > 0.75


def test_guided_follows_d(study):
    durations = study("prior").durations
    assert [each.guided.count for each in durations] == [each.asked for each in durations]


def test_greedy_search_wins_the_topics_and_loses_the_whole(study):
    search = study("search")
    assert search.greedy.levels[1] == [3, 6]
    assert search.joint.levels == [[2, 4, 6], [4, 6]]
    assert search.greedy.scores[1] > search.joint.scores[1] + 0.3
    assert search.joint.total > search.greedy.total + 3


def test_the_smallest_box_wins_bus_and_its_lead_grows(study):
    gamma = study("gamma")
    tokens = gamma.result.tokens
    bus = np.flatnonzero(tokens.words == tokens.vocabulary.index("bus"))
    terms = gamma.sweeps[0].terms[bus[0]]
    np.testing.assert_allclose([term.same_word for term in terms], 5 / 3)
    assert terms[0].any_word < terms[1].any_word < terms[2].any_word
    for token in bus:
        shares = [1 / 3, *(sweep.after[token, 0] for sweep in gamma.sweeps)]
        assert all(later > earlier + 0.02 for earlier, later in pairwise(shares))


def test_the_first_boundaries_matter_more_than_the_seed(study):
    results = [run.result for run in study("loop").held]
    first, second = (result for result in results if result.settings.start == "equal")
    assert not np.allclose(first.steps[0].gamma, second.steps[0].gamma)
    assert first.levels == second.levels == SUBTOPICS_AND_TOPICS != first.steps[0].levels
    stuck = [r for r in results if r.steps[-1].objective < first.steps[-1].objective - 3]
    assert len(stuck) >= 2
    assert all(len(result.levels[0]) < 4 and result.stop_reason == "settled" for result in stuck)


def test_the_loop_collapses_with_alpha_learned_and_not_when_guided(study):
    loop = study("loop")
    assert loop.learned.result.levels == [[12], [12]]
    assert loop.guided.result.levels[1] == SUBTOPICS_AND_TOPICS[1]
    assert len(loop.guided.result.levels[0]) == 4


def test_only_the_segmenter_can_tell_three_like_gaps_apart(study):
    paragraphs = study("paragraphs")
    assert all(values[2] == values[3] == values[4] for values in paragraphs.features.values())
    assert {2, 3, 4} & set(paragraphs.truth) == {3}
    assert paragraphs.labeller.errors == 1
    assert paragraphs.segmenter.decoding.ends == paragraphs.truth
    assert paragraphs.updates[0].errors > paragraphs.updates[-1].errors == 0


def test_the_guides_exercises_change_the_outcome():
    def edited(name, old, new):
        lesson = LESSONS[name]
        assert old in lesson.text
        return lesson.study(lesson.read(lesson.text.replace(old, new)))

    cohesion = edited("cohesion", "dinner", "a bus dinner")
    assert next(word.level for word in cohesion.words if word.text == "bus") == 2
    search = edited("search", "apples, pears and plums meet", "leeks, beans and peas meet")
    assert search.greedy.levels == search.joint.levels
    assert edited("paragraphs", "go.\n\n", "go. ").labeller.errors == 0


def test_the_guide_lists_every_lesson():
    guide = (Path(__file__).parents[2] / "docs" / "guide-teaching.md").read_text(encoding="utf-8")
    for number, (name, lesson) in enumerate(LESSONS.items(), 1):
        assert f"| {number}. {lesson.title} | `/learn?lesson={name}` |" in guide
