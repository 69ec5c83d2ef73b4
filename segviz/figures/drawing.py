"""A matplotlib figure with its caption, as SVG or PDF: the same bytes on any thread, every time."""

import io
import re
import textwrap
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal

from segviz.core.wording import one_line
from segviz.evaluation.latex_text import transliterated

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FileFormat = Literal["svg", "pdf"]
MEDIA_TYPES: dict[FileFormat, str] = {"svg": "image/svg+xml", "pdf": "application/pdf"}

INK = "#1A1A1A"
_WIDTH = 6.3
"""In inches: the text of an ACL page."""
_CAPTION_CHARACTERS = 122
_CAPTION_LINE = 0.115
_FONT = "DejaVu Sans"  # It comes with matplotlib.
_STYLE = {
    "font.size": 7.5,
    "font.sans-serif": [_FONT, "Verdana", "Arial"],
    "text.parse_math": False,
    "axes.titlesize": 8,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#DDDDDD",
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "lines.markersize": 4.5,
    "svg.fonttype": "none",  # Text stays text.
    "svg.hashsalt": "segviz",  # Otherwise ids are random.
    "pdf.fonttype": 42,  # Publishers refuse Type 3.
}
_NO_DATE: dict[FileFormat, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_NOT_IN_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_one_at_a_time = threading.Lock()


class Drawing:
    """A figure in the making.

    Attributes:
        height: How many inches it needs, without its caption.
        content: The file, once `drawing` has ended.
    """

    def __init__(self, figure: "Figure", file_format: FileFormat) -> None:
        from matplotlib import font_manager

        self.figure = figure
        self.height = 0.5
        self.content = b""
        self._is_pdf = file_format == "pdf"
        self._letters = font_manager.get_font(font_manager.findfont(_FONT)).get_charmap()

    def text(self, text: str, characters: int) -> str:
        """Wrap a person's text. In a PDF, what the font has no letters for is transliterated."""
        text = _NOT_IN_XML.sub("", one_line(text))
        if self._is_pdf:
            text = "".join(c if ord(c) in self._letters else transliterated(c) for c in text)
        return textwrap.fill(text, characters, break_on_hyphens=False)


@contextmanager
def drawing(caption: str, file_format: FileFormat) -> Iterator[Drawing]:
    """Give a figure to draw in, and then save it above a caption that can be cropped."""
    from matplotlib import style
    from matplotlib.figure import Figure

    # The style and the filters of warnings are global, and matplotlib's fonts are shared.
    with _one_at_a_time, style.context(["default", _STYLE]), warnings.catch_warnings():
        # An SVG's viewer finds its own fonts for these.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        made = Drawing(figure := Figure(), file_format)
        yield made

        height, lines = made.height, made.text(caption, _CAPTION_CHARACTERS)
        below = _CAPTION_LINE * (lines.count("\n") + 2)
        share = below / (height + below)
        figure.set_size_inches(_WIDTH, height + below)
        figure.set_layout_engine("constrained", rect=(0, share, 1, 1 - share))
        top = share - 0.5 * _CAPTION_LINE / (height + below)
        figure.text(0.005, top, lines, fontsize=6.5, va="top", gid="caption")

        file = io.BytesIO()
        described = {"Description" if file_format == "svg" else "Subject": one_line(lines)}
        metadata = {"Creator": "segviz", **described, **_NO_DATE[file_format]}
        figure.savefig(
            file, format=file_format, metadata=metadata, bbox_inches="tight", pad_inches=0.04
        )
        content = file.getvalue()
        # An SVG's prologue only names a DTD on the web, which some readers would fetch or refuse.
        made.content = content[content.index(b"<svg") :] if file_format == "svg" else content
