"""The data of the two paragraph pictures that play, in web/paragraphs/."""

from typing import Any
from uuid import uuid4

from segviz.figures import palette
from segviz.figures.browser import pack
from segviz.paragraphs.alternatives import Alternative
from segviz.paragraphs.candidates import Candidates
from segviz.paragraphs.explanation import by_theme
from segviz.paragraphs.recording import Recording
from segviz.paragraphs.trellis import trellis

_FEATURES_SHOWN = 6
_EASY_LENGTH = 40
_COLORS = {
    "best": palette.PARAGRAPH_COLOR,
    "rival": palette.NEAR,
    "candidate": palette.SERIES[0],
    "good": palette.GOOD,
    "bad": palette.BAD,
    "neutral": palette.NEUTRAL,
}
_TRAINING_COLORS = {
    "--truth": palette.PARAGRAPH_COLOR,
    "--rival": palette.NEAR,
    "--error": palette.MISSED,
    "--shortfall": palette.BAD,
}


def trellis_data(candidates: Candidates, offset: float) -> dict[str, Any]:
    """Return every step of the decoder. The browser unpacks it anew only if `id` is new."""
    found = trellis(candidates, offset)
    return {
        "id": uuid4().hex,
        "text": candidates.document.digest,
        "colors": _COLORS,
        "sentences": [" ".join(text.split()) for text in candidates.document.sentence_texts()],
        "forced": sorted(candidates.forced),
        "longest": candidates.scores.longest,
        "kept": found.starts.shape[1],
        "integers": {name: pack(getattr(found, name)) for name in ("counts", "starts")},
        "floats": {
            name: pack(getattr(found, name), "<f4")
            for name in ("best", "scores", "behind", "overall")
        },
    }


def alternative_data(alternative: Alternative) -> dict[str, Any]:
    """Return other paragraphs and their cost by theme, dearest first, down to single features."""
    themes = []
    for theme, features in by_theme(alternative.contributions).items():
        shown, rest = features[:_FEATURES_SHOWN], features[_FEATURES_SHOWN:]
        if rest:
            shown.append((f"{len(rest)} more", sum(change for _, change in rest)))
        themes.append((theme, sum(change for _, change in features), shown))
    return {
        "kind": alternative.kind,
        "gap": alternative.gap,
        "ends": alternative.ends,
        "change": alternative.change,
        "themes": sorted(themes, key=lambda theme: theme[1]),
    }


def recording_data(recording: Recording) -> dict[str, Any]:
    """Return a run of training. It opens on the first example that fills the picture."""
    sizes = [min(len(each.sentences), _EASY_LENGTH) for each in recording.followed]
    return {
        "colors": _TRAINING_COLORS,
        "total": recording.total,
        "first": sizes.index(max(sizes)),
        "examples": [vars(each) for each in recording.followed],
        "frames": [
            vars(frame) | {"violations": [vars(v) | {"lead": v.lead} for v in frame.violations]}
            for frame in recording.frames
        ],
    }
