"""Measure the book: build times, page weights, and how fast each explorer redraws."""

import gzip
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from booktools.browser import launch
from booktools.build import JUPYTER_BOOK
from booktools.paths import BOOK_SOURCES, copy_sources

EDITED = "chapters/02-ordinary-least-squares.ipynb"
REDRAW = Path(__file__).with_name("redraw.js").read_text("utf-8")


def timed_build(folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run([*JUPYTER_BOOK, "build", ".", "-W"], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def measure(folder: Path) -> None:
    """Work on a copy of the book, so as to leave the chapters and `_build` alone."""
    copy_sources(BOOK_SOURCES, folder)
    print(f"cold build: {timed_build(folder):.0f} s")
    (folder / EDITED).write_bytes((folder / EDITED).read_bytes() + b"\n")
    print(f"rebuild after an edit to chapter 2: {timed_build(folder):.0f} s\n")

    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for path in sorted(folder.glob("_build/html/chapters/*.html")):
            if "data-explorer" not in path.read_text("utf-8"):
                continue
            print(f"{path.stem}: {len(gzip.compress(path.read_bytes())) / 1000:.0f} kB gzipped")
            page.goto(path.as_uri())
            page.evaluate("document.fonts.ready.then(() => true)")
            for figure in page.locator(".linreg-explorer").all():
                median, worst = figure.evaluate(REDRAW)
                kind = figure.get_attribute("data-explorer")
                print(f"  {kind:24} redraw: median {median:4.1f} ms, worst {worst:4.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch))
