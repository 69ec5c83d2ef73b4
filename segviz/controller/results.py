"""A workspace's texts as results, for programs."""

from collections.abc import Iterator
from dataclasses import replace
from os import PathLike

from segviz.controller.open_texts import OpenTexts
from segviz.errors import InputError
from segviz.readers.files import as_path
from segviz.storage.memory import MemoryWorkspace
from segviz.storage.work import Work
from segviz.storage.workspace import usual_folder
from segviz.topics import Result, fit
from segviz.topics.result import unfitted


def workspace(folder: str | PathLike[str] | None = None) -> Iterator[tuple[str, Result]]:
    """Return the name and the result of each of the app's texts, the one last used first.

    Edits are included, and the workspace is left as it is. Each text is fitted when its turn comes.

    Args:
        folder: The one given to `--workspace`. None is the usual one.

    Raises:
        InputError: The folder has no workspace, or a damaged one.
    """
    texts = OpenTexts(
        MemoryWorkspace.copy_of(usual_folder() if folder is None else as_path(folder))
    )

    def results() -> Iterator[tuple[str, Result]]:
        for text_id, name in texts.names().items():
            if controller := texts.get(text_id):
                try:
                    result = controller.result()
                except InputError:  # Its settings cannot be met, or need a model that is not here.
                    result = as_saved(controller.work) or fit(controller.work.document)
                yield name, with_breaks(controller.work, result)

    return results()


def as_saved(work: Work) -> Result | None:
    """Return the person's outline with no fit behind it, if they have made one."""
    if work.outline is None:
        return None
    return replace(unfitted(work.document, work.outline.segmentation), suggested=work.suggested)


def with_breaks(work: Work, result: Result) -> Result:
    """Give a result's document the paragraphs as the person corrected them."""
    if work.breaks is None:
        return result
    return replace(result, document=replace(result.document, paragraphs=work.breaks.levels[0]))
