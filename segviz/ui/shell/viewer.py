"""The viewer's place in a page. All else goes over its own socket; see server/routes.py."""

from segviz.controller.controller import Controller
from segviz.controller.protocol import SubjectName
from segviz.figures.viewer import STYLES
from segviz.ui.shell.components import component
from segviz.ui.shell.state import state

# Not isolated, because Plotly puts its styles in the document's head.
_viewer = component("viewer/mount.js", *STYLES, is_isolated=False)


def viewer(controller: Controller, subject: SubjectName = "outline", scored: int = 2) -> None:
    """Show a text's pyramid and editor. `scored` is how many levels of a reference count."""
    wanted = {"text": controller.work.id, "subject": subject, "scored": scored}
    _viewer(f"viewer-{subject}", wanted | {"visit": state().id})
