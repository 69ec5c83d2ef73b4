"""Document -> nested topics."""

from segviz.topics.durations import suggest_durations
from segviz.topics.explanation.evidence import explain, supported
from segviz.topics.explanation.outline import Segment, outline
from segviz.topics.finding.phrases import Match, find
from segviz.topics.finding.similarity import Related, related
from segviz.topics.fitting import fit, from_levels, refit, segment
from segviz.topics.methods import METHODS
from segviz.topics.result import Result
from segviz.topics.revision import revise
from segviz.topics.settings import Settings
from segviz.topics.trace import Step

__all__ = [
    "METHODS",
    "Match",
    "Related",
    "Result",
    "Segment",
    "Settings",
    "Step",
    "explain",
    "find",
    "fit",
    "from_levels",
    "outline",
    "refit",
    "related",
    "revise",
    "segment",
    "suggest_durations",
    "supported",
]
