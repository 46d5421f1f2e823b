"""The zip of the notebooks."""

import zipfile
from pathlib import Path

from booktools.lab import learner_copy, learner_pages
from booktools.paths import ROOT, RUNTIME, ZIP
from booktools.site.pages import Page, render


def write_zip(html: Path, pages: list[Page]) -> None:
    """Pack the notebooks with the wheel that the in-page Python uses."""
    (wheel,) = (html / RUNTIME).glob("linreg_book-*.whl")
    with zipfile.ZipFile(html / ZIP, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(wheel, f"linear-regression/{wheel.name}")
        archive.writestr("linear-regression/README.txt", render("zip.txt", wheel=wheel.name))
        archive.write(ROOT / "data" / "GPL-3.txt", "linear-regression/GPL-3.txt")
        for path in learner_pages():
            if path.suffix == ".csv" or path.stem in {page.name for page in pages}:
                archive.writestr(f"linear-regression/{path.name}", learner_copy(path))
