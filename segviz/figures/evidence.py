"""“Why this boundary?” as a small piece of HTML, and as marked words in the text."""

import math
from collections.abc import Iterable
from html import escape

from segviz.core.wording import level_name
from segviz.figures.browser import Message
from segviz.figures.palette import BAD, GOOD
from segviz.figures.reading import Highlight, highlight_data
from segviz.topics.explanation import account
from segviz.topics.explanation.evidence import Evidence, WordEvidence, is_outdated
from segviz.topics.explanation.support import THRESHOLD
from segviz.topics.result import Result

WORDS_EACH_WAY = 5
_MARKED_SENTENCES = 150

_MEANING = "Log score of cutting here minus that of not cutting, with all else fixed."
_GAUGE_END = 4 * THRESHOLD


def evidence_html(result: Result, evidence: Evidence, lead: str = "") -> str:
    """Return the verdict, its parts as bars, and the words each way. See web/panel/evidence.css.

    Args:
        lead: Takes the verdict's place, where the result's own cuts are not the subject.
    """
    rows = [(account.part_label(part, score), score) for part, score in evidence.parts.items()]
    rows.append(("Total", evidence.total))
    # A user's term is infinite where it forbids a span.
    widest = max(abs(score) for _, score in rows if math.isfinite(score)) or 1.0
    sides = account.sides(evidence) if lead else account.balance(result, evidence)
    in_favour, against = _strongest_words(evidence)
    kind = "" if evidence.supported or evidence.parts["words"] < 0 else " sv-weak-words"
    return "".join(
        [
            f'<div class="sv-evidence{kind}" style="--for:{GOOD};--against:{BAD}">',
            f"<p><b>{escape(lead) or account.verdict(result, evidence)}</b> ",
            f"{escape(sides, quote=False)}</p>",
            '<table><tr><td></td><td class="sv-scale"><span>← no cut</span><span>cut →</span></td>',
            "<td></td></tr>",
            *(_bar(name, score, widest) for name, score in rows),
            "</table>",
            f"<p>{account.reliability(evidence)}</p>",
            _gauge(evidence),
            _chips("Words for a cut", ((word.word, word.score) for word in in_favour)),
            _chips("Words against", ((word.word, word.score) for word in against)),
            _chips("Cues for a cut", (cue for cue in evidence.cues if cue[1] > 0)),
            _chips("Cues against", (cue for cue in evidence.cues if cue[1] < 0)),
            f'<p class="sv-small">{_MEANING if lead else _small_print(result, evidence)}</p></div>',
        ]
    )


def evidence_highlights(result: Result, evidence: Evidence) -> list[Highlight]:
    """Mark the words that argue most for the cut (solid line) and against it (dashed)."""
    in_favour, against = _strongest_words(evidence)
    return [
        Highlight(
            int(result.tokens.starts[token]),
            int(result.tokens.ends[token]),
            GOOD if word.score > 0 else BAD,
            "solid" if word.score > 0 else "dashed",
            f"{word.score:+.2f} {'for' if word.score > 0 else 'against'} the cut",
        )
        for word in (*in_favour, *against)
        for token in word.tokens
    ]


def _strongest_words(evidence: Evidence) -> tuple[list[WordEvidence], list[WordEvidence]]:
    in_favour = [word for word in evidence.words if word.score > 0]
    against = [word for word in evidence.words if word.score < 0]
    return in_favour[:WORDS_EACH_WAY], against[:WORDS_EACH_WAY]


def _gauge(evidence: Evidence) -> str:
    """Return the change of words as a dot on a scale whose first stretch chance can reach."""
    place = min(max(evidence.contrast / _GAUGE_END, 0.0), 1.0)
    return (
        f'<p class="sv-gauge" title="{_signed(evidence.contrast)} standard deviations; chance '
        f'reaches {THRESHOLD}"><span style="width:{THRESHOLD / _GAUGE_END:.1%}">chance</span>'
        f'<span>a real change of words</span><i style="left:{place:.2%}"></i></p>'
    )


def _small_print(result: Result, evidence: Evidence) -> str:
    text = _MEANING
    others = [level for level in evidence.changed_levels if level != evidence.level]
    if others:
        names = " and ".join(level_name(level, len(result.levels)) for level in others)
        text += f" The {names} cut at this gap changes with it."
    if result.gamma is None:
        text += " This method has no such score of its own; the Bayesian model judges its cuts."
    if evidence.missing:
        text += " A saved analysis holds a term's name, but not its code."
    elif result.settings.terms and is_outdated(result):
        text += " Your terms gave other scores when this fit was made. Any slider fits again."
    elif is_outdated(result):
        text += " The scores are today's, the fit an earlier version's. Any slider fits again."
    return text


def _bar(name: str, score: float, widest: float) -> str:
    width = 50 * min(abs(score) / widest, 1)
    return (
        f'<tr><th>{escape(name)}</th><td class="sv-meter"><i class="{_side(score)}" '
        f'style="width:{width:.1f}%"></i></td><td>{_signed(score)}</td></tr>'
    )


def _chips(title: str, items: Iterable[tuple[str, float]]) -> str:
    chips = " ".join(
        f'<span class="{_side(score)}"><bdi>{escape(name)}</bdi> <small>{_signed(score)}</small>'
        "</span>"
        for name, score in items
    )
    return f'<p class="sv-chips"><em>{title}</em> {chips}</p>' if chips else ""


def _side(score: float) -> str:
    return "sv-for" if score > 0 else "sv-against"


def _signed(score: float) -> str:
    return f"{score:+.1f}".replace("-", "−").replace("inf", "∞")


class Explanation(Message):
    """`html` is escaped already. `highlights` are the words near the gap."""

    gap: int
    level: int
    html: str
    highlights: list[Highlight]


def explanation_data(
    result: Result, evidence: Evidence, reach: int = _MARKED_SENTENCES
) -> Explanation:
    """Words are marked for `reach` sentences on either side of the gap."""
    sentences = result.document.sentences
    low = sentences[max(0, evidence.gap - reach)][0]
    high = sentences[min(len(sentences), evidence.gap + reach) - 1][1]
    near = [each for each in evidence_highlights(result, evidence) if low <= each.start < high]
    html = evidence_html(result, evidence)
    return Explanation(evidence.gap, evidence.level, html, highlight_data(result.document, near))
