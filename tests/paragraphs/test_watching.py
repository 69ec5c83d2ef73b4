"""What the pictures show of decoding and training, against trying every segmentation."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from segviz import samples
from segviz.paragraphs import alternatives, train_model
from segviz.paragraphs.candidates import weigh
from segviz.paragraphs.decoder import DECISIVE, cost, decode
from segviz.paragraphs.dual import train_steps
from segviz.paragraphs.recording import Recording
from segviz.paragraphs.trellis import trellis
from segviz.readers import as_document
from tests.paragraphs.test_decoder import every_segmentation, total
from tests.paragraphs.test_dual import toy


class Case:
    """A few sentences of the story, and the score of every way to break them."""

    def __init__(self, seed):
        random = np.random.default_rng(seed)
        self.count = count = seed % 7 + 2
        sentences = samples.load("story").sentence_texts()[5 * seed :][:count]
        self.forced = [2] if seed % 3 == 0 and count > 3 else []
        weighed = weigh(as_document(sentences, "en"), forced_ends=self.forced)
        weighed = weighed.aiming_at(1.5) if seed % 2 else weighed
        limited = replace(weighed.scores, longest=int(random.integers(3, 9)))
        self.candidates, self.offset = replace(weighed, scores=limited), float(random.normal())
        unforced = weighed.table.scores(weighed.weights).shifted(self.offset)
        self.scores = replace(unforced, longest=limited.longest, overlong=limited.overlong)
        self.options = self.ranked(count)
        self.best = self.options[0]

    def ranked(self, end):
        """Return every segmentation of the first `end` sentences, best first."""
        options = every_segmentation(replace(self.scores, gaps=self.scores.gaps[:end]))
        needed = {gap for gap in self.forced if gap < end}
        return sorted((ends for ends in options if needed <= set(ends)), key=self.behind)

    def behind(self, ends):
        return -total(self.scores, ends)

    def check(self, alternative, ends):
        assert alternative.ends == ends
        change = sum(contribution for _, contribution in alternative.contributions)
        assert change == pytest.approx(self.behind(self.best) - self.behind(ends), abs=1e-9)


@pytest.fixture(scope="module", params=range(14))
def case(request):
    return Case(request.param)


def test_each_step_ranks_its_paragraphs_as_exhaustive_search_does(case):
    found = trellis(case.candidates, case.offset, kept=3)
    for end in range(1, case.count + 1):
        by_start = {}
        for ends in case.ranked(end):
            by_start.setdefault([0, *ends][-2], total(case.scores, ends))
        assert found.counts[end - 1] == len(by_start)
        assert found.best[end] == pytest.approx(max(by_start.values()), abs=1e-9)
        for rank, start in enumerate(list(by_start)[:3]):
            at = end - 1, rank
            through = next(ends for ends in case.options if (start, end) in pairwise([0, *ends]))
            assert found.starts[at] == start
            assert (found.scores[at], found.behind[at], found.overall[at]) == pytest.approx(
                (
                    case.scores.paragraph(start, end),
                    max(by_start.values()) - by_start[start],
                    case.behind(through) - case.behind(case.best),
                ),
                abs=1e-9,
            )


def test_the_steps_are_the_decoders_own_over_a_long_text_full_of_ties():
    candidates = weigh(as_document(["We ran."] * 2000, "en"), forced_ends=[700])
    found, decoded = trellis(candidates, 0.3), decode(candidates.scores.shifted(0.3))
    assert found.starts[:, 0].tolist() == decoded.previous[1:].tolist()
    assert found.best[-1] == pytest.approx(decoded.score - DECISIVE)


def test_the_runner_up_is_second_of_all(case):
    case.check(alternatives.runner_up(case.candidates, case.offset), case.options[1])


def test_an_overturned_gap_gets_the_best_that_differs_there(case):
    for gap in range(case.count + 1):
        found = alternatives.overturned(case.candidates, case.offset, gap)
        others = [ends for ends in case.options if (gap in ends) != (gap in case.best)]
        if others:
            case.check(found, others[0])
            assert found.kind == ("removed" if gap in case.best else "added")
        else:
            assert found is None


def test_a_moved_breaks_features_add_up_to_its_loss_of_score(case):
    for gap in range(case.count + 1):
        for to in range(case.count + 1):
            found = alternatives.moved(case.candidates, case.offset, gap, to)
            ends = [to if end == gap else end for end in case.best]
            if ends in case.options[1:]:
                case.check(found, ends)
            else:
                assert found is None


def test_one_sentence_has_no_runner_up():
    assert alternatives.runner_up(weigh(as_document(["We ran."], "en")), 0.0) is None


def test_each_frame_of_training_has_the_worst_violations_at_its_weights():
    examples, c = [toy(seed, count=7, noise=0.2) for seed in range(3)], 0.3
    examples[0] = replace(examples[0], barred=[min(set(range(1, 7)) - set(examples[0].ends))])
    steps = list(train_steps(examples, c, max_passes=4))
    recording = Recording.start(examples, c)
    for step in steps:
        recording = recording.then(step)
    for frame, named in zip(
        recording.frames, [{}, *(s.named_weights() for s in steps)], strict=True
    ):
        for example, violation in zip(examples, frame.violations, strict=True):
            scores = example.table.scores(example.table.weights_from(named))
            slacks = {
                tuple(ends): cost(example.ends, ends)
                + total(scores, ends)
                - total(scores, example.ends)
                for ends in every_segmentation(scores)
                if not set(ends) & set(example.barred)
            }
            assert violation.slack == pytest.approx(max(slacks.values()))
            assert violation.slack == pytest.approx(slacks[tuple(violation.rival)])
            lead = total(scores, example.ends) - total(scores, violation.rival)
            assert violation.lead == pytest.approx(lead)
        penalty = sum(weight**2 for weight in named.values()) / 2
        assert frame.primal == pytest.approx(penalty + c * sum(x.slack for x in frame.violations))


def test_a_recorded_example_keeps_its_own_sentences(cued_text):
    history = []
    train_model(cued_text(0), features="slides", c=0.1, on_progress=history.append)
    assert all(len(each.recording.frames) == each.number + 1 for each in history)
    for example in history[-1].recording.followed:
        opens = [i for i, text in enumerate(example.sentences) if text.startswith("Banana")]
        assert [*opens, len(example.sentences)] == [0, *example.ends]
