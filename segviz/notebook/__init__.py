"""The viewer in a notebook. It needs the optional extra, which is imported on first use."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from segviz.errors import InputError
from segviz.topics.result import Result, check_result

if TYPE_CHECKING:
    from segviz.notebook.widget import Viewer


def view(result: Result) -> "Viewer":
    """Return the viewer of a result, for a notebook to display. Its `result` follows the edits.

    Raises:
        InputError: The extra `notebook` is not installed.
    """
    check_result(result)
    if not find_spec("anywidget"):
        raise InputError(
            "segviz.view needs the extra notebook. In segviz's folder, run "
            "pip install '.[notebook]', and then reload the notebook's page. "
            "Without it, a result by itself still displays its pyramid."
        )
    from segviz.notebook.widget import Viewer

    return Viewer(result)
