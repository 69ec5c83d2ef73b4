"""The text and the settings that the topic lessons share."""

from typing import Any

from segviz.core.document import Document
from segviz.topics import Result, Settings, fit

# Model-written, so that words repeat at three scales.
CITY = """\
The city bus takes commuters along a bus lane, and the driver sells tickets.
Each bus driver checks tickets at the bus stop.
A commuter pays the driver a fare for the city bus.
The night bus skips that stop and that lane.
The city metro takes commuters through a tunnel for one fare.
Metro trains leave the tunnel at a platform with ticket gates.
A fare buys a ticket for metro trains from any platform.
The city bakery sells bread, and cooks love the taste of its dough.
The bakery ovens turn dough into bread for dinner.
The city market sells fish, and cooks grill the fish for dinner.
Boats bring fish to the market, where cooks taste the catch.
The city loves a fish dinner from the boats and their catch.
"""

# Fixed, so that a lesson's numbers can be checked by hand and do not follow the defaults.
_NESTED_ALPHA = 0.25


def plain_settings(method: str, durations: tuple[float, ...], **more: Any) -> Settings:
    """Return settings under which only words and lengths count: no cues, no paragraph breaks."""
    return Settings(method, durations, cues=False, at_paragraphs=False, **more)


def durations_for(document: Document, *counts: int) -> tuple[float, ...]:
    """Return the durations that ask for `counts` segments, finest level first."""
    return tuple(max(1.0, len(document.sentences) / count) for count in counts)


def nested_fit(document: Document) -> Result:
    """Fit four subtopics within two topics."""
    durations = durations_for(document, 4, 2)
    return fit(document, plain_settings("guided", durations, alpha=_NESTED_ALPHA))
