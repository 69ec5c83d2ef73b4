"""One HTML file that works offline: the viewer, on recorded answers."""

from functools import cache
from html import escape

from segviz.export import outline
from segviz.export.recording import compressed, record
from segviz.figures import viewer
from segviz.figures.browser import plotly_script, script, style, to_json
from segviz.paragraphs import find_paragraphs
from segviz.readers import describe
from segviz.topics import METHODS
from segviz.topics.result import Result

_LIMITS = {
    "min_length": "at least {} sentences",
    "max_length": "at most {} sentences",
    "max_words": "at most {} words",
    "min_seconds": "at least {:g} seconds",
}
_NEEDS_THE_APP = (
    "The sliders stop only at fits that were recorded. Other settings, editing, finding "
    "similar sections and texts of your own need the segviz app."
)
# The browser itself then refuses every request, whatever the text holds.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'; "
    "img-src data: blob:; media-src blob:"
)


def render(
    result: Result,
    navigation: str = "",
    paragraphs: viewer.Paragraphs | None = None,
    shows_paragraphs: bool = False,
) -> str:
    """Return the report. It holds the whole text, and Plotly, so it is at least 2 MB.

    Args:
        navigation: HTML for a bar above the title. It is not escaped.
        paragraphs: The pyramid's bottom row, if not the bundled model's.
        shows_paragraphs: Whether the text is set in those, in place of its own.
    """
    if paragraphs is None:
        found = find_paragraphs(result.document, forced_ends=result.levels[0])
        paragraphs = viewer.Paragraphs(found.ends, list(found.notes))
    title = escape(result.document.name or "Topics of a text")
    # With no "<" in the data, no text can end the script element.
    data = to_json(record(result, paragraphs, shows_paragraphs)).replace("<", r"\u003c")
    return f"""<!doctype html>
<html lang="en">
{head(title, style(*viewer.STYLES, "viewer/report.css"))}
<body>
{navigation}
<header><h1>{title}</h1><p>{_NEEDS_THE_APP}</p></header>
<main><noscript><p>Without JavaScript, this report has only its outline.</p>
<pre>{escape(outline.render(result))}</pre></noscript></main>
<footer>Made with segviz. {escape(_provenance(result))}</footer>
<script type="application/json" id="analysis">{data}</script>
<script type="text/plain" id="plotly">{_plotly()}</script>
<script type="module">{script("viewer/report.js")}</script>
</body>
</html>
"""


def head(title: str, css: str) -> str:
    """Return the head of a page that can fetch nothing. `title` is already escaped."""
    return f"""<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title} · segviz</title>
<style>{css}</style>
</head>"""


@cache
def _plotly() -> str:
    return compressed(plotly_script().read_bytes())


def _provenance(result: Result) -> str:
    lengths = ", ".join(f"{round(duration, 1):g}" for duration in result.durations)
    alpha = "" if result.alpha is None else f", α = {result.alpha:.3g}"
    method = METHODS[result.settings.method].label
    if result.stop_reason == "not fitted":
        method = "none (the boundaries were given)"
    if result.segmentation.is_edited:
        method += ", then edited"
    unit = "sentence" if lengths == "1" else "sentences"
    given = ((wording, getattr(result.settings, name)) for name, wording in _LIMITS.items())
    limits = "".join(f" A section has {each.format(value)}." for each, value in given if value)
    opening = f"It opens on lengths of {lengths} {unit}{alpha}."
    return f"Method: {method}. {opening}{limits} {describe(result.document)}"
