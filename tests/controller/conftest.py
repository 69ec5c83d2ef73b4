import pytest

from segviz import samples
from segviz.controller.open_texts import OpenTexts
from segviz.storage.work import Work
from tests.controller.helpers import Disk, Viewer


@pytest.fixture
def disk(tmp_path):
    return Disk(tmp_path)


@pytest.fixture
def texts(disk):
    return OpenTexts(disk)


@pytest.fixture
def lecture(texts):
    """The controller of a fitted text with times and headings."""
    controller = texts.add(Work.of(samples.load("lecture")))
    controller.result()
    return controller


@pytest.fixture
def connect():
    viewers = []

    def connect(controller, name="outline"):
        viewers.append(Viewer(controller, name))
        return viewers[-1]

    yield connect
    for viewer in viewers:
        viewer.close()
