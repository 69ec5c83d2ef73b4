"""The viewer as an anywidget."""

from typing import Any

import anywidget
import traitlets
from IPython.display import display

from segviz.export.report import POLICY
from segviz.figures.browser import script, style
from segviz.figures.notebook import pyramid_html
from segviz.figures.viewer import STYLES
from segviz.notebook.views import Views
from segviz.topics import Result

# anywidget drops all messages to a widget whose module takes two seconds to load, as several
# modules may while a notebook runs all its cells. So this one imports nothing until it is shown.
_LOADER = """export default {
  async render(view) {
    const code = new Blob([view.model.get("_frame")], { type: "text/javascript" });
    return (await import(URL.createObjectURL(code))).default(view);
  },
};"""
# The document of the viewer's frame. The text reaches it only over the channel.
_PAGE = f"""<!doctype html>
<html lang="en">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>segviz viewer</title>
<style>{style(*STYLES, "viewer/notebook.css")}</style>
<script type="module">{script("viewer/notebook.js")}</script>
</html>
"""


class Viewer(anywidget.AnyWidget):
    """The app's viewer, on one result. Nothing that is done in it is written to the disk."""

    _esm = _LOADER
    _frame = traitlets.Unicode(script("shell/frame.js")).tag(sync=True)
    _page = traitlets.Unicode(_PAGE).tag(sync=True)
    _text = traitlets.Unicode().tag(sync=True)

    def __init__(self, result: Result) -> None:
        self._views = Views(result, self.send)
        super().__init__(_text=self._views.controller.work.id)
        self.on_msg(lambda widget, message, buffers: self._views.receive(message))

    @property
    def result(self) -> Result:
        """The result as the viewer shows it, edits included. It waits for a fit that is running."""
        return self._views.controller.shown()

    def close(self) -> None:
        """Take the viewer off the page and end its threads. `result` stays."""
        if hasattr(self, "_views"):  # A widget is closed when it is collected, even half made.
            self._views.close()
        super().close()

    def __repr__(self) -> str:
        return "<segviz viewer: it needs a running kernel>"

    def _ipython_display_(self) -> None:
        """Display the still picture, which the viewer hides for as long as its kernel answers.

        It is an output of its own, since JupyterLab tries no other form of a widget that is gone.
        """
        still = f'<div class="segviz-still-{self._text}">{pyramid_html(self.result)}</div>'
        display({"text/html": still}, raw=True)
        if self.comm:
            bundle: Any = self._repr_mimebundle_()
            display(bundle[0], metadata=bundle[1], raw=True)
