"""Titles from the person's own language model. Where it fails, the built-in title stays."""

import re
from collections.abc import Callable
from itertools import pairwise
from numbers import Real

from segviz.core.wording import counted, one_line
from segviz.errors import InputError
from segviz.text.languages import LANGUAGES, sample
from segviz.topics.result import Result, check_result
from segviz.topics.titles.chat import NoAnswer, Server
from segviz.topics.titles.retitled import suggested_for, with_suggested

TIMEOUT = 60.0

_MOST_WORDS, _MOST_CHARACTERS, _MOST_UNSPACED = 12, 80, 30
_MOST_WORDS_WITH_A_SUBTITLE = 7
_THOUGHTS = re.compile(r"<think>.*?</think>", re.DOTALL)
_LABEL = re.compile(r"^\W*(title|titel|titre|título|标题)[\s*]*[:：]", re.IGNORECASE)
_QUOTED = re.compile(r"""["'“„«‘「《`]([^"“”«»]*)["'”“»’」》`]""")
_CHATTER = re.compile(
    r"^(I|I['’]m|Sure|Sorry|Certainly|As an AI|Here( is| are|['’]s)|Th(e|is) (passage|text))\b"
    r"|^The title|:$|<think>|\w{4}[.!?] \w"
)

OnTitle = Callable[[tuple[int, int], str, float], object]
"""Hears of each segment's start and end, its title or "", and the share of the work done."""


def retitle(
    result: Result,
    address: str,
    model: str | None = None,
    timeout: float = TIMEOUT,
    on_title: OnTitle = lambda span, title, done: None,
    on_model: Callable[[str], object] = lambda name: None,
) -> tuple[Result, list[str]]:
    """Send each untitled segment's text to a language model, and use its titles.

    Args:
        address: A server that speaks the OpenAI chat protocol, such as "http://localhost:11434".
        model: The model's name there. None takes its only local model, and otherwise sends no text.
        timeout: Seconds to wait for one title. After a failure, no more are asked for.
        on_model: Hears the model's name before any text is sent.

    Returns:
        The result with the titles that came, and sentences on where the text went and what failed.
    """
    check_result(result)
    server = Server.at(address)
    check_request(model, timeout)
    spans, titles = untitled_spans(result), dict[tuple[int, int], str]()
    if not spans:
        return result, ["Every segment has a title already, so nothing was sent."]
    taken = {section.title.casefold() for row in result.segmentation.rows for section in row}
    taken |= {"", *(title.casefold() for title in suggested_for(result).values())}
    problem = "Its other replies were not short titles, or were repeats."
    name = model
    try:
        name = name or server.sole_local_model(timeout)
        on_model(name)
        for number, span in enumerate(spans, start=1):
            title = title_in(server.reply(name, _messages(result, span), timeout))
            if title.casefold() not in taken:
                titles[span] = title
                taken.add(title.casefold())
            on_title(span, titles.get(span, ""), number / len(spans))
    except NoAnswer as error:
        problem = f"It {error}."
    asked = counted(len(spans), "segment")
    who = f"The model {one_line(name)}" if name else "The server"
    note = f"{who} at {server.host} titled {len(titles)} of {asked}."
    notes = [note] if len(titles) == len(spans) else [note, f"{problem} The built-in titles stay."]
    return with_suggested(result, {**result.suggested, **titles}), notes


def check_request(model: object, timeout: object) -> None:
    if not isinstance(model, str | None):
        raise InputError(f"The model is {model!r}. Give its name as a string.")
    if not isinstance(timeout, Real) or not 0 < float(timeout) <= 3600:
        raise InputError(f"The timeout is {timeout!r}. Give seconds, above 0 and at most 3600.")


def untitled_spans(result: Result) -> list[tuple[int, int]]:
    """Return the segments that neither a person, the file nor a model has titled, finest first."""
    spans = (
        span
        for ends, row in zip(result.levels, result.segmentation.rows, strict=True)
        for span, section in zip(pairwise([0, *ends]), row, strict=True)
        if not section.title and span not in result.suggested
    )
    return list(dict.fromkeys(spans))


def title_in(reply: str) -> str:
    """Return the title without a model's usual wrapping, or "" if the reply is anything else."""
    text = _LABEL.sub("", _THOUGHTS.sub("", reply).strip()).strip()
    title = one_line(text).lstrip("# ").strip("* ").rstrip(".。")
    if quoted := _QUOTED.fullmatch(title):
        title = quoted[1].strip().rstrip(".。")
    if len(title.split()) > _MOST_WORDS_WITH_A_SUBTITLE and not _CHATTER.search(title):
        title = title.partition(": ")[0]  # Small models pad: "Leaks: A Guide to ...".
    is_short = len(title) <= (_MOST_CHARACTERS if " " in title else _MOST_UNSPACED)
    is_phrase = (
        "\n" not in text and len(title.split()) <= _MOST_WORDS and not _CHATTER.search(title)
    )
    is_text = title.isprintable() and any(map(str.isalnum, title))
    return title if is_short and is_phrase and is_text else ""


def _messages(result: Result, span: tuple[int, int]) -> list[dict[str, str]]:
    code = result.document.language
    language = "the passage's language" if code == "und" else LANGUAGES[code]
    # The request comes last, where a small model still has it in mind.
    request = (
        f"Passage:\n{one_line(sample(result.document.passage(*span)))}\n\n"
        f"Write a title of two to six words for this passage, in {language}, as for a table of "
        "contents. Reply with the title only."
    )
    return [{"role": "user", "content": request}]
