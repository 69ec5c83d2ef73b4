"""Tables as LaTeX floats that need no package, and are exactly as wide as the text."""

import textwrap
from collections.abc import Iterator
from itertools import count
from typing import TypeVar

from segviz.core.wording import one_line
from segviz.evaluation.latex_text import as_text, is_transliterated, width
from segviz.evaluation.paper import Cell, Table

Item = TypeVar("Item")

_PREAMBLE = [
    "".join(rf"\providecommand{{\{rule}rule}}{{\hline}}" for rule in ("top", "mid", "bottom")),
    "% These tables need no package. They use booktabs if it is loaded.",
]
# Lengths are in em of the table's font. The page is the smallest that is usual, and the names
# in the first column get whatever the others leave of their room.
_PAGE_WIDTH = 39.0
_ROOM = 31.5
_WIDEST_COLUMN = 7.0
_GAP = 0.6
_SMALL = 0.9
_PAGE_LINES = 34
_FEWEST_LINES = 8
_LONGEST_CAPTION = 1500


def as_latex(tables: list[Table]) -> str:
    """Return a float for each table, or several if it is too wide or too long for a page."""
    lines, labels = [*_PREAMBLE], count(1)
    for table in tables:
        parts = [
            (group, rows) for group in _column_groups(table) for rows in _row_groups(table, group)
        ]
        for number, (columns, rows) in enumerate(parts, 1):
            part = f" Part {number} of {len(parts)}." if len(parts) > 1 else ""
            label = f"tab:segviz-{next(labels)}"
            lines += ["", *_float(table, columns, rows, table.caption + part, label)]
    return "\n".join(lines) + "\n"


def _float(
    table: Table, columns: list[int], rows: list[list[Cell]], caption: str, label: str
) -> list[str]:
    names = rf"p{{\dimexpr\linewidth-{_taken(table, columns):.1f}em\relax}}"
    layout = rf"@{{\extracolsep{{\fill}}}}{names}{'r' * len(columns)}@{{}}"

    def line(cells: list[Cell]) -> str:
        name, *others = (cells[column] for column in (0, *columns))
        shown = " & ".join([rf"\raggedright {as_text(name.text)}", *map(_cell, others)])
        return rf"{shown} \tabularnewline{_originals(name, *others)}"

    # LaTeX measures a caption as one line, and fails on a very long one.
    caption, *rest = textwrap.wrap(caption, _LONGEST_CAPTION, break_on_hyphens=False) or [""]
    return [
        r"\begin{table*}[tp]",
        r"\centering\footnotesize\setlength{\tabcolsep}{0.3em}\renewcommand{\arraystretch}{1.15}",
        rf"\begin{{tabular*}}{{\linewidth}}{{{layout}}}",
        r"\toprule",
        line([*map(Cell, table.header)]),
        r"\midrule",
        *map(line, rows),
        r"\bottomrule",
        r"\end{tabular*}",
        rf"\caption{{{as_text(caption)}}}",
        rf"\label{{{label}}}",
        *map(as_text, rest),
        r"\end{table*}",
    ]


def _cell(cell: Cell) -> str:
    text = rf"\textbf{{{as_text(cell.text)}}}" if cell.is_bold else as_text(cell.text)
    if width(cell.text) > _WIDEST_COLUMN:
        return rf"\parbox[t]{{{_WIDEST_COLUMN:g}em}}{{\raggedleft {text}\strut}}"
    if cell.test:
        text += rf" {{\scriptsize {_test(cell)}}}"
    if cell.interval:
        below = rf"\scriptsize {cell.interval.replace('−', '$-$')}"
        return rf"\begin{{tabular}}[t]{{@{{}}r@{{}}}}{text}\\[-2pt]{below}\end{{tabular}}"
    return text


def _test(cell: Cell) -> str:
    return f"({cell.test.replace(' ', '')})" if cell.test else ""


def _originals(*cells: Cell) -> str:
    """Return a comment with the names that had to be transliterated."""
    names = [one_line(cell.text) for cell in cells if is_transliterated(cell.text)]
    legible = "".join(filter(str.isprintable, " & ".join(names)))
    return f" % Transliterated from: {legible}" if legible else ""


def _width(table: Table, column: int) -> float:
    cells = [Cell(table.header[column]), *(row[column] for row in table.rows)]
    above = (min(width(c.text), _WIDEST_COLUMN) + _SMALL * width(_test(c)) for c in cells)
    return max(*above, *(_SMALL * width(cell.interval) for cell in cells))


def _column_groups(table: Table) -> Iterator[list[int]]:
    widths = {column: _width(table, column) + _GAP for column in range(1, len(table.header))}
    return _groups(list(widths), list(widths.values()), _ROOM)


def _taken(table: Table, columns: list[int]) -> float:
    return sum(_width(table, column) + _GAP for column in columns)


def _row_groups(table: Table, columns: list[int]) -> Iterator[list[list[Cell]]]:
    names = _PAGE_WIDTH - _taken(table, columns)

    def lines(row: list[Cell]) -> float:
        others = (width(row[n].text) // _WIDEST_COLUMN + bool(row[n].interval) for n in columns)
        return 1 + max(width(row[0].text) // names, *others)

    # A caption is in larger type than its table.
    used = lines([*map(Cell, table.header)]) + 1.2 * width(table.caption) / _PAGE_WIDTH
    return _groups(table.rows, [*map(lines, table.rows)], max(_PAGE_LINES - used, _FEWEST_LINES))


def _groups(items: list[Item], sizes: list[float], most: float) -> Iterator[list[Item]]:
    group: list[Item] = []
    total = 0.0
    for item, size in zip(items, sizes, strict=True):
        if group and total + size > most:
            yield group
            group, total = [], 0.0
        group.append(item)
        total += size
    yield group
