"""Record the README's pictures from the real page: `python -m docs.record`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.playing import TO_THE_HONEY, click, part, press, visit
from tests.chromium import launch
from tests.serving import serve_command

HERE = Path(__file__).parent
WIDTH = 1024


def record(page):
    """Pictures, each with the milliseconds that it is shown for."""

    def picture(milliseconds):
        image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        size = WIDTH, WIDTH * image.height // image.width
        return image.resize(size, Image.Resampling.LANCZOS), milliseconds

    yield picture(1200)
    for key in TO_THE_HONEY * 2:
        press(page, key)
        page.wait_for_timeout(200)
        yield picture(450)
    for _ in range(20):
        click(page, "Train", "100 steps")
        page.wait_for_timeout(700)
        yield picture(220)
    expect(part(page, "route")).to_contain_text("honey")
    page.evaluate("document.activeElement.blur()")
    page.screenshot(path=HERE / "screenshot.png")
    yield picture(2500)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serve_command(folder) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 660})
        pictures, durations = zip(*record(visit(page, f"{server.address}/?seed=3")), strict=True)
    first, *rest = pictures
    first.save(HERE / "learning.webp", append_images=rest, duration=durations, loop=0, quality=75)


if __name__ == "__main__":
    main()
