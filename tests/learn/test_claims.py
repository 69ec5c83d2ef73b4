"""What each lesson's idea and answer say is true of its default text, with room to spare."""

from itertools import pairwise
from pathlib import Path

import numpy as np

from segviz.learn import LESSONS
from segviz.learn.lessons import story
from segviz.learn.lessons.score import parted_words
from segviz.learn.setting import CITY
from segviz.learn.words import boxes
from segviz.readers import read_text

SUBTOPICS_AND_TOPICS = [[4, 7, 9, 12], [7, 12]]
FARM = [[5, 8, 11, 16, 19, 23], [8, 16, 23]]


def captions(name, study):
    """Return each track's captions, by its label."""
    tracks = LESSONS[name].draw(study).tracks
    return {track.label: [frame.caption for frame in track.frames] for track in tracks}


def edited(name, text):
    lesson = LESSONS[name]
    assert text != lesson.text
    return lesson.study(read_text(text))


def test_a_drawn_word_comes_from_a_box_above_it_by_a_fair_die(study):
    levels = []
    for draw in study("story").draws:
        written = draw.result.document.sentence_texts()
        for index, words in enumerate(draw.sentences):
            assert written[index] == " ".join(drawn.word for drawn in words) + "."
            for drawn in words:
                assert drawn.source.start <= index < drawn.source.end
                assert drawn.word in drawn.source.chances
                levels.append(drawn.source.level)
    np.testing.assert_allclose(np.bincount(levels) / len(levels), 1 / 3, atol=0.06)


def test_the_first_draw_gives_back_its_pyramid_and_the_third_does_not(study):
    told = study("story")
    first, _, third = (draw.result for draw in told.draws)
    assert first.steps[0].levels != first.levels == told.levels == SUBTOPICS_AND_TOPICS
    found = boxes(first, first.steps[-1])
    assert [set(box.chances) for box in found] == [set(box.chances) for box in told.pyramid]
    sources = [drawn.source.level for words in told.draws[0].sentences for drawn in words]
    assert np.mean(first.gamma.argmax(axis=1) == sources) > 0.9
    assert third.levels == [[3, 7, 9, 12], [7, 12]]
    assert sum(drawn.source.level == 0 for drawn in told.draws[2].sentences[3]) <= 2
    said = captions("story", told)
    assert "exactly" in said["1"][-1]
    assert "3 of those 4, and adds 1 of its own" in said["3"][-1]


def test_about_every_other_draw_is_recovered():
    told = story.study(read_text(CITY), range(20))
    assert 7 <= sum(draw.result.levels == told.levels for draw in told.draws) <= 13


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


def test_a_cut_gains_by_shortening_and_pays_only_for_the_words_it_parts(study):
    for cuts in study("score").by_alpha:
        assert all(cut.parting < 0 < cut.relief for cut in cuts.cuts)
    apart = edited("score", "Cats chase cats. Cats nap. Dogs chase dogs. Dogs bark. Fish eat fish.")
    cuts = apart.by_alpha[0].cuts
    assert [len(parted_words(apart.tokens, cut.gap)) for cut in cuts] == [2, 1, 1, 0]
    assert [abs(cut.parting) < 1e-9 for cut in cuts] == [False, False, False, True]


def test_the_papers_d_barely_moves_the_count(study):
    shortest, *_, longest = study("prior").durations
    assert shortest.asked == 4 * longest.asked
    assert longest.fixed.count >= 0.7 * shortest.fixed.count
    assert longest.fixed.prices[0] - shortest.fixed.prices[0] < max(shortest.fixed.gains) / 5


def test_the_paper_cuts_only_between_topics_and_learns_too_high_an_alpha_at_a_long_d(study):
    *others, longest = durations = study("prior").durations
    topics = [4, 8, 12, 16, 20, 24]
    for duration in durations:
        assert duration.fixed.result.levels[0] == topics
        assert duration.learned.count >= 3 and set(duration.learned.result.levels[0]) <= set(topics)
    assert (longest.sentences, longest.learned.count) == (12, 3)
    assert longest.learned.result.alpha > 1.4 * max(each.learned.result.alpha for each in others)
    assert max(longest.learned.gains) < max(longest.fixed.gains) / 2
    assert not set(others[0].guided.result.levels[0]) <= set(topics)


def test_guided_follows_d(study):
    durations = study("prior").durations
    assert [each.guided.count for each in durations] == [each.asked for each in durations]


def test_greedy_search_wins_the_topics_and_loses_the_whole(study):
    search = study("search")
    assert search.greedy.levels[1] == [3, 6]
    assert search.joint.levels == [[2, 4, 6], [4, 6]]
    assert search.greedy.scores[1] > search.joint.scores[1] + 0.3
    assert search.joint.total > search.greedy.total + 3


def test_the_strongest_cells_of_b_are_the_three_subtopics(study):
    search = study("search")
    ranked = sorted(search.spans[0], key=lambda span: search.cohesion(0, *span))
    assert set(ranked[-3:]) == set(pairwise([0, *search.joint.levels[0]]))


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


def test_the_papers_own_loop_finds_both_levels(study):
    result = study("loop").runs["As in the paper"].result
    assert (result.settings.method, result.settings.alpha) == ("hierbayes", None)
    assert result.steps[0].levels != result.levels == FARM
    assert result.stop_reason == "settled"


def test_random_cuts_lose_the_subtopics_unless_alpha_is_held(study):
    paper, learned, held = (run.result for run in study("loop").runs.values())
    assert learned.steps[0].levels == held.steps[0].levels
    assert learned.levels == [FARM[1], FARM[1]] and held.levels == FARM
    first = [next(s.alpha for s in each.steps if s.kind == "alpha") for each in (paper, learned)]
    assert first[1] > 1.3 * first[0] and learned.alpha > 2 * paper.alpha
    assert learned.steps[-1].objective > paper.steps[-1].objective  # The guide says so.


def test_only_the_segmenter_can_tell_three_like_gaps_apart(study):
    models = study("paragraphs")
    passage = models.passage
    assert all(values[2] == values[3] == values[4] for values in passage.features.values())
    assert {2, 3, 4} & set(passage.truth) == {3}
    assert models.labeller.errors == 1
    assert models.segmenter.decoding.ends == passage.truth
    said = captions("paragraphs", models)["Labelling"]
    assert [gap for gap, caption in enumerate(said, 1) if "wrong" in caption] == [3]


def test_breaking_everywhere_collects_both_quote_marks_and_loses(study):
    features = study("features")
    names, weights = features.model.table.names, features.model.weights
    counts = dict(zip(names, features.candidates["Every gap"].counts[-1], strict=True))
    assert (counts["quote mark"], counts["length 1"]) == (2, 10)
    paid = [name for name, weight in zip(names, weights, strict=True) if weight * counts[name] < 0]
    assert paid == ["any break", "shared word", "length 1"]
    said = captions("features", features)
    for name in ("Every gap", "The labeller's"):
        assert features.score(name) < features.score("As written") - 0.3
        assert "less than" in said[name][-1]


def test_the_decoder_tries_55_arcs_and_finds_the_truth(study):
    viterbi = study("decoding")
    count = viterbi.passage.count
    assert 2 ** (count - 1) == 512
    assert sum(len(viterbi.options(end)) for end in range(1, count + 1)) == 55
    assert [end for _, end in reversed(viterbi.path(count))] == viterbi.passage.truth


def test_primal_and_dual_meet_and_a_small_c_keeps_the_weights_too_small(study):
    usual, small = study("training").runs
    for run in (usual, small):
        duals = [frame.dual for frame in run.recording.frames]
        primals = [frame.primal for frame in run.recording.frames]
        assert duals == sorted(duals)
        assert 0.99 * primals[-1] <= duals[-1] <= min(primals)
    assert small.c < usual.c
    assert sum(small.weights[-1] ** 2) < sum(usual.weights[-1] ** 2) / 4
    assert usual.model.errors == 0 < small.model.errors


def test_the_guides_exercises_change_the_outcome():
    def changed(name, old, new):
        return edited(name, LESSONS[name].text.replace(old, new))

    cohesion = changed("cohesion", "dinner", "a bus dinner")
    assert next(word.level for word in cohesion.words if word.text == "bus") == 2
    search = changed("search", "apples, pears and plums meet", "leeks, beans and peas meet")
    assert search.greedy.levels == search.joint.levels
    assert changed("paragraphs", "go.\n\n", "go. ").labeller.errors == 0

    loop = edited("loop", CITY)
    paper, _, held, _ = (run.result for run in loop.runs.values())
    assert paper.levels == [[12], [12]] and paper.alpha > 30 * held.alpha
    assert len(held.levels[0]) > 1
    endings = [said[-1] for said in captions("loop", loop).values()]
    assert ["one segment" in ending for ending in endings] == [True, True, False, False]


def test_the_guide_lists_every_lesson():
    guide = (Path(__file__).parents[2] / "docs" / "guide-teaching.md").read_text(encoding="utf-8")
    for number, (name, lesson) in enumerate(LESSONS.items(), 1):
        assert f"| {number}. {lesson.title} | `/learn?lesson={name}` |" in guide
