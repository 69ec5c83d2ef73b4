"""The HTML of the index, of a lesson, and of the bar that every page has."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from segviz.export.report import head
from segviz.figures.browser import script, style, to_json
from segviz.learn import Prepared
from segviz.learn.board import STYLES
from segviz.learn.markup import Html, join, tag
from segviz.site.links import INDEX, Link

_NEEDS_THE_APP = (
    "These pages were made with segviz, and need no server. To try a text of your own, to edit an "
    "outline or to compare methods, you need the segviz app."
)


@dataclass(frozen=True)
class Links:
    """Every page but the index. `texts` are the lecturer's."""

    lessons: list[Link]
    texts: list[Link]
    samples: list[Link]


def index(links: Links, are_given: Sequence[bool]) -> str:
    """Return the first page. `are_given` says which lessons were given the lecturer's text."""
    lessons = tag(
        "section",
        tag("h2", "Lessons"),
        tag("p", "Each has a picture to play, a formula and a question. ", _whose(are_given)),
        _cards(links.lessons),
    )
    texts = tag(
        "section",
        tag("h2", "Texts to explore"),
        tag(
            "p", "Move the sliders, watch the model learn, search, and ask why a boundary is there."
        ),
        _cards([*links.texts, *links.samples]),
    )
    heading = _heading(
        "How a text falls into topics and paragraphs",
        "A course on Eisenstein (2009), and on Shi, Altun, Smola and Vishwanathan (2007)",
    )
    body = join(navigation(INDEX, links), heading, tag("main.contents", lessons, texts))
    return _page("Topics and paragraphs", body)


def lesson(prepared: Prepared, link: Link, links: Links) -> str:
    """Return a lesson's page. It holds no other lesson's data, so that it opens at once."""
    # With no "<" in the data, no text can end the script element.
    deck = to_json(prepared.data).replace("<", r"\u003c")
    # The board's styles are written for a shadow root, which it has in the app too.
    sheet = tag("style", Html(style(*STYLES, "site/board.css")))
    board = tag("template", sheet, shadowrootmode="open")
    body = join(
        navigation(link.file, links),
        _heading(link.title, link.description),
        tag(
            "main", tag("noscript", "This lesson needs JavaScript."), tag("div", board, id="board")
        ),
        tag("script", Html(deck), type="application/json", id="deck"),
        tag("script", Html(script("site/lesson.js")), type="module"),
    )
    return _page(link.title, body)


def navigation(current: str, links: Links) -> Html:
    """Return the bar for the page in the file `current`. It brings its style, and has no script."""

    def anchor(file: str, label: str) -> Html:
        return tag("a", label, href=file, aria_current="page" if file == current else None)

    def menu(label: str, entries: list[Link]) -> Html:
        name = f"site-{label.lower()}"
        items = (tag("li", anchor(link.file, tag("bdi", link.title))) for link in entries)
        button = tag("button", label, type="button", popovertarget=name)
        return join(button, tag("ul", *items, id=name, popover="auto"))

    is_sample = any(link.file == current for link in links.samples)
    bar = tag(
        "nav.site-bar",
        anchor(INDEX, "Contents"),
        menu("Lessons", links.lessons),
        menu("Texts", [*links.texts, *links.samples]),
        _steps(current, [link.file for link in links.lessons]),
        tag("small", "This sample is model-written.") if is_sample else "",
        aria_label="Course",
    )
    return join(tag("style", Html(style("site/bar.css"))), bar)


def _steps(current: str, lessons: list[str]) -> Html:
    if current not in lessons:
        return Html()
    at = lessons.index(current)
    before = [tag("a", "Previous", href=file, rel="prev") for file in lessons[:at][-1:]]
    after = [tag("a", "Next", href=file, rel="next") for file in lessons[at + 1 :][:1]]
    return tag("span.site-steps", *before, *after)


def _whose(are_given: Sequence[bool]) -> str:
    if not any(are_given):
        return "They show segviz's own short texts, which are model-written."
    numbers = ", ".join(str(at + 1) for at, is_given in enumerate(are_given) if is_given)
    which = "They are" if all(are_given) else f"Some ({numbers}) are"
    return (
        f"{which} worked out on the lecturer's own text, or on an excerpt of it. One that cannot "
        "use it says so, and shows a model-written text."
    )


def _cards(links: list[Link]) -> Html:
    cards = (
        tag("li", tag("a", tag("bdi", link.title), href=link.file), tag("p", link.description))
        for link in links
    )
    return tag("ul.cards", *cards)


def _heading(title: str, subtitle: str) -> Html:
    return tag("header", tag("h1", title), tag("p", subtitle))


def _page(title: str, body: Html) -> str:
    return f"""<!doctype html>
<html lang="en">
{head(escape(title), style("viewer/report.css", "site/site.css"))}
<body>
{body}
{tag("footer", _NEEDS_THE_APP)}
</body>
</html>
"""
