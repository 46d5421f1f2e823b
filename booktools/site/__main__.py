"""Add to the built book everything else that the published site holds."""

import gc
import sys
from pathlib import Path

from booktools.build import build
from booktools.paths import ROOT
from booktools.runner import runtime
from booktools.site import downloads, printing, slides
from booktools.site.pages import read_pages


def add_extras(html: Path) -> None:
    pages = read_pages(html)
    runtime.install(html)
    slides.write_decks(html, [page for page in pages if page.number])
    printing.write_pdfs(html, pages)
    downloads.write_zip(html)
    (html / ".nojekyll").touch()  # or GitHub Pages would hide the folders that begin with "_"


if __name__ == "__main__":
    gc.disable()  # the pages' trees are a million objects, all in use until the end
    output = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT  # the folder that holds _build
    html = output / "_build" / "html"
    add_extras(html)
    if not build(output=output):  # which links the pages to the extras
        sys.exit(1)
    print(f"The site is in {html}")
