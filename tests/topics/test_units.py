from dataclasses import replace

import pytest

from segviz import samples
from segviz.topics import Settings, fit, units


@pytest.mark.parametrize("level_count", [1, 2, 3, 4])
def test_headings_stay_at_the_coarsest_levels_of_any_count(level_count):
    document, settings = samples.load("article"), Settings(keep_headings=True)
    durations = units.durations_for_levels(document, settings, level_count)
    levels = fit(document, replace(settings, durations=durations)).levels
    assert len(levels) == level_count
    assert levels[-2:] == document.reference[:level_count]


def test_the_pace_counts_pauses_and_needs_time_to_pass():
    document = replace(samples.load("story"), sentences=[(0, 1), (1, 2)])
    assert units.pace_of(replace(document, times=[(60, 65), (110, 120)])) == 0.5
    assert units.pace_of(replace(document, times=[(5, 5), (5, 5)])) is None
    assert units.pace_of(document) is None
