"""Two columns that a file stores line by line across the page -> one after the other."""

from collections import Counter
from itertools import groupby, pairwise

from segviz.readers.pdf.words import Row

_FEWEST_LINES = 6


def in_reading_order(rows: list[Row]) -> list[Row]:
    """Rows that cross the gutter, as a title does, keep their places."""
    left = min((row[0].box[0] for row in rows), default=0)
    width = max((row[-1].box[2] for row in rows), default=0) - left
    starts = Counter(round(piece[0].box[0]) for row in rows for piece in _pieces(row))
    middle = [x for x in starts if 0.4 * width < x - left < 0.65 * width]
    if not middle:
        return rows
    gutter = max(middle, key=starts.__getitem__) - 2

    def crosses(row: Row) -> bool:
        return any(piece[0].box[0] < gutter < piece[-1].box[2] for piece in _pieces(row))

    ordered: list[Row] = []
    for is_across, group in groupby(rows, crosses):
        run = list(group)
        ordered += run if is_across else _by_column(run, gutter, width)
    return ordered


def _pieces(row: Row) -> list[Row]:
    """Cut a row at each space that is wide enough for a gutter."""
    pieces = [row[:1]]
    for before, word in pairwise(row):
        if word.box[0] - before.box[2] > 0.8 * word.style.size:
            pieces.append([])
        pieces[-1].append(word)
    return pieces


def _by_column(rows: list[Row], gutter: float, width: float) -> list[Row]:
    """Unlike a table's cells, most lines of a column fill it and end within a sentence."""
    halves = [
        (is_right, list(words))
        for row in rows
        for is_right, words in groupby(row, lambda word: word.box[0] > gutter)
    ]
    returns = sum(before > after for (before, _), (after, _) in pairwise(halves))
    if returns < max(_FEWEST_LINES, len(halves) / 4):
        return rows
    columns = [[half for is_right, half in halves if is_right == side] for side in (False, True)]
    for column in columns:
        full = [half for half in column if half[-1].box[2] - half[0].box[0] > width / 3]
        running = sum(len(_pieces(half)) == 1 and half[-1].text[-1] != "." for half in full)
        if 2 * running <= len(column):
            return rows
    return columns[0] + columns[1]
