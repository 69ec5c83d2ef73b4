from dataclasses import replace

from segviz.evaluation import Estimate, evaluate
from segviz.figures.compare_errors import whole_text
from segviz.figures.compare_scores import intervals_figure
from segviz.figures.compare_tracks import tracks_figure
from segviz.readers import as_document

REFERENCE = [[5, 10, 20, 30, 40], [10, 40]]
MINE = {"<b>Mine</b>": {"text": [[6, 10, 25, 30, 40], [30, 40]]}}


def scored(predictions=MINE, reference=REFERENCE):
    """Return the first three arguments of `tracks_figure`."""
    document = replace(as_document(["Word."] * reference[0][-1]), reference=reference)
    evaluation = evaluate(document, [], predictions=predictions)
    return evaluation.texts["text"], evaluation.boundaries, {name: name for name in predictions}


def test_each_kind_has_its_own_shape_and_leads_back_to_its_boundary():
    text, boundaries, labels = scored()
    figure = tracks_figure(text, boundaries, labels)
    marks = [trace for trace in figure.data if trace.type == "scatter" and trace.mode == "markers"]
    assert {trace.name: list(trace.x) for trace in marks} == {
        "Hit": [10, 30],
        "Near miss": [6],
        "Wrong level": [10, 30],
        "Miss": [20],
        "False cut": [25],
    }
    assert len({trace.marker.symbol for trace in marks}) == len(marks)
    for trace in marks:
        marked = [boundaries[index] for (index,) in trace.customdata]
        kinds = {"wrong level" if each.at_finer_level else each.kind for each in marked}
        assert kinds == {trace.name.lower()}
    assert "&lt;b&gt;Mine&lt;/b&gt;" in figure.layout.yaxis.ticktext


def test_a_flat_system_is_drawn_on_the_coarsest_level_with_its_scores_below():
    flat = {"Flat": {"text": {"ends": [10, 40], "scores": [*range(39)]}}}
    figure = tracks_figure(*scored(flat | MINE))
    names = [
        "Topics",
        "Reference",
        "Flat",
        "Mine",
        "Subtopics",
        "Reference",
        "Mine",
        "Scores of Flat",
    ]
    assert all(map(str.__contains__, figure.layout.yaxis.ticktext, names))
    line = figure.data[-1]
    assert (line.x[0], line.x[-1]) == (1, 39)
    assert line.y[0] > line.y[-1] > figure.layout.yaxis.tickvals[-2]  # The axis points down.


def test_a_crowded_track_closes_in_on_the_chosen_error():
    text, boundaries, labels = scored({"none": {"text": [900]}}, [[*range(3, 901, 3)]])
    chosen = boundaries[150]
    start, end = tracks_figure(text, boundaries, labels, selected=chosen).layout.xaxis.range
    assert 0 < start < chosen.gap < end < 900


def test_a_cut_by_length_alone_says_so():
    text, boundaries, _ = scored()
    marks = whole_text(boundaries[-1], text, "Mine", [], weak={25})["marks"]
    assert [mark.gap for mark in marks if mark.label == "Mine, could be chance"] == [25]


def test_a_difference_that_could_be_chance_is_hollow():
    estimates = {"clear": Estimate(0.2, 0.1, 0.3, 9), "unclear": Estimate(0.1, 0.01, 0.3, 9)}
    (trace,) = intervals_figure(estimates, "Pk", [0.01, 0.06]).data
    assert trace.marker.symbol == ("circle", "circle-open")
