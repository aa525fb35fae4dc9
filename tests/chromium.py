"""Starting Chromium, for the browser tests and the benchmarks."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")


def launch(playwright):
    """HONEYGRID_BROWSER, else a browser on PATH, else the one that Playwright installed."""
    found = os.environ.get("HONEYGRID_BROWSER") or next(
        filter(None, map(shutil.which, NAMES)), None
    )
    return playwright.chromium.launch(executable_path=found, args=["--disable-quic"])
