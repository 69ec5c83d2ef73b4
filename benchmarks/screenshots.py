"""Record the README's pictures from the real app: `python -m benchmarks.screenshots`."""

import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from benchmarks.driving import App, chromium, serve, slide_to, visit
from segviz.samples import SAMPLES

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"


def tour(app: App) -> Iterator[int]:
    """Use the Explore page. After each action, yield the milliseconds for which to show it."""
    page = app.page
    app.open()
    app.settle()
    yield 2000
    move = app.grab("Subtopic")
    for share in (0.26, 0.18, 0.1, 0.2, 0.42):
        move(share)
        app.wait_for_pyramid()
        yield 450
    page.mouse.up()
    page.keyboard.press("Control+z")
    app.settle()
    page.get_by_role("button", name="Watch it learn").click()
    page.get_by_role("button", name="Pause", exact=True).click()
    scrubber = page.get_by_role("slider", name="Step of the ascent")
    for step in range(int(scrubber.get_attribute("max") or 0)):
        slide_to(scrubber, step)
        app.settle()
        is_sweep = "Sweep" in page.locator(".sv-caption").inner_text()
        yield 500 if is_sweep else 1700
    page.get_by_role("button", name="Back to the result").click()
    page.get_by_role("button", name="Why this boundary?").click()
    page.locator(".sv-evidence").wait_for()
    yield 2200
    app.choose_text(SAMPLES["lecture"].title)
    app.outline().nth(3).click()
    page.locator(".sv-alike h3").first.wait_for()
    yield 2200
    app.find("aquifer")
    yield 2800


def photograph(app: App) -> Image.Image:
    app.page.wait_for_timeout(900)  # For fonts and fades.
    return Image.open(io.BytesIO(app.page.screenshot())).convert("RGB")


def main() -> None:
    with serve() as server, chromium() as browser:
        app = visit(browser, server.url)
        frames = [(photograph(app), milliseconds) for milliseconds in tour(app)]
    # One palette for all frames, so that the file stores only what changes between them.
    width, height = frames[0][0].size
    sheet = Image.new("RGB", (width, height * len(frames)))
    for index, (image, _) in enumerate(frames):
        sheet.paste(image, (0, index * height))
    palette = sheet.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (
        image.quantize(palette=palette, dither=Image.Dither.NONE) for image, _ in frames
    )
    frames[0][0].save(FOLDER / "explore.png", optimize=True)
    frames[-1][0].save(FOLDER / "read.png", optimize=True)
    durations = [milliseconds for _, milliseconds in frames]
    first.save(
        FOLDER / "explore.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
