"""The viewer in a real JupyterLab."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import driving
from tests.browser import lab as jupyter

TITLE = "add <b>x</b> $a$"  # Most of its letters are shortcuts of the notebook.
CELLS = [
    "import segviz, segviz.samples\n"
    "result = segviz.segment(segviz.samples.load('article'))\n"
    "viewer = segviz.view(result)\n"
    "viewer",
    "import json\n"
    "now = viewer.result\n"
    "print(json.dumps([result.levels, now.levels, segviz.outline(now)[2].title]))",
    "viewer.close()",
]


@pytest.fixture
def lab(browser, tmp_path):
    with jupyter.serve(tmp_path, CELLS) as link:
        page = driving.visit(browser, "", viewport={"width": 1366, "height": 900}).page
        addresses, errors = [], []
        page.on("request", lambda request: addresses.append(urlsplit(request.url)))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(link)
        yield jupyter.Lab(page)
        page.context.close()
    assert {each.hostname for each in addresses if each.scheme != "blob"} == {"127.0.0.1"}
    assert [error for error in errors if "segviz/web" in error] == []


def test_a_result_is_edited_in_jupyterlab_and_read_in_the_next_cell(lab, tmp_path):
    page, keys = lab.page, lab.page.keyboard
    lab.wait_for_kernel()
    still = lab.run(0).locator("[class^=segviz-still]")
    viewer = lab.viewer(0)
    expect(still).to_be_hidden()

    slider = viewer.get_by_role("slider", name="Subtopic")
    slider.hover()
    page.mouse.down()
    slider.hover(position={"x": 25, "y": 9})
    page.mouse.up()
    lab.viewer(0).locator(".sv-reader").press("ArrowRight")
    keys.press("c")
    expect(viewer.locator(".sv-pyramid .sv-tall [data-end='1']")).to_have_count(1)
    keys.press("t")
    keys.type(TITLE)
    expect(lab.viewer(0).locator(".sv-reader")).to_contain_text(TITLE)
    expect(lab.cells).to_have_count(len(CELLS))

    page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty = true")
    keys.press("Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert "segviz-still" in (tmp_path / "test.ipynb").read_text()

    page.reload()
    lab.wait_for_kernel()
    expect(lab.viewer(0).locator(".sv-reader")).to_contain_text(TITLE)
    before, after, title = json.loads(lab.run(1).inner_text())
    assert len(after[0]) > len(before[0]) + 5
    assert (after[0][0], title) == (1, TITLE)
    expect(viewer.get_by_role("figure", name=f"{len(after[0])} subtopics")).to_be_visible()

    viewer.get_by_role("button", name="Ascent", exact=True).click()
    expect(viewer.locator(".sv-plot .scatterlayer .trace")).to_have_count(2)
    assert page.evaluate("typeof Plotly") == "undefined"
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(viewer).to_have_css("background-color", "rgb(17, 17, 17)")

    lab.run(2)
    expect(page.locator("iframe")).to_have_count(0)
    expect(still).to_be_visible()
