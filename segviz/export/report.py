"""One HTML file that works offline: the pyramid, the ascent's replay and the tinted text."""

from html import escape
from typing import Any

from segviz.errors import InputError
from segviz.figures import runs, viewer
from segviz.figures.browser import plotly_script, script, style, to_json
from segviz.figures.evidence import Explanation, explanation_data
from segviz.readers import describe
from segviz.topics import METHODS
from segviz.topics.explanation.evidence import explain_all
from segviz.topics.result import Result

MOST_EXPLAINED = 200

# The browser itself then refuses every request, whatever the text holds.
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'; "
    "img-src data: blob:; media-src blob:"
)


def render(result: Result) -> str:
    """Return the report. It holds the whole text, and Plotly, so it is at least 5 MB."""
    title = escape(result.document.name or "Topics of a text")
    # With no "<" in the data, no text can end the script element.
    data = to_json(_recording(result)).replace("<", r"\u003c")
    notes = "".join(f"<p>{escape(note)}</p>" for note in result.notes)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · segviz</title>
<style>{style(*viewer.STYLES, "viewer/report.css")}</style>
</head>
<body>
<header><h1>{title}</h1>{notes}</header>
<main><noscript>This report needs JavaScript to draw itself.</noscript></main>
<footer>Made with segviz. {escape(_provenance(result))}</footer>
<script type="application/json" id="analysis">{data}</script>
<script>{plotly_script().read_text(encoding="utf-8")}</script>
<script type="module">{script("viewer/report.js")}</script>
</body>
</html>
"""


def _recording(result: Result) -> dict[str, Any]:
    """Return what a controller would send, and its answers; see web/channel/recorded.js."""
    shown, explanations = result.segmentation, _explanations(result)
    levels, facts = viewer.topic_levels(shown.level_count), viewer.facts_of(result, shown)
    parts = (viewer.titles_part, viewer.tokens_part, viewer.words_part, viewer.support_part)
    return {
        "updates": [
            viewer.text_part(result.document),
            viewer.sections_part(shown, levels, facts),
            *(part(result) for part in (*parts, runs.ascent_part)),
        ],
        "explanations": explanations or [],
        # Both need the result's model, and a run needs an ascent.
        "run": runs.run_part(result, "cold") if explanations is not None and result.steps else None,
    }


def _explanations(result: Result) -> list[Explanation] | None:
    """Explain the boundaries, coarsest first. None if that needs a model that is not here."""
    rows = reversed(list(enumerate(result.levels)))
    places = [(gap, level) for level, ends in rows for gap in ends[:-1]]
    try:
        found = explain_all(result, places[:MOST_EXPLAINED])
    except InputError:
        return None
    return [explanation_data(result, each) for each in found]


def _provenance(result: Result) -> str:
    lengths = ", ".join(f"{round(duration, 1):g}" for duration in result.durations)
    alpha = "" if result.alpha is None else f", α = {result.alpha:.3g}"
    method = METHODS[result.settings.method].label
    if result.stop_reason == "not fitted":
        method = "none (the boundaries were given)"
    if result.segmentation.is_edited:
        method += ", then edited"
    unit = "sentence" if lengths == "1" else "sentences"
    return f"Method: {method}, lengths of {lengths} {unit}{alpha}. {describe(result.document)}"
