"""The terms that a lesson shows add up to what the library itself computes."""

from itertools import pairwise, product

import numpy as np
from pytest import approx

from segviz.paragraphs.decoder import cost
from segviz.topics import fit


def segmentations(count):
    for cuts in product((False, True), repeat=count - 1):
        yield [gap for gap, cut in enumerate(cuts, 1) if cut] + [count]


def test_a_words_counts_add_up_to_its_occurrences(study):
    for word in study("cohesion").words:
        assert sum(word.counts) == approx(len(word.tokens))


def test_equation_1s_two_terms_give_the_span_table(study):
    for cuts in study("score").by_alpha:
        for cut in cuts.cuts:
            assert cut.before.size + cut.after.size == cuts.uncut.size
            assert cut.relief + cut.parting == approx(cut.gain, abs=1e-8)
            for span in (cut.before, cut.after, cuts.uncut):
                assert span.size_term + span.word_term == approx(span.score, abs=1e-8)


def test_boundaries_lie_exactly_where_the_gain_beats_the_price(study):
    for duration in study("prior").durations:
        for trial in (duration.fixed, duration.learned, duration.guided):
            worth_it = np.flatnonzero(np.greater(trial.gains, trial.prices)) + 1
            assert worth_it.tolist() == trial.result.levels[0][:-1]


def test_the_papers_price_is_the_formula_shown(study):
    for duration in study("prior").durations:
        rate = 1 / duration.tokens
        np.testing.assert_allclose(duration.fixed.prices, np.log(1 - rate) - np.log(rate))


def test_each_cell_of_b_and_a_is_made_of_its_terms(study):
    search = study("search")
    for spans, best in zip(search.spans, search.best, strict=True):
        assert all(cell.words + cell.prior == approx(cell.value) for cell in spans.values())
        assert all(cell.winner.total == approx(cell.value) for cell in best.values())


def test_the_tables_are_those_of_the_first_search_of_a_real_fit(study):
    search = study("search")
    steps = fit(search.document, search.settings).steps
    assert next(step.levels for step in steps if step.kind == "segment") == search.joint.levels
    assert search.best[1][0, 6].value == approx(search.joint.total)


def test_greedy_and_joint_are_the_best_of_their_kind(study):
    search = study("search")

    def score(level, ends):
        return sum(search.spans[level][span].value for span in pairwise([0, *ends]))

    def whole(topics):
        nested = (ends for ends in segmentations(6) if set(topics) <= set(ends))
        return score(1, topics) + max(score(0, ends) for ends in nested)

    topics = max(segmentations(6), key=lambda ends: score(1, ends))
    assert search.greedy.levels[1] == topics
    assert search.greedy.total == approx(whole(topics))
    assert search.joint.total == approx(max(map(whole, segmentations(6))))


def test_every_tokens_terms_give_the_librarys_sweep(study):
    gamma = study("gamma")
    for sweep in gamma.sweeps:
        for terms, after in zip(sweep.terms, sweep.after, strict=True):
            shown = [(gamma.alpha + t.same_word) / (gamma.total_alpha + t.any_word) for t in terms]
            weights = np.array([term.weight for term in terms])
            np.testing.assert_allclose(weights, np.array(shown) / 3)
            np.testing.assert_allclose(weights / weights.sum(), after)


def test_the_objectives_parts_give_each_steps_objective(study):
    for run in study("loop").runs.values():
        assert len(run.moments) > len(run.result.steps)
        for moment in run.moments:
            parts = moment.bound + moment.length_prior + moment.alpha_prior
            assert parts == approx(moment.step.objective)


def test_the_labeller_breaks_wherever_a_gap_scores_above_zero(study):
    paragraphs = study("paragraphs")
    scores = paragraphs.labeller.weights @ np.array(list(paragraphs.passage.features.values()))
    assert np.flatnonzero(scores > 0).tolist() == paragraphs.labeller.decoding.ends[:-1]


def test_the_blocks_add_up_to_the_decoders_score(study):
    features = study("features")
    model = features.model
    for candidate in features.candidates.values():
        scores = [model.scores.paragraph(*span) for span in pairwise([0, *candidate.ends])]
        np.testing.assert_allclose(np.array(candidate.counts) @ model.weights, np.cumsum(scores))


def test_each_cell_of_t_is_the_best_of_its_options(study):
    viterbi = study("decoding")
    best = viterbi.model.decoding.best
    for end in range(1, len(best)):
        options = viterbi.options(end)
        assert max(options.values()) == approx(best[end]) == options[viterbi.start(end)]


def test_each_rival_is_the_worst_and_the_one_that_training_moved_away_from(study):
    training = study("training")
    truth, table = training.passage.truth, training.runs[0].model.table
    rivals = list(segmentations(truth[-1]))
    costs = np.array([cost(truth, ends) for ends in rivals])
    differences = np.array([table.joint(truth) - table.joint(ends) for ends in rivals])
    for run in training.runs:
        worst = [frame.violations[0] for frame in run.recording.frames]
        for frame, weights, each in zip(run.recording.frames, run.weights, worst, strict=True):
            assert each.slack == approx(max(costs - differences @ weights))
            assert frame.primal == approx(weights @ weights / 2 + run.c * each.slack)
        for weights, each, step in zip(run.weights, worst, run.model.steps, strict=False):
            size, away = step.step_sizes[0], differences[rivals.index(each.rival)]
            moved = (1 - size) * weights + size * run.c * away
            np.testing.assert_allclose(moved, step.weights, atol=1e-12)
