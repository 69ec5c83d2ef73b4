"""The static site, as a student uses it: from a folder, and from a host under some path."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.site import hosted
from segviz import samples
from segviz.cli import main
from segviz.learn import LESSONS
from segviz.site import course
from tests.browser.axe import faults

PHONE = {"width": 390, "height": 844}
MARKUP = "<img src=x onerror=alert(1)>"
NAME = f"{MARKUP} 講義.txt"
TEXT = f"The cat saw a cat. The cat typed </script> and {MARKUP} too. A dog saw a dog. The dog sat."


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    """Lesson 3 and the one Explore page show a text that is full of markup."""
    root, prepare = tmp_path_factory.mktemp("host"), course.prepare
    (root / NAME).write_text(TEXT)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(samples, "SAMPLES", {})  # Each takes seconds.
        patch.setattr(course, "prepare", lambda n, text: prepare(n, text if n == "score" else None))
        assert main(["site", str(root / "my course"), "--lesson-text", str(root / NAME)]) == 0
    return root / "my course"


@pytest.fixture
def page(browser):
    """Fails the test on an error, or on a request for anything but the page itself."""
    problems = []

    def check(request):
        if not (request.is_navigation_request() or request.url.startswith("blob:")):
            problems.append(request.url)

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.on("request", check)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        yield page
    assert problems == []


def shows(page, name):
    expect(page.get_by_role("heading", level=1)).to_contain_text(LESSONS[name].title)
    expect(page.locator(".task")).to_have_text(LESSONS[name].task)


def fits_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_next_leads_through_every_lesson_from_a_folder(page, folder):
    page.goto((folder / "index.html").as_uri())
    page.get_by_role("link", name=LESSONS["story"].title).click()
    for index, name in enumerate(LESSONS):
        if index:
            page.get_by_role("link", name="Next").click()
        shows(page, name)
        expect(page.locator(".picture")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Next step").click()
        expect(page).to_have_url(re.compile(rf"lesson-{name}.html#track=\d+&frame=2$"))
    expect(page.get_by_role("link", name="Next")).to_have_count(0)
    expect(page.get_by_role("button", name="Open this text")).to_have_count(0)
    expect(page.get_by_role("contentinfo")).to_contain_text("need the segviz app")


def test_a_frames_address_outlasts_reload_and_back_on_a_host(page, folder):
    with hosted(folder.parent) as host:
        page.goto(f"{host}/my course/")
        page.get_by_role("link", name=LESSONS["search"].title).click()
        page.get_by_role("button", name="Topics", exact=True).click()
        page.get_by_role("slider").press("ArrowRight")
        address, caption = page.url, page.locator(".caption")
        words = caption.inner_text()
        assert address.endswith("/my%20course/lesson-search.html#track=3&frame=2")
        page.reload()
        expect(caption).to_have_text(words)

        page.get_by_role("button", name="Lessons").press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        shows(page, "story")
        page.go_back()
        expect(caption).to_have_text(words)
        page.go_back()
        expect(page.get_by_role("heading", name="Lessons")).to_be_visible()

        page.goto(address.replace("track=3", "track=99"))
        expect(page.get_by_role("slider")).to_have_value("0")
        page.goto(address)  # Only the fragment differs, so the page stays.
        expect(caption).to_have_text(words)
        page.get_by_role("button", name="Play").click()
        expect(page).not_to_have_url(address)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_text_stays_text_and_each_kind_of_page_is_accessible(page, folder, theme):
    def check():
        expect(page.locator("img")).to_have_count(0)
        assert fits_sideways(page)
        assert faults(page) == []

    page.emulate_media(color_scheme=theme)
    if theme == "dark":
        page.set_viewport_size(PHONE)
    page.goto((folder / "index.html").as_uri())
    check()
    page.get_by_role("link", name=LESSONS["score"].title).click()
    expect(page.locator(".picture")).to_contain_text("</script>")
    page.get_by_role("button", name="Texts").click()
    check()
    page.get_by_role("link", name=NAME).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(NAME)
    expect(page.locator(".sv-bar").first).to_be_visible()
    check()
    page.get_by_role("link", name="Contents").click()
    expect(page).to_have_url(re.compile("index.html$"))
