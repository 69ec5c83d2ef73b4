"""The terms that a lesson shows add up to what the library itself computes."""

from itertools import pairwise, product

import numpy as np
from pytest import approx

from segviz.learn.lessons.paragraphs import C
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
    loop = study("loop")
    for run in (*loop.held, loop.learned, loop.guided):
        for step, parts in zip(run.result.steps, run.objectives, strict=True):
            assert parts.bound + parts.length_prior + parts.alpha_prior == approx(step.objective)


def test_the_labeller_breaks_wherever_a_gap_scores_above_zero(study):
    paragraphs = study("paragraphs")
    scores = paragraphs.labeller.weights @ np.array(list(paragraphs.features.values()))
    assert np.flatnonzero(scores > 0).tolist() == paragraphs.labeller.decoding.ends[:-1]


def test_each_cell_of_t_is_the_best_of_its_options(study):
    model = study("paragraphs").segmenter
    best, previous = model.decoding.best, model.decoding.previous
    for end in range(1, len(best)):
        options = [best[start] + model.scores.paragraph(start, end) for start in range(end)]
        assert max(options) == approx(best[end]) == options[previous[end]]


def test_each_update_follows_the_rule_shown_against_the_worst_rival(study):
    paragraphs = study("paragraphs")
    truth, table = paragraphs.truth, paragraphs.segmenter.table
    rivals = list(segmentations(truth[-1]))
    costs = np.array([cost(truth, ends) for ends in rivals])
    differences = np.array([table.joint(truth) - table.joint(ends) for ends in rivals])
    for update in paragraphs.updates:
        moved = (1 - update.size) * update.before + update.size * C * update.difference
        np.testing.assert_allclose(moved, update.after, atol=1e-12)
        assert update.cost - update.lead == approx(max(costs - differences @ update.before))
