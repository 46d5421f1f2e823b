"""Where things are in the checkout and in the site."""

import shutil
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHAPTERS = ROOT / "chapters"
HTML = ROOT / "_build" / "html"
NODE_MODULES = ROOT / "node_modules"
BOOK_SOURCES = "linreg", "data", "booktools", "chapters", "_config.yml", "_toc.yml"

# What `make site` adds, relative to the built book.
DECK = "slides/{page}.html"
SHEET = "print/{page}-problems.pdf"
PDF = "print/linear-regression.pdf"
ZIP = "linear-regression-notebooks.zip"
RUNTIME = "_static/python"


def copy_sources(names: Iterable[str], folder: Path) -> None:
    """Copy the checkout's files and folders of these names into `folder`."""
    for name in names:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
