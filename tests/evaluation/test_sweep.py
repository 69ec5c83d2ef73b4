from segviz.evaluation.sweep import CELL_COUNT, sweep
from segviz.readers import read
from segviz.topics import Settings, fit


def test_a_cell_of_the_map_is_what_its_settings_give(corpus):
    document = read(corpus / "a.txt")
    cells = sweep(document, Settings("greedy-bayes"), (6.0, 12.0))
    assert len({(cell.durations, cell.alpha) for cell in cells}) == CELL_COUNT
    for cell in cells[::9]:
        assert (
            cell.levels
            == fit(document, Settings("greedy-bayes", cell.durations, cell.alpha)).levels
        )
