"""Add to the built book everything else that the published site holds."""

import sys
from pathlib import Path

from booktools.paths import HTML
from booktools.runner import runtime
from booktools.site import downloads, printing, slides
from booktools.site.pages import read_pages


def assemble(html: Path) -> None:
    pages = read_pages(html)
    runtime.install(html)
    slides.write_decks(html, [page for page in pages if page.number])
    printing.write_pdfs(html, pages)
    downloads.write_zip(html, pages)
    downloads.add_links(html, pages)
    (html / ".nojekyll").touch()  # or GitHub Pages would hide the folders that begin with "_"


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else HTML
    assemble(folder)
    print(f"The site is in {folder}")
