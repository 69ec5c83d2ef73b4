"""Displayed formulas, which are set aside."""

import re
from dataclasses import replace

from segviz.readers.draft import Draft
from segviz.readers.pdf.lines import Body, Printed

_RELATION = re.compile(r"[=≤≥≈≡∼∝∈→←∑∏∫]")
_FORMULA_NUMBER = re.compile(r"\((?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?\)$")
_WORD = re.compile(
    r"(?<!\S)(?!(?:log|exp|max|min|arg|sin|cos|lim|mod)\b)[^\W\d_][^\W\d_A-Z]{2,}[,.:]?(?!\S)"
)


def without_formulas(lines: list[Printed], body: Body, draft: Draft) -> list[Printed]:
    """Set aside displayed formulas. Their parts are stored in no order that could be read."""
    kept: list[Printed] = []
    run: list[Printed] = []
    for line in [*lines, None]:
        if line and _may_be_formula(line, kept[-1] if kept and not run else None, body):
            run.append(line)
            continue
        if any(_is_formula(each) for each in run):
            draft.set_aside("displayed formulas")
            line = line and replace(line, follows_formula=True)
        else:
            kept += run
        run = []
        kept += [line] if line else []
    return kept


def _may_be_formula(line: Printed, before: Printed | None, body: Body) -> bool:
    if line.title or line.style.is_mono:
        return False
    if line.gaps and _FORMULA_NUMBER.search(line.text) and (line.has_math or not before):
        return True
    is_in_paragraph = (
        before and body.adjoins(before, line) and line.left < before.left + 2 * line.size
    )
    words = sum(map(len, _WORD.findall(line.text)))
    is_symbolic = line.has_math or not line.is_wordy
    return not is_in_paragraph and is_symbolic and 5 * words < 2 * len(line.text.replace(" ", ""))


def _is_formula(line: Printed) -> bool:
    return line.has_math and bool(_RELATION.search(line.text) or _FORMULA_NUMBER.search(line.text))
