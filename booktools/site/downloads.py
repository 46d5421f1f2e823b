"""The zip of the notebooks, and the links from the book's pages to everything `make site` adds."""

import re
import zipfile
from pathlib import Path

from booktools.lab import learner_copy, learner_pages
from booktools.site.pages import Page, render
from booktools.site.printing import BOOK, sheet_name

ZIP = "linear-regression-notebooks.zip"


def write_zip(html: Path, pages: list[Page]) -> None:
    """Pack the notebooks with the wheel that the in-page Python uses."""
    (wheel,) = html.glob("_static/python/linreg_book-*.whl")
    with zipfile.ZipFile(html / ZIP, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(wheel, f"linear-regression/{wheel.name}")
        archive.writestr("linear-regression/README.txt", render("zip.txt", wheel=wheel.name))
        for path in learner_pages():
            if path.suffix == ".csv" or path.stem in {page.name for page in pages}:
                archive.writestr(f"linear-regression/{path.name}", learner_copy(path))


def add_links(html: Path, pages: list[Page]) -> None:
    """Put a line of links under the title of each page."""
    for page in pages:
        links = {f"../print/{BOOK}": "The book as a PDF", f"../{ZIP}": "All notebooks (zip)"}
        if page.number:
            own = {f"../slides/{page.name}.html": "Slides"}
            if (html / "print" / sheet_name(page)).exists():
                own[f"../print/{sheet_name(page)}"] = "Problem sheet"
            links = own | links
        line = " · ".join(f'<a href="{url}">{words}</a>' for url, words in links.items())
        path = html / "chapters" / f"{page.name}.html"
        text = re.sub(r'<p class="downloads">.*?</p>', "", path.read_text("utf-8"))
        # The theme has a title of its own for print, which has no permalink.
        text = text.replace("</a></h1>", f'</a></h1><p class="downloads">{line}</p>', 1)
        path.write_text(text, encoding="utf-8")
