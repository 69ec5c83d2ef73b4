"""On generated texts, each caption agrees with what its own frame shows.

The texts have few words and short sentences, so ties and collapses are common in them. Each test
asserts that it met such a case.
"""

import json
import random
import re
from functools import cache
from html import unescape

import pytest

from segviz.learn import LESSONS
from segviz.learn.excerpts import excerpt
from segviz.learn.lessons.loop import CURE
from segviz.learn.shapes import LEVEL_NAMES
from segviz.readers import read_text

NOUNS = [
    "bean",
    "roast",
    "cup",
    "milk",
    "farm",
    "soil",
    "price",
    "ship",
    "port",
    "sack",
    "mill",
    "steam",
    "foam",
    "shop",
    "rain",
    "hill",
]
SEEDS = range(12)


def generated(seed):
    """Return paragraphs that each draw on a few nouns. Some sentences have no content word."""
    dice, paragraphs = random.Random(seed), []
    for _ in range(dice.randint(3, 4)):
        own = dice.sample(NOUNS, dice.choice([1, 3, 12]))
        sizes = [dice.choice([0, 1, 2, 2, 5]) for _ in range(dice.randint(2, 3))]
        sentences = (" the ".join(["It is", *dice.choices(own, k=size)]) + "." for size in sizes)
        paragraphs.append(" ".join(sentences))
    return "\n\n".join(paragraphs)


@cache
def worked(name):
    """Return a lesson's study and deck on each text."""
    lesson = LESSONS[name]
    parts = (excerpt(read_text(generated(seed), "en"), lesson.needs) for seed in SEEDS)
    return [(study, lesson.draw(study)) for study in (lesson.study(p.document) for p in parts)]


def frames(name, *labels):
    tracks = (track for _, deck in worked(name) for track in deck.tracks)
    return [f for track in tracks if not labels or track.label in labels for f in track.frames]


def numbers(markup, before='<b class="n"> ?'):
    found = re.findall(before + r"([−+]?\d+\.\d+)<", markup)
    return [float(each.replace("−", "-")) for each in found]


def highest(values):
    return [place for place, value in enumerate(values) if value == max(values)]


def levels_named(caption):
    return [level for level, name in enumerate(LEVEL_NAMES) if re.search(rf"\b{name}\b", caption)]


def quoted(caption):
    return re.findall("“(.*?)”", caption)


def test_the_story_names_only_words_and_levels_that_it_shows():
    for frame in frames("story"):
        words = re.findall(r'class="slot[^>]*>([^<]+)', frame.picture)
        assert set(quoted(frame.caption)) <= set(words)
        assert "document" not in frame.caption
    for story, deck in worked("story"):
        for draw, track in zip(story.draws, deck.tracks, strict=True):
            assert ("exactly" in track.frames[-1].caption) == (draw.result.levels == story.levels)


def test_cohesion_names_every_level_with_the_largest_count():
    shown = frames("cohesion")
    for frame in shown:
        assert levels_named(frame.caption) == highest(numbers(frame.formula))
        assert f"occurs {frame.picture.count('word chosen')} times" in frame.caption
    assert {" tie " in frame.caption for frame in shown} == {True, False}


def test_the_score_rises_and_is_best_as_its_numbers_say():
    shown = frames("score")
    for frame in shown:
        gains, own = numbers(frame.picture), int(frame.label.split()[-1]) - 1
        best = highest(gains)
        assert ("rises" in frame.caption, "falls" in frame.caption) == (
            gains[own] > 0,
            gains[own] < 0,
        )
        assert ("tie" in frame.caption) == (len(best) > 1)
        assert (f"after sentence {best[0] + 1}." in frame.caption) == (own not in best)
    assert any("tie" in frame.caption for frame in shown)


def test_the_priors_rows_share_a_scale_and_cut_where_a_bar_passes_its_price():
    for prior, deck in worked("prior"):
        for duration, frame in zip(prior.durations, deck.tracks[0].frames, strict=True):
            trials = (duration.fixed, duration.learned, duration.guided)
            counts = re.findall(r"(?:asked for|found) (\d+)", frame.picture)
            assert re.findall(r"\d+", frame.caption)[:4] == counts
            gains = [abs(gain) for trial in trials for gain in trial.gains]
            heights = list(map(float, re.findall(r"height:([\d.]+)%", frame.picture)))
            unit = max(heights) / max(gains)
            assert heights == pytest.approx([unit * gain for gain in gains], abs=0.11)
            for trial in trials:
                for gap, (gain, price) in enumerate(zip(trial.gains, trial.prices, strict=True), 1):
                    is_cut = gap in trial.result.levels[0]
                    assert is_cut == (gain > price) or gain == pytest.approx(price, abs=1e-6)


def test_the_search_keeps_a_thickest_arc_and_says_when_several_are():
    kept = [f for f in frames("search", "Subtopics", "Topics") if f.caption.startswith("From")]
    for frame in kept:
        best = highest(numbers(frame.picture, r'class="arc [^>]*><b class="n">'))
        first, *_, last = map(int, re.findall(r"\d+", frame.caption))
        assert (" tie " in frame.caption) == (len(best) > 1)
        assert "only one" in frame.caption or last - first in best
    assert any(" tie " in frame.caption for frame in kept)


def test_the_verdict_on_greedy_search_follows_the_two_sums():
    for _, deck in worked("search"):
        _, greedy, joint = deck.tracks[-1].frames
        (total, topics, _), (best, own_topics, _) = numbers(greedy.formula), numbers(joint.formula)
        assert ("wins" in joint.caption) == (best > total)
        assert ("loses" in joint.caption) == (best > total and own_topics < topics)


def test_gamma_names_every_box_with_the_largest_share():
    shown = frames("gamma")
    for frame in shown:
        assert levels_named(frame.caption) == highest(numbers(frame.picture, "γ = "))
        assert ("best" in frame.caption) == (len(levels_named(frame.caption)) == 1)
    assert {"best" in frame.caption for frame in shown} == {True, False}


def test_the_loop_names_a_word_that_has_a_row_and_the_share_that_its_dots_show():
    named = [frame for frame in frames("loop") if quoted(frame.caption)]
    for frame in named:
        [word], [level] = quoted(frame.caption), levels_named(frame.caption)
        row = re.search(rf'word-row"><span class="name">{word}<.*?</div>', frame.picture)[0]
        dots = [(0, int(a), int(b), 100) for a, b in re.findall(r"--a:(\d+)%;--b:(\d+)%", row)]
        old, new = map(int, re.findall(r"(\d+)%", frame.caption))
        share = sum(edges[level + 1] - edges[level] for edges in dots) / len(dots)
        assert old < new == pytest.approx(share, abs=1.5)
    assert named


def test_a_loop_that_ends_in_one_segment_offers_a_run_that_does_not():
    def subtopics(frame):
        return re.search('data-name="subtopic".*?</div>', frame.picture)[0].count("data-start")

    cured = 0
    for _, deck in worked("loop"):
        for last in (track.frames[-1] for track in deck.tracks):
            assert ("one segment" in last.caption) == (subtopics(last) == 1)
            assert (subtopics(last) == 1) == bool(last.offer or "does not help" in last.caption)
            if last.offer:
                cured += 1
                cure = deck.tracks[last.offer.track]
                assert cure.label == CURE and cure.frames[last.offer.frame] is cure.frames[-1]
                assert subtopics(cure.frames[-1]) > 1
                assert last.offer.label == f"Hold α at {cure.settings.alpha:g}"
    assert cured


def test_the_labeller_and_the_segmenter_speak_as_their_scores_do():
    for frame in frames("paragraphs", "Labelling"):
        [score] = numbers(frame.formula)
        said = ("says break" in frame.caption, "says no break" in frame.caption)
        assert said == (score > 0, score < 0)
    for frame in frames("paragraphs", "Segmenting"):
        length = numbers(frame.formula)[1]
        said = ("rewarded" in frame.caption, "penalised" in frame.caption)
        assert said == (length > 0, length < 0)


def test_other_breaks_score_as_their_sum_says():
    for _, deck in worked("features"):
        written, *others = (track.frames[-1] for track in deck.tracks)
        for frame in others:
            lead = numbers(written.formula)[0] - numbers(frame.formula)[0]
            assert ("less" in frame.caption, "more" in frame.caption) == (lead > 0, lead < 0)


def test_decoding_keeps_a_best_arc_and_says_when_several_tie():
    shown = frames("decoding", "Fill")
    for frame in shown:
        best = highest(numbers(frame.picture, r'class="arc [^>]*><b class="n">'))
        assert (f" {len(best)} tie " in frame.caption) == (len(best) > 1)
        assert "Only one" in frame.caption or int(re.findall(r"\d+", frame.caption)[-1]) in best
    assert any(" tie " in frame.caption for frame in shown)


@pytest.mark.parametrize(
    ("name", "row"), [("paragraphs", "segmenter"), ("decoding", "best path"), ("training", "find")]
)
def test_the_errors_that_a_lesson_ends_with_are_flagged(name, row):
    counts = set()
    for _, deck in worked(name):
        last = deck.tracks[-1].frames[-1]
        counts.add(flags := last.picture.rpartition(f"{row}<")[2].count('class="flag'))
        assert f" {flags} error" in last.caption
    assert max(counts) > 0


def test_training_counts_the_errors_of_the_rival_that_it_sends_to_be_drawn():
    for frame in frames("training"):
        run = json.loads(unescape(re.search('data-run="(.*?)"', frame.picture)[1]))
        [worst] = run["frames"][int(re.search(r'data-step="(\d+)', frame.picture)[1])]["violations"]
        errors = len(set(worst["rival"]) ^ set(run["examples"][0]["ends"]))
        said = f"rival has {errors} error" if errors else "leads every rival"
        assert said in frame.caption or frame.caption.startswith("After")
