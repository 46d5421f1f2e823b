"""Build the book as `make book` does, for the tools that need to."""

import subprocess
import sys
from pathlib import Path

from booktools.paths import ROOT

# Jupyter Book has no `python -m`, and its script is on the PATH only in an activated environment.
JUPYTER_BOOK = sys.executable, "-c", "from jupyter_book.cli.main import main; main()"


def build(source: Path = ROOT, output: Path | None = None) -> bool:
    """Bring `_build/html` up to date, in `output` or else in `source`. Return whether it passed."""
    options = "--warningiserror", "--path-output", output or source
    return subprocess.call([*JUPYTER_BOOK, "build", source, *options], cwd=source) == 0
